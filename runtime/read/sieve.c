/* Rules.play_block makes the usual moves of a whole block at once. Each move that it leaves is made
 * by itself. A lane takes its next game as soon as one ends, the longest games first, so that the
 * lanes run out of work together. */
#include "runtime/read/sieve.h"

#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/scan/block.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAME_ROOM = 1024,
    PLY_ROOM = 1 << 16,
    LENGTH_CLASSES = 32,
    PLIES_PER_CLASS = 8,
    LANE_GROUP = 8,
    CALENDAR_ROUNDS = 1024
};

typedef struct Entry {
    const char *text, *words; /* where it is read from, and what its tokens count from */
    const Pattern *patterns;
    int ply_count;
    bool kept;
    struct Entry *next; /* of its class */
} Entry;

struct Sieve {
    const Game *game;
    const Rules *rules;
    int game_count, ply_count, longest;
    Entry *classes[LENGTH_CLASSES];
    Word *block, *next;
    MoveList found;

    /* For each lane: its game, that game's moves from the first round on, and its last round. */
    Entry *playing[BLOCK_SIZE];
    int first_move[BLOCK_SIZE];
    int last_round[BLOCK_SIZE];
    Word calendar[CALENDAR_ROUNDS]; /* the lanes that may end in each round, round and round */

    Entry games[GAME_ROOM];
    Pattern patterns[PLY_ROOM + 1];
};

Sieve *sieve_open(const Game *game)
{
    Sieve *sieve = memory_new(1, sizeof *sieve);
    sieve->game = game;
    sieve->block = block_new(game);
    sieve->next = block_new(game);
    return sieve;
}

void sieve_close(Sieve *sieve)
{
    if (!sieve)
        return;
    moves_free(&sieve->found);
    free(sieve->block);
    free(sieve->next);
    free(sieve);
}

void sieve_clear(Sieve *sieve)
{
    sieve->game_count = sieve->ply_count = sieve->longest = 0;
    memset(sieve->calendar, 0, sizeof sieve->calendar);
    memset(sieve->classes, 0, sizeof sieve->classes);
}

/* A pattern that says nothing has room to tell where its text is. */
static Pattern pointing_at(Token token)
{
    uint16_t length = token.length < UINT16_MAX ? (uint16_t)token.length : UINT16_MAX;
    return (Pattern){PATTERN_NONE, length, (uint16_t)(token.offset >> 16), (uint16_t)token.offset};
}

bool sieve_add(Sieve *sieve, const char *text, const Score *score, bool plain)
{
    if (sieve->game_count == GAME_ROOM || sieve->ply_count + score->ply_count > PLY_ROOM)
        return false;
    Pattern *patterns = &sieve->patterns[sieve->ply_count];
    Entry *entry = &sieve->games[sieve->game_count++];
    *entry = (Entry){text, score->text.start, patterns, score->ply_count, !plain, NULL};
    if (!plain)
        return true;
    memcpy(patterns, score->patterns, sizeof(Pattern) * (size_t)score->ply_count);
    for (int i = 0; i < score->ply_count; i++)
        if (patterns[i].first == PATTERN_NONE)
            patterns[i] = pointing_at(score->tokens[i]);
    sieve->ply_count += score->ply_count;
    sieve->longest = score->ply_count > sieve->longest ? score->ply_count : sieve->longest;
    int class = score->ply_count / PLIES_PER_CLASS;
    Entry **first = &sieve->classes[class < LENGTH_CLASSES ? LENGTH_CLASSES - 1 - class : 0];
    entry->next = *first;
    *first = entry;
    return true;
}

const char *sieve_kept(const Sieve *sieve, int game)
{
    return sieve->games[game].kept ? sieve->games[game].text : NULL;
}

static void put_state(const Sieve *sieve, Word *block, int lane, const Word *state)
{
    for (ptrdiff_t word = 0, count = sieve->game->state_words; word < count; word++)
        block[word * BLOCK_SIZE + lane] = state[word];
}

/* Gives a lane its next game, which stands at its start in this round. False if none is left. */
static bool start_game(Sieve *sieve, int lane, int round, const Word *start)
{
    Entry **class = sieve->classes;
    while (class < sieve->classes + LENGTH_CLASSES && !*class)
        class ++;
    if (class == sieve->classes + LENGTH_CLASSES)
        return false;
    Entry *entry = sieve->playing[lane] = *class;
    *class = entry->next;
    sieve->first_move[lane] = (int)(entry->patterns - sieve->patterns) - round;
    sieve->last_round[lane] = round + entry->ply_count;
    sieve->calendar[sieve->last_round[lane] % CALENDAR_ROUNDS] |= (Word)1 << lane;
    put_state(sieve, sieve->block, lane, start);
    return true;
}

static bool play_alone(Sieve *sieve, int lane, Pattern pattern)
{
    const Rules *rules = sieve->rules;
    State state, next;
    for (ptrdiff_t word = 0, count = sieve->game->state_words; word < count; word++)
        state[word] = sieve->block[word * BLOCK_SIZE + lane];
    if (pattern.first == PATTERN_NONE) {
        const char *text = sieve->playing[lane]->words + ((size_t)pattern.mask << 16 | pattern.key);
        Cause cause;
        if (!move_find(rules, state, text, pattern.second, &sieve->found, &cause))
            return false;
        rules->apply(state, sieve->found.items, next);
    } else if (!pattern_play(rules, state, &pattern, 1, next)) {
        return false;
    }
    put_state(sieve, sieve->next, lane, next);
    return true;
}

/* Makes a move in each of these lanes, and gives those in which it could not. */
static Word play_round(Sieve *sieve, Word lanes, int round)
{
    Pattern patterns[BLOCK_SIZE] = {0};
    for (Word rest = lanes; rest; rest &= rest - 1)
        patterns[__builtin_ctzll(rest)] =
            sieve->patterns[sieve->first_move[__builtin_ctzll(rest)] + round];
    sieve->block[(ptrdiff_t)sieve->game->state_words * BLOCK_SIZE] = lanes;
    Word failed = lanes & ~sieve->rules->play_block(sieve->block, patterns, sieve->next);
    for (Word rest = failed; rest; rest &= rest - 1)
        if (play_alone(sieve, __builtin_ctzll(rest), patterns[__builtin_ctzll(rest)]))
            failed ^= rest & -rest;
    Word *played = sieve->next;
    sieve->next = sieve->block;
    sieve->block = played;
    return failed;
}

/* Takes from the calendar the lanes whose games end in this round. */
static Word lanes_ending(Sieve *sieve, int round)
{
    Word *due = &sieve->calendar[round % CALENDAR_ROUNDS];
    Word ending = 0;
    for (Word rest = *due; rest; rest &= rest - 1)
        if (sieve->last_round[__builtin_ctzll(rest)] == round)
            ending |= rest & -rest;
    *due &= ~ending;
    return ending;
}

/* As many lanes as can be kept busy for as long as the longest game lasts. */
static Word lanes_to_use(const Sieve *sieve)
{
    int count = (sieve->ply_count / (sieve->longest + 1) / LANE_GROUP + 1) * LANE_GROUP;
    return count < BLOCK_SIZE ? ((Word)1 << count) - 1 : ~(Word)0;
}

int sieve_run(Sieve *sieve, const Rules *rules, const Word *start, BlockTest *test, void *context)
{
    sieve->rules = rules;
    Word idle = lanes_to_use(sieve);
    Word busy = 0;
    for (int round = 0;; round++) {
        for (; idle && round % 2 == 0; idle &= idle - 1) /* so that one side moves in all lanes */
            busy |= (Word)start_game(sieve, __builtin_ctzll(idle), round, start)
                    << __builtin_ctzll(idle);
        if (!busy && round % 2 == 0)
            return sieve->game_count;
        sieve->block[(ptrdiff_t)sieve->game->state_words * BLOCK_SIZE] = busy;
        Word kept = test(context, sieve->block);
        idle |= busy & (kept | lanes_ending(sieve, round));
        kept |= play_round(sieve, busy & ~idle, round);
        idle |= kept;
        busy &= ~idle;
        for (; kept; kept &= kept - 1)
            sieve->playing[__builtin_ctzll(kept)]->kept = true;
    }
}
