/* A turn is a state, with its counters at 0, and whether the winner is to move. A search adds the
 * turns that play reaches from its root, breadth first, and then lowers their numbers of plies from
 * NEVER until none changes, which gives the least fixed point. Turns of earlier searches are final.
 * A search that was cut short, by its limit of plies or by the budget, is undone by the next. */
#include "compiler/interp/fixpoint.h"

#include "compiler/interp/line_search.h"
#include "compiler/interp/reachability_game.h"
#include "compiler/support/hash_table.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { NEVER = INT32_MAX, FIRST_ROOM = 1 << 10 };

/* Turn 0 has no state. It stands for what follows a move that meets the goal. */
enum { TURN_MET = 0 };

typedef struct {
    size_t first_edge;
    uint32_t edge_count;
    int32_t plies;
} Turn;

typedef struct Play Play;

struct Play {
    struct Play *next;
    const ReachabilityGame *reachability;
    size_t width; /* of a key: a state, and then a word that is 1 for the winner's turn */
    uint32_t count, final_count, room;
    Turn *turns;
    Word *keys;
    HashTable index; /* from a key's hash to its node; entries of discarded nodes never match */
    Arena index_arena;
    uint32_t *edges;
    size_t edge_count, edge_room; /* only the last search needs its edges */
    int horizon;                  /* of the last search, if that was cut short by it; or -1 */
};

typedef struct {
    Prover *prover;
    Play *play;
    bool wins; /* the side that is moving is the winner */
} Search;

static Word *key_of(const Play *play, uint32_t turn)
{
    return play->keys + turn * play->width;
}

static bool is_winners(const Play *play, uint32_t turn)
{
    return key_of(play, turn)[play->width - 1];
}

static uint64_t hash_of(const Play *play, uint32_t turn)
{
    return XXH3_64bits(key_of(play, turn), play->width * sizeof(Word));
}

/* Is this a live node with the key that is being looked up? */
static bool has_wanted_key(const void *value, const void *context)
{
    const Play *play = context;
    uint32_t turn = (uint32_t)(uintptr_t)value;
    return turn < play->count &&
           memcmp(key_of(play, turn), key_of(play, play->count), play->width * sizeof(Word)) == 0;
}

static void add_to_index(Play *play, uint32_t turn)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    hash_table_add(&play->index_arena, &play->index, hash_of(play, turn), (void *)(uintptr_t)turn);
}

/* Rebuilding, unlike growing, frees the old slots and drops the entries of discarded nodes. */
static void rebuild_index(Play *play)
{
    arena_free(&play->index_arena);
    play->index = (HashTable){0};
    hash_table_reserve(&play->index_arena, &play->index, play->count / 2 * 3 + FIRST_ROOM);
    for (uint32_t turn = TURN_MET + 1; turn < play->count; turn++)
        add_to_index(play, turn);
}

static void grow(Play *play)
{
    play->room = play->room ? 2 * play->room : FIRST_ROOM;
    play->turns = memory_resize(play->turns, play->room, sizeof *play->turns);
    play->keys = memory_resize(play->keys, play->room, play->width * sizeof *play->keys);
}

/* Returns the state's node, or 0. It builds the key in the place of the next new node's key. */
static uint32_t find_turn(Play *play, const Game *game, const Word *state, bool wins)
{
    if (play->count == play->room)
        grow(play);
    Word *key = key_of(play, play->count);
    memset(key, 0, play->width * sizeof *key);
    memcpy(key, state, ((size_t)game_side_word(game) + 1) * sizeof *key);
    key[play->width - 1] = wins;
    return (uint32_t)(uintptr_t)hash_table_find(&play->index, hash_of(play, play->count),
                                                has_wanted_key, play);
}

/* A new node is charged to the budget, so that the budget bounds memory too. */
static uint32_t add_turn(Search search, const Word *state, bool wins)
{
    Play *play = search.play;
    uint32_t turn = find_turn(play, search.prover->rules->game, state, wins);
    if (turn)
        return turn;
    prover_spend(search.prover, play->width);
    if (2 * play->index.count >= play->index.capacity)
        rebuild_index(play);
    add_to_index(play, play->count);
    play->turns[play->count] = (Turn){.plies = NEVER};
    return play->count++;
}

static bool move_meets_goal(Search search, SearchNode next)
{
    return search.wins && reachability_is_met_by(search.prover, search.play->reachability, next);
}

static bool state_meets_goal(Search search, const Word *state)
{
    const ReachabilityGame *reachability = search.play->reachability;
    if (search.wins || reachability_ends_on_move(search.prover->program, reachability))
        return false;
    return reachability->aim ? search_concept(search.prover, reachability->aim, state)
                             : prover_in_game_goal(search.prover, state, NULL, reachability->goal);
}

static bool add_edge(void *context, const Move *move, SearchNode next)
{
    (void)move;
    Search search = *(const Search *)context;
    Play *play = search.play;
    if (play->edge_count == play->edge_room) {
        play->edge_room = 2 * play->edge_room + FIRST_ROOM;
        play->edges = memory_resize(play->edges, play->edge_room, sizeof *play->edges);
    }
    play->edges[play->edge_count++] =
        move_meets_goal(search, next) ? TURN_MET : add_turn(search, next.state, !search.wins);
    return false;
}

/* False if the turn needs moves that are not to be made. */
static bool expand(Search search, uint32_t turn, bool may_move, MoveList *list)
{
    Play *play = search.play;
    State state;
    state_copy(search.prover->rules->game, state, key_of(play, turn));
    search.wins = is_winners(play, turn);
    bool met = state_meets_goal(search, state);
    size_t first = play->edge_count;
    if (!met && may_move)
        reachability_each_move(search.prover, play->reachability, search.wins, state, list,
                               (WayVisitor){add_edge, &search});
    play->turns[turn] = (Turn){first, (uint32_t)(play->edge_count - first), met ? 0 : NEVER};
    return met || may_move;
}

/* False if the horizon cut some play short. */
static bool explore(Search search, int horizon)
{
    Play *play = search.play;
    MoveList list = {0};
    bool whole = true;
    uint32_t turn = play->final_count;
    for (int ply = 0; turn < play->count && !search.prover->exhausted; ply++)
        for (uint32_t end = play->count; turn < end && !search.prover->exhausted; turn++)
            whole &= expand(search, turn, ply < horizon, &list);
    moves_free(&list);
    return whole;
}

/* The winner takes the quickest way, and the loser the slowest. */
static bool lower(Play *play, uint32_t at)
{
    Turn *turn = &play->turns[at];
    bool wins = is_winners(play, at);
    int32_t best = wins || turn->edge_count == 0 ? NEVER : 0;
    for (uint32_t i = 0; i < turn->edge_count && (wins || best < NEVER); i++) {
        int32_t plies = play->turns[play->edges[turn->first_edge + i]].plies;
        best = (plies < best) == wins ? plies : best;
    }
    if (best >= turn->plies - 1)
        return false;
    turn->plies = best + 1;
    return true;
}

static void settle(Play *play)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t turn = play->count; turn-- > play->final_count;)
            changed |= lower(play, turn);
    }
}

static bool is_within(Search search, const Word *state, int horizon)
{
    Play *play = search.play;
    uint32_t root = find_turn(play, search.prover->rules->game, state, search.wins);
    if (!root || root > play->final_count ||
        (root == play->final_count && play->horizon < horizon)) {
        play->count = play->final_count;
        play->edge_count = 0;
        play->horizon = -1;
        root = add_turn(search, state, search.wins);
        bool whole = explore(search, horizon);
        if (search.prover->exhausted)
            return false;
        settle(play);
        play->final_count = whole ? play->count : play->final_count;
        play->horizon = whole ? -1 : horizon;
    }
    return play->turns[root].plies < NEVER && play->turns[root].plies <= horizon;
}

static Play *play_of(const Prover *prover, const ReachabilityGame *reachability)
{
    Play *play = prover->fixpoints->plays;
    while (play && play->reachability != reachability)
        play = play->next;
    if (play)
        return play;
    play = memory_new(1, sizeof *play);
    *play = (Play){prover->fixpoints->plays,
                   reachability,
                   (size_t)prover->rules->game->state_words + 1,
                   .count = 1,
                   .final_count = 1,
                   .horizon = -1};
    grow(play);
    play->turns[TURN_MET] = (Turn){0};
    return prover->fixpoints->plays = play;
}

bool fixpoint_holds(Prover *prover, const Concept *concept, const Word *state)
{
    FixpointCache *kept = prover->fixpoints, own = {0};
    prover->fixpoints = kept ? kept : &own;
    Search search = {prover, play_of(prover, concept->reachability), concept->wins};
    bool holds = is_within(search, state, concept->plies);
    prover->fixpoints = kept;
    fixpoint_cache_free(&own);
    return holds;
}

typedef struct {
    Search search;
    bool found;
    int32_t plies;
    Move *best;
} Choice;

static bool consider(void *context, const Move *move, SearchNode next)
{
    Choice *choice = context;
    Search search = choice->search;
    uint32_t turn = find_turn(search.play, search.prover->rules->game, next.state, !search.wins);
    int32_t plies = move_meets_goal(search, next) ? 0
                    : turn                        ? search.play->turns[turn].plies
                                                  : NEVER;
    if (!choice->found || (search.wins ? plies < choice->plies : plies > choice->plies)) {
        *choice = (Choice){search, true, plies, choice->best};
        *choice->best = *move;
    }
    return false;
}

bool fixpoint_best_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                        const Word *state, Move *best)
{
    Choice choice = {{prover, play_of(prover, reachability), wins}, .best = best};
    MoveList list = {0};
    if (!state_meets_goal(choice.search, state))
        reachability_each_move(prover, reachability, wins, state, &list,
                               (WayVisitor){consider, &choice});
    moves_free(&list);
    return choice.found;
}

void fixpoint_cache_free(FixpointCache *fixpoints)
{
    while (fixpoints->plays) {
        Play *play = fixpoints->plays;
        fixpoints->plays = play->next;
        free(play->turns);
        free(play->keys);
        arena_free(&play->index_arena);
        free(play->edges);
        free(play);
    }
}
