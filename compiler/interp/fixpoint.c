/* A node of the game graph is a state, with its counters at 0, and whether the winner is to move. A
 * search adds the nodes that are reachable from its root, breadth first, and then lowers their
 * distances to the goal from NEVER until none changes, which gives the least fixed point. The nodes
 * of a complete search are final. Those of a search that its horizon or budget cut short are
 * discarded by the next search. */
#include "compiler/interp/fixpoint.h"

#include "compiler/interp/line_search.h"
#include "compiler/interp/reachability_game.h"
#include "compiler/interp/static_exchange.h"
#include "compiler/support/hash_table.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { NEVER = INT32_MAX, FIRST_CAPACITY = 1 << 10 };

/* Node 0 has no state. It is the successor of every move that meets the goal. */
enum { NODE_GOAL = 0 };

typedef struct {
    size_t first_edge;
    uint32_t edge_count;
    int32_t plies;
} GraphNode;

typedef struct GameGraph GameGraph;

struct GameGraph {
    struct GameGraph *next;
    const ReachabilityGame *reachability;
    size_t width; /* of a key: a state up to its side word, whose bit 1 marks the winner's turn */
    uint32_t count, final_count, capacity;
    GraphNode *nodes;
    Word *keys;
    HashTable index; /* from a key's hash to its node; entries of discarded nodes never match */
    Arena index_arena;
    uint32_t *edges;
    size_t edge_count, edge_capacity; /* only the last search needs its edges */
    int horizon;                      /* of the last search, if that was cut short by it; or -1 */
};

typedef struct {
    Prover *prover;
    GameGraph *graph;
    bool wins; /* the side that is moving is the winner */
} GraphSearch;

static Word *key_of(const GameGraph *graph, uint32_t node)
{
    return graph->keys + node * graph->width;
}

static bool winner_moves(const GameGraph *graph, uint32_t node)
{
    return key_of(graph, node)[graph->width - 1] >> 1;
}

static uint64_t hash_of(const GameGraph *graph, uint32_t node)
{
    return XXH3_64bits(key_of(graph, node), graph->width * sizeof(Word));
}

/* Is this a live node with the key that is being looked up? */
static bool has_wanted_key(const void *value, const void *context)
{
    const GameGraph *graph = context;
    uint32_t node = (uint32_t)(uintptr_t)value;
    return node < graph->count && memcmp(key_of(graph, node), key_of(graph, graph->count),
                                         graph->width * sizeof(Word)) == 0;
}

static void add_to_index(GameGraph *graph, uint32_t node)
{
    void *value = (void *)(uintptr_t)node; // NOLINT(performance-no-int-to-ptr)
    hash_table_add(&graph->index_arena, &graph->index, hash_of(graph, node), value);
}

/* Rebuilding, unlike growing, frees the old slots and drops the entries of discarded nodes. */
static void rebuild_index(GameGraph *graph)
{
    arena_free(&graph->index_arena);
    graph->index = (HashTable){0};
    hash_table_reserve(&graph->index_arena, &graph->index, graph->count / 2 * 3 + FIRST_CAPACITY);
    for (uint32_t node = NODE_GOAL + 1; node < graph->count; node++)
        add_to_index(graph, node);
}

static void grow(GameGraph *graph)
{
    graph->capacity = graph->capacity ? 2 * graph->capacity : FIRST_CAPACITY;
    graph->nodes = memory_resize(graph->nodes, graph->capacity, sizeof *graph->nodes);
    graph->keys = memory_resize(graph->keys, graph->capacity, graph->width * sizeof *graph->keys);
}

/* Returns the state's node, or 0. It builds the key in the place of the next new node's key. */
static uint32_t find_node(GameGraph *graph, const Word *state, bool wins)
{
    if (graph->count == graph->capacity)
        grow(graph);
    Word *key = key_of(graph, graph->count);
    memcpy(key, state, graph->width * sizeof *key);
    key[graph->width - 1] |= (Word)wins << 1;
    return (uint32_t)(uintptr_t)hash_table_find(&graph->index, hash_of(graph, graph->count),
                                                has_wanted_key, graph);
}

/* A new node is charged to the budget, so that the budget bounds memory too. */
static uint32_t add_node(GraphSearch search, const Word *state, bool wins)
{
    GameGraph *graph = search.graph;
    uint32_t node = find_node(graph, state, wins);
    if (node)
        return node;
    prover_spend(search.prover, (uint64_t)search.prover->rules->game->state_words + 1);
    if (2 * graph->index.count >= graph->index.capacity)
        rebuild_index(graph);
    add_to_index(graph, graph->count);
    graph->nodes[graph->count] = (GraphNode){.plies = NEVER};
    return graph->count++;
}

static bool move_meets_goal(GraphSearch search, SearchNode next)
{
    return search.wins && reachability_is_met_by(search.prover, search.graph->reachability, next);
}

static bool state_meets_goal(GraphSearch search, const Word *state)
{
    return !search.wins && reachability_is_met_at(search.prover, search.graph->reachability, state);
}

static bool add_edge(void *context, const Move *move, SearchNode next)
{
    (void)move;
    GraphSearch search = *(const GraphSearch *)context;
    GameGraph *graph = search.graph;
    if (graph->edge_count == graph->edge_capacity) {
        graph->edge_capacity = 2 * graph->edge_capacity + FIRST_CAPACITY;
        graph->edges = memory_resize(graph->edges, graph->edge_capacity, sizeof *graph->edges);
    }
    graph->edges[graph->edge_count++] =
        move_meets_goal(search, next) ? NODE_GOAL : add_node(search, next.state, !search.wins);
    return false;
}

/* Adds a node's edges. False if it needs them, but `may_move` is false. */
static bool expand(GraphSearch search, uint32_t node, bool may_move, MoveList *list)
{
    GameGraph *graph = search.graph;
    State state;
    memset(state, 0, state_size(search.prover->rules->game));
    memcpy(state, key_of(graph, node), graph->width * sizeof *state);
    state[graph->width - 1] &= 1;
    search.wins = winner_moves(graph, node);
    bool met = state_meets_goal(search, state);
    size_t first = graph->edge_count;
    if (!met && may_move)
        reachability_each_move(search.prover, graph->reachability, search.wins, state, list,
                               (StepVisitor){add_edge, &search});
    graph->nodes[node] = (GraphNode){first, (uint32_t)(graph->edge_count - first), met ? 0 : NEVER};
    return met || may_move;
}

/* False if the horizon left some node unexpanded. */
static bool explore(GraphSearch search, int horizon)
{
    GameGraph *graph = search.graph;
    MoveList list = {0};
    bool complete = true;
    uint32_t node = graph->final_count;
    for (int ply = 0; node < graph->count && !search.prover->exhausted; ply++)
        for (uint32_t end = graph->count; node < end && !search.prover->exhausted; node++)
            complete &= expand(search, node, ply < horizon, &list);
    moves_free(&list);
    return complete;
}

/* The winner minimizes the distance, and the loser maximizes it. True if the distance fell. */
static bool relax(GameGraph *graph, uint32_t at)
{
    GraphNode *node = &graph->nodes[at];
    bool wins = winner_moves(graph, at);
    int32_t best = wins || node->edge_count == 0 ? NEVER : 0;
    for (uint32_t i = 0; i < node->edge_count && (wins || best < NEVER); i++) {
        int32_t plies = graph->nodes[graph->edges[node->first_edge + i]].plies;
        best = (plies < best) == wins ? plies : best;
    }
    if (best >= node->plies - 1)
        return false;
    node->plies = best + 1;
    return true;
}

static void relax_all(GameGraph *graph)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t node = graph->count; node-- > graph->final_count;)
            changed |= relax(graph, node);
    }
}

/* NEVER if the goal cannot be forced within the horizon. */
static int distance(GraphSearch search, const Word *state, int horizon)
{
    GameGraph *graph = search.graph;
    uint32_t root = find_node(graph, state, search.wins);
    if (!root || root > graph->final_count ||
        (root == graph->final_count && graph->horizon < horizon)) {
        graph->count = graph->final_count;
        graph->edge_count = 0;
        graph->horizon = -1;
        root = add_node(search, state, search.wins);
        bool complete = explore(search, horizon);
        if (search.prover->exhausted)
            return NEVER;
        relax_all(graph);
        graph->final_count = complete ? graph->count : graph->final_count;
        graph->horizon = complete ? -1 : horizon;
    }
    return graph->nodes[root].plies <= horizon ? graph->nodes[root].plies : NEVER;
}

static GameGraph *graph_of(const Prover *prover, const ReachabilityGame *reachability)
{
    GameGraph *graph = prover->fixpoints->graphs;
    while (graph && graph->reachability != reachability)
        graph = graph->next;
    if (graph)
        return graph;
    graph = memory_new(1, sizeof *graph);
    *graph = (GameGraph){prover->fixpoints->graphs,
                         reachability,
                         (size_t)game_side_word(prover->rules->game) + 1,
                         .count = 1,
                         .final_count = 1,
                         .horizon = -1};
    grow(graph);
    graph->nodes[NODE_GOAL] = (GraphNode){0};
    return prover->fixpoints->graphs = graph;
}

bool fixpoint_distance(Prover *prover, const ReachabilityGame *reachability, bool wins,
                       const Word *state, int horizon, int *plies)
{
    FixpointCache *kept = prover->fixpoints, own = {0};
    prover->fixpoints = kept ? kept : &own;
    *plies = distance((GraphSearch){prover, graph_of(prover, reachability), wins}, state, horizon);
    prover->fixpoints = kept;
    fixpoint_cache_free(&own);
    return *plies < NEVER;
}

bool fixpoint_holds(Prover *prover, const Concept *concept, const Word *state)
{
    int plies;
    return fixpoint_distance(prover, concept->reachability, concept->wins, state, concept->plies,
                             &plies);
}

typedef struct {
    GraphSearch search;
    bool found;
    int32_t plies;
    int balance; /* after the move, for the other side; it breaks ties */
    Move *best;
} BestMoveSearch;

static bool consider(void *context, const Move *move, SearchNode next)
{
    BestMoveSearch *choice = context;
    GraphSearch search = choice->search;
    uint32_t node = find_node(search.graph, next.state, !search.wins);
    int32_t plies = move_meets_goal(search, next) ? 0
                    : node                        ? search.graph->nodes[node].plies
                                                  : NEVER;
    int balance = exchange_balance(search.prover->rules->game, next.state);
    if (!choice->found || (plies == choice->plies ? balance < choice->balance
                                                  : search.wins == (plies < choice->plies))) {
        *choice = (BestMoveSearch){search, true, plies, balance, choice->best};
        *choice->best = *move;
    }
    return false;
}

bool fixpoint_best_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                        const Word *state, Move *best)
{
    BestMoveSearch choice = {{prover, graph_of(prover, reachability), wins}, .best = best};
    MoveList list = {0};
    if (!state_meets_goal(choice.search, state))
        reachability_each_move(prover, reachability, wins, state, &list,
                               (StepVisitor){consider, &choice});
    moves_free(&list);
    return choice.found;
}

void fixpoint_cache_free(FixpointCache *fixpoints)
{
    while (fixpoints->graphs) {
        GameGraph *graph = fixpoints->graphs;
        fixpoints->graphs = graph->next;
        free(graph->nodes);
        free(graph->keys);
        arena_free(&graph->index_arena);
        free(graph->edges);
        free(graph);
    }
}
