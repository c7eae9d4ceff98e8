/* Rules.play_block makes the usual moves of a whole block at once. Each move that it leaves is made
 * by itself. A lane takes its next game as soon as one ends, the longest games first, so that the
 * lanes run out of work together. */
#include "runtime/read/prefilter.h"

#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/pattern.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAME_ROOM = 1024,
    PLY_ROOM = 1 << 16,
    LENGTH_CLASSES = 32,
    PLIES_PER_CLASS = 8,
    LANE_GROUP = 8,
    ENDING_ROUNDS = 1024
};

typedef struct QueuedGame {
    const char *text, *words; /* where it is read from, and what its tokens count from */
    const Pattern *patterns;
    int ply_count;
    bool kept;
    struct QueuedGame *next; /* of its class */
} QueuedGame;

struct Prefilter {
    const Game *game;
    const Rules *rules;
    int game_count, ply_count, longest;
    QueuedGame *classes[LENGTH_CLASSES];
    Word *block, *next;
    MoveList found;

    /* For each lane: its game, that game's moves from the first round on, and its last round. */
    QueuedGame *playing[BLOCK_SIZE];
    int first_move[BLOCK_SIZE];
    int last_round[BLOCK_SIZE];
    Word endings[ENDING_ROUNDS]; /* the lanes that may end in each round, modulo its size */

    QueuedGame games[GAME_ROOM];
    Pattern patterns[PLY_ROOM + 1];
};

Prefilter *prefilter_open(const Game *game)
{
    Prefilter *simd = memory_new(1, sizeof *simd);
    simd->game = game;
    simd->block = block_new(game);
    simd->next = block_new(game);
    return simd;
}

void prefilter_close(Prefilter *simd)
{
    if (!simd)
        return;
    moves_free(&simd->found);
    free(simd->block);
    free(simd->next);
    free(simd);
}

void prefilter_clear(Prefilter *simd)
{
    simd->game_count = simd->ply_count = simd->longest = 0;
    memset(simd->endings, 0, sizeof simd->endings);
    memset(simd->classes, 0, sizeof simd->classes);
}

/* A pattern that says nothing has room to tell where its text is. */
static Pattern pointing_at(Token token)
{
    uint16_t length = token.length < UINT16_MAX ? (uint16_t)token.length : UINT16_MAX;
    return (Pattern){PATTERN_NONE, length, (uint16_t)(token.offset >> 16), (uint16_t)token.offset};
}

bool prefilter_add(Prefilter *simd, const char *text, const Record *record, const Pattern *moves)
{
    if (simd->game_count == GAME_ROOM ||
        (record && simd->ply_count + record->move_count > PLY_ROOM))
        return false;
    Pattern *patterns = &simd->patterns[simd->ply_count];
    QueuedGame *entry = &simd->games[simd->game_count++];
    if (!record) {
        *entry = (QueuedGame){text, .kept = true};
        return true;
    }
    *entry = (QueuedGame){text, record->text.start, patterns, record->move_count, false, NULL};
    memcpy(patterns, moves, sizeof(Pattern) * (size_t)record->move_count);
    for (int i = 0; i < record->move_count; i++)
        if (patterns[i].first == PATTERN_NONE)
            patterns[i] = pointing_at(record->moves[i]);
    simd->ply_count += record->move_count;
    simd->longest = record->move_count > simd->longest ? record->move_count : simd->longest;
    int class = record->move_count / PLIES_PER_CLASS;
    QueuedGame **first = &simd->classes[class < LENGTH_CLASSES ? LENGTH_CLASSES - 1 - class : 0];
    entry->next = *first;
    *first = entry;
    return true;
}

const char *prefilter_kept(const Prefilter *simd, int game)
{
    return simd->games[game].kept ? simd->games[game].text : NULL;
}

static void put_state(const Prefilter *simd, Word *block, int lane, const Word *state)
{
    for (ptrdiff_t word = 0, count = simd->game->state_words; word < count; word++)
        block[word * BLOCK_SIZE + lane] = state[word];
}

/* Gives a lane its next game, which stands at its start in this round. False if none is left. */
static bool start_game(Prefilter *simd, int lane, int round, const Word *start)
{
    QueuedGame **class = simd->classes;
    while (class < simd->classes + LENGTH_CLASSES && !*class)
        class ++;
    if (class == simd->classes + LENGTH_CLASSES)
        return false;
    QueuedGame *entry = simd->playing[lane] = *class;
    *class = entry->next;
    simd->first_move[lane] = (int)(entry->patterns - simd->patterns) - round;
    simd->last_round[lane] = round + entry->ply_count;
    simd->endings[simd->last_round[lane] % ENDING_ROUNDS] |= (Word)1 << lane;
    put_state(simd, simd->block, lane, start);
    return true;
}

static bool play_alone(Prefilter *simd, int lane, Pattern pattern)
{
    const Rules *rules = simd->rules;
    State state, next;
    for (ptrdiff_t word = 0, count = simd->game->state_words; word < count; word++)
        state[word] = simd->block[word * BLOCK_SIZE + lane];
    if (pattern.first == PATTERN_NONE) {
        const char *text = simd->playing[lane]->words + ((size_t)pattern.mask << 16 | pattern.key);
        ErrorText cause;
        if (!move_find(rules, state, text, pattern.second, &simd->found, &cause))
            return false;
        rules->apply(state, simd->found.items, next);
    } else if (!pattern_play(rules, state, &pattern, 1, next)) {
        return false;
    }
    put_state(simd, simd->next, lane, next);
    return true;
}

/* Makes a move in each of these lanes, and gives those in which it could not. */
static Word play_round(Prefilter *simd, Word lanes, int round)
{
    Pattern patterns[BLOCK_SIZE] = {0};
    for (Word rest = lanes; rest; rest &= rest - 1)
        patterns[__builtin_ctzll(rest)] =
            simd->patterns[simd->first_move[__builtin_ctzll(rest)] + round];
    simd->block[(ptrdiff_t)simd->game->state_words * BLOCK_SIZE] = lanes;
    Word failed = lanes & ~simd->rules->play_block(simd->block, patterns, simd->next);
    for (Word rest = failed; rest; rest &= rest - 1)
        if (play_alone(simd, __builtin_ctzll(rest), patterns[__builtin_ctzll(rest)]))
            failed ^= rest & -rest;
    Word *played = simd->next;
    simd->next = simd->block;
    simd->block = played;
    return failed;
}

/* Takes from `endings` the lanes whose games end in this round. */
static Word lanes_ending(Prefilter *simd, int round)
{
    Word *due = &simd->endings[round % ENDING_ROUNDS];
    Word ending = 0;
    for (Word rest = *due; rest; rest &= rest - 1)
        if (simd->last_round[__builtin_ctzll(rest)] == round)
            ending |= rest & -rest;
    *due &= ~ending;
    return ending;
}

/* As many lanes as can be kept busy for as long as the longest game lasts. */
static Word lanes_to_use(const Prefilter *simd)
{
    int count = (simd->ply_count / (simd->longest + 1) / LANE_GROUP + 1) * LANE_GROUP;
    return count < BLOCK_SIZE ? ((Word)1 << count) - 1 : ~(Word)0;
}

int prefilter_run(Prefilter *simd, const Rules *rules, const Word *start, BlockTest *test,
                  void *context)
{
    simd->rules = rules;
    Word idle = lanes_to_use(simd);
    Word busy = 0;
    for (int round = 0;; round++) {
        for (; idle && round % 2 == 0; idle &= idle - 1) /* so that one side moves in all lanes */
            busy |= (Word)start_game(simd, __builtin_ctzll(idle), round, start)
                    << __builtin_ctzll(idle);
        if (!busy && round % 2 == 0)
            return simd->game_count;
        simd->block[(ptrdiff_t)simd->game->state_words * BLOCK_SIZE] = busy;
        Word kept = test(context, simd->block);
        idle |= busy & (kept | lanes_ending(simd, round));
        kept |= play_round(simd, busy & ~idle, round);
        idle |= kept;
        busy &= ~idle;
        for (; kept; kept &= kept - 1)
            simd->playing[__builtin_ctzll(kept)]->kept = true;
    }
}
