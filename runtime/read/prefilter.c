/* Rules.play_block plays the common moves of all lanes at once, and each remaining move is played
 * by scalar code. A lane takes its next game as soon as one ends. Games are bucketed by length and
 * started longest first, so that the lanes finish together. */
#include "runtime/read/prefilter.h"

#include "runtime/block.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/pattern.h"
#include "runtime/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAMES_MAX = 1024,
    PLIES_MAX = 1 << 16,
    LENGTH_BUCKETS = 32,
    PLIES_PER_BUCKET = 8,
    LANE_GROUP = 8,
    ENDING_ROUNDS = 1024
};

typedef struct QueuedGame {
    const char *text, *words; /* where the reader starts it, and the base of its tokens' offsets */
    const Pattern *patterns;
    int ply_count;
    bool kept;
    struct QueuedGame *next; /* in its bucket */
} QueuedGame;

struct Prefilter {
    const Game *game;
    const Rules *rules;
    int game_count, ply_count, longest;
    QueuedGame *buckets[LENGTH_BUCKETS];
    Word *block, *next;
    Word *starts; /* one state for each of `games` */
    MoveList found;

    /* For each lane: its game, the index in `patterns` of its move less the round, and its last
     * round. */
    QueuedGame *playing[BLOCK_SIZE];
    int first_move[BLOCK_SIZE];
    int last_round[BLOCK_SIZE];
    Word endings[ENDING_ROUNDS]; /* the lanes that may end in each round, modulo its size */

    QueuedGame games[GAMES_MAX];
    Pattern patterns[PLIES_MAX + 1];
};

Prefilter *prefilter_open(const Game *game)
{
    Prefilter *filter = memory_new(1, sizeof *filter);
    filter->game = game;
    filter->block = block_new(game);
    filter->next = block_new(game);
    filter->starts = memory_new(GAMES_MAX, state_size(game));
    return filter;
}

void prefilter_close(Prefilter *filter)
{
    if (!filter)
        return;
    moves_free(&filter->found);
    free(filter->block);
    free(filter->next);
    free(filter->starts);
    free(filter);
}

void prefilter_clear(Prefilter *filter)
{
    filter->game_count = filter->ply_count = filter->longest = 0;
    memset(filter->endings, 0, sizeof filter->endings);
    memset(filter->buckets, 0, sizeof filter->buckets);
}

/* The unused fields of a PATTERN_NONE hold the length and offset of the move's text. */
static Pattern pointing_at(Token token)
{
    uint16_t length = token.length < UINT16_MAX ? (uint16_t)token.length : UINT16_MAX;
    return (Pattern){PATTERN_NONE, length, (uint16_t)(token.offset >> 16), (uint16_t)token.offset};
}

static Word *start_of(const Prefilter *filter, const QueuedGame *entry)
{
    return state_nth(filter->game, filter->starts, (size_t)(entry - filter->games));
}

bool prefilter_add(Prefilter *filter, const char *text, const Word *start, const Record *record,
                   const Pattern *moves)
{
    if (filter->game_count == GAMES_MAX ||
        (start && filter->ply_count + record->move_count > PLIES_MAX))
        return false;
    Pattern *patterns = &filter->patterns[filter->ply_count];
    QueuedGame *entry = &filter->games[filter->game_count++];
    if (!start) {
        *entry = (QueuedGame){text, .kept = true};
        return true;
    }
    *entry = (QueuedGame){text, record->text.start, patterns, record->move_count, false, NULL};
    state_copy(filter->game, start_of(filter, entry), start);
    memcpy(patterns, moves, sizeof(Pattern) * (size_t)record->move_count);
    for (int i = 0; i < record->move_count; i++)
        if (patterns[i].first == PATTERN_NONE)
            patterns[i] = pointing_at(record->moves[i]);
    filter->ply_count += record->move_count;
    filter->longest = record->move_count > filter->longest ? record->move_count : filter->longest;
    int bucket = record->move_count / PLIES_PER_BUCKET;
    QueuedGame **first =
        &filter->buckets[bucket < LENGTH_BUCKETS ? LENGTH_BUCKETS - 1 - bucket : 0];
    entry->next = *first;
    *first = entry;
    return true;
}

const char *prefilter_kept(const Prefilter *filter, int game)
{
    return filter->games[game].kept ? filter->games[game].text : NULL;
}

static void put_state(const Prefilter *filter, Word *block, int lane, const Word *state)
{
#pragma GCC unroll 8
    for (ptrdiff_t word = 0, count = filter->game->state_words; word < count; word++)
        block[word * BLOCK_SIZE + lane] = state[word];
}

static void get_state(const Prefilter *filter, int lane, Word *state)
{
    const Word *block = filter->block;
#pragma GCC unroll 8
    for (ptrdiff_t word = 0, count = filter->game->state_words; word < count; word++)
        state[word] = block[word * BLOCK_SIZE + lane];
}

/* Starts the next game in a lane, in this round. False if none is left. */
static bool start_game(Prefilter *filter, int lane, int round)
{
    QueuedGame **bucket = filter->buckets;
    while (bucket < filter->buckets + LENGTH_BUCKETS && !*bucket)
        bucket++;
    if (bucket == filter->buckets + LENGTH_BUCKETS)
        return false;
    QueuedGame *entry = filter->playing[lane] = *bucket;
    *bucket = entry->next;
    filter->first_move[lane] = (int)(entry->patterns - filter->patterns) - round;
    filter->last_round[lane] = round + entry->ply_count;
    filter->endings[filter->last_round[lane] % ENDING_ROUNDS] |= (Word)1 << lane;
    put_state(filter, filter->block, lane, start_of(filter, entry));
    return true;
}

static bool play_alone(Prefilter *filter, int lane, Pattern pattern)
{
    const Rules *rules = filter->rules;
    State state, next;
    get_state(filter, lane, state);
    if (pattern.first == PATTERN_NONE) {
        const char *text =
            filter->playing[lane]->words + ((size_t)pattern.mask << 16 | pattern.key);
        if (!move_find(rules, state, text, pattern.second, &filter->found, NULL))
            return false;
        rules->apply(state, filter->found.items, next);
    } else if (!pattern_play(rules, state, &pattern, 1, next)) {
        return false;
    }
    put_state(filter, filter->next, lane, next);
    return true;
}

/* Plays a move in each of these lanes, and returns those in which it failed. */
static Word play_round(Prefilter *filter, Word lanes, int round)
{
    Pattern patterns[BLOCK_SIZE]; /* an idle lane gets some other move, which has no effect */
#pragma GCC unroll 8
    for (int lane = 0; lane < BLOCK_SIZE; lane++)
        patterns[lane] = filter->patterns[(unsigned)(filter->first_move[lane] + round) % PLIES_MAX];
    filter->block[(ptrdiff_t)filter->game->state_words * BLOCK_SIZE] = lanes;
    Word failed = lanes & ~filter->rules->play_block(filter->block, patterns, filter->next);
    for (Word rest = failed; rest; rest &= rest - 1)
        if (play_alone(filter, __builtin_ctzll(rest), patterns[__builtin_ctzll(rest)]))
            failed ^= rest & -rest;
    Word *played = filter->next;
    filter->next = filter->block;
    filter->block = played;
    return failed;
}

/* Takes from `endings` the lanes whose games end in this round. */
static Word lanes_ending(Prefilter *filter, int round)
{
    Word *due = &filter->endings[round % ENDING_ROUNDS];
    Word ending = 0;
    for (Word rest = *due; rest; rest &= rest - 1)
        if (filter->last_round[__builtin_ctzll(rest)] == round)
            ending |= rest & -rest;
    *due &= ~ending;
    return ending;
}

/* As many lanes as can be kept busy for as long as the longest game lasts. */
static Word lanes_to_use(const Prefilter *filter)
{
    int count = (filter->ply_count / (filter->longest + 1) / LANE_GROUP + 1) * LANE_GROUP;
    return count < BLOCK_SIZE ? ((Word)1 << count) - 1 : ~(Word)0;
}

int prefilter_run(Prefilter *filter, const Rules *rules, BlockTest *test, void *context)
{
    filter->rules = rules;
    Word idle = lanes_to_use(filter);
    Word busy = 0;
    for (int round = 0;; round++) {
        for (; idle && round % 2 == 0; idle &= idle - 1) /* so that one side moves in all lanes */
            busy |= (Word)start_game(filter, __builtin_ctzll(idle), round) << __builtin_ctzll(idle);
        if (!busy && round % 2 == 0)
            return filter->game_count;
        filter->block[(ptrdiff_t)filter->game->state_words * BLOCK_SIZE] = busy;
        Word kept = test(context, filter->block);
        idle |= busy & (kept | lanes_ending(filter, round));
        kept |= play_round(filter, busy & ~idle, round);
        idle |= kept;
        busy &= ~idle;
        for (; kept; kept &= kept - 1)
            filter->playing[__builtin_ctzll(kept)]->kept = true;
    }
}
