/* A short search with every move finds the goal and the length of the shorter examples. A kind of
 * move explains the lesson if, restricted to it, the winner needs no longer in those examples, and
 * also wins the others. */
#include "compiler/learn/recursion.h"

#include "compiler/enumerate/tablebase.h"
#include "compiler/interp/fixpoint.h"
#include "compiler/learn/endpoint_search.h"

enum {
    REPEATS_PLIES = 5,         /* some example must be this long, so that its winner moves thrice */
    SHORTEST_NODES = 50 * 1000 /* for each example's search with every move */
};

typedef struct {
    Arena *arena;
    const Lesson *lesson;
    Recursion found;
    int *lengths; /* of each example with every move, or LESSON_OPEN if the search gave up */
    FixpointCache fixpoints;
} RecursionSearch;

static bool add_material(const Game *game, Recursion *found, const Word *state)
{
    Material material = material_of(game, state), swapped = material_swapped(&material);
    for (int i = 0; i < found->material_count; i++)
        if (material_equal(&found->materials[i], &material) ||
            material_equal(&found->materials[i], &swapped))
            return true;
    ErrorText error;
    if (found->material_count == MATERIAL_COUNT_MAX || !tablebase_fits(game, &material, &error))
        return false;
    found->materials[found->material_count++] =
        material_leads(game, &material) ? material : swapped;
    return true;
}

static bool can_be_solved(RecursionSearch *search)
{
    const Lesson *lesson = search->lesson;
    const Domain *domain = lesson->program->domain;
    bool can = !domain_reads_counters(domain);
    for (int i = 0; i < lesson->examples.count && can; i++)
        can = add_material(&domain->game, &search->found, lesson->examples.items[i].state);
    return can;
}

static Endpoint nearest_endpoint(const Lesson *lesson, const Word *state, int depth_max)
{
    ProofSearch search = proof_search_begin(lesson, SHORTEST_NODES, NULL);
    for (int depth = 0; depth <= depth_max && !search.prover.exhausted; depth++)
        for (int goal = 0; goal < lesson->goal_count; goal++)
            if (endpoint_allows(lesson->fixed.goal, goal) &&
                proof_tree_exists(&search, (Endpoint){depth, goal}, state))
                return (Endpoint){depth, goal};
    task_stop_if_cancelled();
    return (Endpoint){LESSON_OPEN, LESSON_OPEN};
}

/* Finds the lengths, and the least bad of the goals. False if there is no sign of repetition. */
static bool measure_examples(RecursionSearch *search)
{
    const Lesson *lesson = search->lesson;
    bool differ = false, repeats = false;
    for (int i = 0; i < lesson->examples.count; i++) {
        Endpoint nearest =
            nearest_endpoint(lesson, lesson->examples.items[i].state, LESSON_DEPTH_TRIED);
        search->lengths[i] = nearest.depth;
        search->found.goal = nearest.goal > search->found.goal ? nearest.goal : search->found.goal;
        differ |= (nearest.depth + 1) / 2 != (search->lengths[0] + 1) / 2;
        repeats |= nearest.depth == LESSON_OPEN || nearest.depth >= REPEATS_PLIES;
    }
    return differ && repeats;
}

static const ReachabilityGame *reachability_of(const RecursionSearch *search, MoveKind kind)
{
    Step *step = ARENA_NEW(search->arena, Step);
    *step = (Step){STEP_EXISTS, .index = kind.action, .unless = -1};
    if (kind.slot != UNCONSTRAINED) {
        step->slots[kind.slot].restricted = true;
        bits_add(&step->slots[kind.slot].values, kind.piece);
    }
    const Concept *concept = search->lesson->goals[search->found.goal].concept;
    const Line by = {1, step, .plies = 1};
    const ReachabilityGame game = {concept ? -1 : search->found.goal, concept,
                                   .by = arena_copy(search->arena, &by, sizeof by)};
    return arena_copy(search->arena, &game, sizeof game);
}

/* Does the winner force the goal within `horizon` plies? If so, `plies` gets the fewest. Their
 * parity tells who is to move, and so does `horizon` unless it is PLIES_ANY. */
static Verdict distance(RecursionSearch *search, const ReachabilityGame *game, const Word *state,
                        int horizon, int *plies)
{
    ProofSearch proof = proof_search_begin(search->lesson, LESSON_NODES_TRIED, NULL);
    proof.prover.fixpoints = &search->fixpoints;
    bool won = false;
    for (int wins = 1; wins >= 0 && !won; wins--)
        if (horizon == PLIES_ANY || horizon % 2 == wins)
            won = fixpoint_distance(&proof.prover, game, wins, state, horizon, plies);
    task_stop_if_cancelled();
    return proof.prover.exhausted ? VERDICT_UNKNOWN : won ? VERDICT_TRUE : VERDICT_FALSE;
}

static void count_length(Recursion *found, int plies)
{
    int *longest = &found->longest[plies % 2];
    *longest = plies > *longest ? plies : *longest;
    found->shortest = plies < found->shortest ? plies : found->shortest;
}

/* The examples of known length come first, since they reject a wrong kind of move quickly. */
static bool wins_examples(RecursionSearch *search, const ReachabilityGame *game, Learned *learned)
{
    const Lesson *lesson = search->lesson;
    Recursion *found = &search->found;
    found->longest[0] = found->longest[1] = LESSON_OPEN;
    found->shortest = PLIES_ANY;
    for (int known = 1; known >= 0; known--)
        for (int i = 0; i < lesson->examples.count && learn_is_within_noise(lesson, learned); i++) {
            const Sample *example = &lesson->examples.items[i];
            int plies, length = search->lengths[i];
            if ((length != LESSON_OPEN) != known)
                continue;
            if (distance(search, game, example->state, known ? length : PLIES_ANY, &plies) ==
                VERDICT_TRUE)
                count_length(found, plies);
            else
                learn_add_outlier(search->arena, learned, example, OUTLIER_UNPROVED);
        }
    int longest = found->longest[found->longest[1] > found->longest[0]];
    return learn_is_within_noise(lesson, learned) && longest >= REPEATS_PLIES &&
           (longest + 1) / 2 > (found->shortest + 1) / 2;
}

static bool may_cover(RecursionSearch *search, const ReachabilityGame *game, const Word *state)
{
    const Recursion *found = &search->found;
    int plies;
    Verdict verdict = distance(search, game, state, PLIES_ANY, &plies);
    if (verdict != VERDICT_TRUE)
        return verdict == VERDICT_UNKNOWN;
    int longest = found->longest[plies % 2];
    return longest != LESSON_OPEN && (!found->is_limited || plies <= longest);
}

static bool excludes_near_misses(RecursionSearch *search, const ReachabilityGame *game,
                                 Learned *learned)
{
    const Samples *misses = &search->lesson->near_misses;
    for (int i = 0; i < misses->count && learn_is_within_noise(search->lesson, learned); i++)
        if (may_cover(search, game, misses->items[i].state))
            learn_add_outlier(search->arena, learned, &misses->items[i], OUTLIER_COVERED);
    return learn_is_within_noise(search->lesson, learned);
}

static Learned *try_kind(RecursionSearch *search, MoveKind kind)
{
    const ReachabilityGame *game = reachability_of(search, kind);
    Learned *learned = ARENA_NEW(search->arena, Learned);
    search->found.by = kind;
    bool fits = wins_examples(search, game, learned), excludes = false;
    int unproved = learned->outlier_count;
    for (int limited = 0; limited <= 1 && fits && !excludes; limited++) {
        learned->outlier_count = unproved;
        search->found.is_limited = limited;
        excludes = excludes_near_misses(search, game, learned);
    }
    fixpoint_cache_free(&search->fixpoints);
    learned->recursion = arena_copy(search->arena, &search->found, sizeof search->found);
    return excludes ? learned : NULL;
}

/* An action alone is a kind of move only if it names no piece, and the game has other actions. */
static Learned *try_action(RecursionSearch *search, int action)
{
    const Game *game = &search->lesson->program->domain->game;
    const Signature *signature = &game->actions[action];
    Learned *learned = NULL;
    int slot = 0;
    while (slot < signature->slot_count && signature->slots[slot].sort != SORT_PIECE)
        slot++;
    if (slot == signature->slot_count)
        return game->action_count > 1 ? try_kind(search, (MoveKind){action, UNCONSTRAINED, 0})
                                      : NULL;
    for (int piece = 1; piece < game->piece_count && !learned; piece++)
        learned = try_kind(search, (MoveKind){action, slot, piece});
    return learned;
}

Learned *recursion_learn(Arena *arena, const Lesson *lesson)
{
    RecursionSearch search = {arena, lesson, .found.goal = LESSON_OPEN,
                              .lengths = ARENA_ARRAY(arena, int, lesson->examples.count)};
    if (lesson->as_released || lesson->fixed.depth != LESSON_OPEN || lesson->examples.count < 2 ||
        !can_be_solved(&search) || !measure_examples(&search))
        return NULL;
    Learned *learned = NULL;
    for (int action = 0; action < lesson->program->domain->game.action_count && !learned; action++)
        learned = try_action(&search, action);
    return learned;
}
