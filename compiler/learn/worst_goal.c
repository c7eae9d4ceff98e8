/* Most lessons are about something else, so a quick search comes first, and stops once the examples
 * that fail it outnumber those that pass. Only then are trees built, and the examples that failed
 * given the full search. */
#include "compiler/learn/worst_goal.h"

enum {
    SHORT_LINE_PLIES = 2,
    FULL_WIDTH_PLIES = 5,        /* beyond this, the quick search tries only forcing moves */
    QUICK_NODES = 500 * 1000,    /* for each depth */
    DEEP_TREE_NODES = 50 * 1000, /* for a deeper tree to have every move; else it is forcing */
    FAILURE_LEAD_MAX = 3 /* failures may outnumber passes by so many, in a lesson of a dozen */
};

bool worst_goal_is_sought(const Lesson *lesson)
{
    return lesson->program->domain->game.goal_count > 0 && lesson->fixed.depth == LESSON_OPEN &&
           (lesson->fixed.goal == WORST_GOAL ||
            (lesson->fixed.goal == LESSON_OPEN &&
             endpoint_allows(lesson->earlier.goal, WORST_GOAL)));
}

/* Does every game from this position end in fewer plies? False if the budget runs out. */
static bool ends_within(Prover *prover, SearchNode position, int plies)
{
    if (plies == 0 || prover->exhausted)
        return false;
    MoveList list = {0};
    prover_list(prover, position.state, LEGAL_MOVES, &list);
    bool ends = true;
    for (int i = 0; i < list.count && ends; i++) {
        State buffer;
        ends =
            ends_within(prover, prover_play(prover, position, &list.items[i], buffer), plies - 1);
    }
    moves_free(&list);
    return ends;
}

int worst_goal_gives_way_from(const Lesson *lesson)
{
    int game_goals = lesson->program->domain->game.goal_count;
    bool ending = game_goals > 1;
    for (int i = 0; i < lesson->examples.count && ending; i++) {
        Prover prover = proof_search_begin(lesson, QUICK_NODES, NULL).prover;
        ending = ends_within(&prover, (SearchNode){.state = lesson->examples.items[i].state},
                             LESSON_DEPTH_MAX);
    }
    return ending ? WORST_GOAL + 1 : game_goals;
}

static int given_depth(const Sample *example)
{
    return example->solution.count > 0 ? example->solution.count : LESSON_OPEN;
}

/* The least depth at which the quick search finds a proof, or LESSON_OPEN. */
static int quick_depth(ProofTask task, const Sample *example)
{
    int given = given_depth(example), last = given == LESSON_OPEN ? task.depth_max : given;
    bool too_wide = false;
    for (int depth = given == LESSON_OPEN ? 0 : given; depth <= last;) {
        ProofSearch search = proof_search_begin(task.lesson, QUICK_NODES, NULL);
        search.forcing = too_wide || depth > FULL_WIDTH_PLIES;
        if (proof_tree_exists(&search, (Endpoint){depth, WORST_GOAL}, example->state))
            return depth;
        task_stop_if_cancelled();
        too_wide |= search.prover.exhausted;
        depth += search.forcing || !search.prover.exhausted;
    }
    return LESSON_OPEN;
}

static bool is_forced_within(const Lesson *lesson, const Sample *example, int plies)
{
    ProofSearch search = proof_search_begin(lesson, LESSON_NODES_TRIED, NULL);
    for (int depth = 0; depth <= plies && depth <= LESSON_DEPTH_TRIED; depth++)
        if (proof_tree_exists(&search, (Endpoint){depth, WORST_GOAL}, example->state))
            return true;
    return false;
}

bool worst_goal_is_nearer(const EndpointSearch *group, Endpoint endpoint)
{
    const Lesson *lesson = group->task.lesson;
    const Concept *concept = lesson->goals[endpoint.goal].concept;
    bool nearer = concept && concept->outcome.goal == WORST_GOAL &&
                  endpoint.depth > SHORT_LINE_PLIES && !lesson->as_released &&
                  worst_goal_is_sought(lesson);
    for (int i = 0; i < group->count && nearer; i++)
        nearer = is_forced_within(lesson, group->examples[i],
                                  endpoint.depth + concept->outcome.plies - 1);
    return nearer;
}

/* Sets each example's endpoint by the quick search. True if at least half have one. */
static bool most_pass_quick_search(ProofTask task, int spare, ExampleProofs *proofs)
{
    const Samples *examples = &task.lesson->examples;
    int quarter = examples->count / 4, lead = 0;
    int lead_max = spare + (quarter < FAILURE_LEAD_MAX ? quarter : FAILURE_LEAD_MAX);
    for (int i = 0; i < examples->count && lead <= lead_max; i++) {
        progress_meter_step(task.meter, (uint64_t)i, 2 * (uint64_t)examples->count);
        proofs[i].endpoint = (Endpoint){quick_depth(task, &examples->items[i]), WORST_GOAL};
        lead += proofs[i].endpoint.depth == LESSON_OPEN ? 1 : -1;
    }
    return lead <= 0;
}

static const ProofTree *search_tree(ProofTask task, const Sample *example, Endpoint endpoint,
                                    uint64_t budget, bool forcing)
{
    ProofSearch search = proof_search_begin(task.lesson, budget, NULL);
    search.forcing = forcing;
    const ProofTree *tree = proof_tree_exists(&search, endpoint, example->state)
                                ? endpoint_example_tree(task, &search, endpoint, example)
                                : NULL;
    task_stop_if_cancelled();
    return tree;
}

/* Builds the trees of the examples that have an endpoint, and returns how many others there are. */
static int build_trees(ProofTask task, ExampleProofs *proofs)
{
    const Samples *examples = &task.lesson->examples;
    int unproved = 0;
    for (int i = 0; i < examples->count; i++) {
        const Sample *example = &examples->items[i];
        Endpoint endpoint = proofs[i].endpoint;
        uint64_t budget = endpoint.depth > FULL_WIDTH_PLIES ? DEEP_TREE_NODES : LESSON_NODES_TRIED;
        progress_meter_step(task.meter, (uint64_t)examples->count + (uint64_t)i,
                            2 * (uint64_t)examples->count);
        if (endpoint.depth != LESSON_OPEN &&
            !(proofs[i].tree = search_tree(task, example, endpoint, budget, false)))
            proofs[i].tree = search_tree(task, example, endpoint, LESSON_NODES_TRIED, true);
        unproved += !proofs[i].tree;
    }
    return unproved;
}

ExampleProofs *worst_goal_prove(ProofTask task)
{
    const Samples *examples = &task.lesson->examples;
    ExampleProofs *proofs = ARENA_ARRAY(task.arena, ExampleProofs, examples->count);
    int spare = endpoint_spare(task.lesson, examples->count);
    if (!worst_goal_is_sought(task.lesson) || !most_pass_quick_search(task, spare, proofs))
        return NULL;
    int unproved = build_trees(task, proofs), failures = 0;
    for (int i = 0; i < examples->count && failures <= spare; i++) {
        const Sample *example = &examples->items[i];
        if (proofs[i].tree || (unproved <= spare && !example->recorded))
            continue;
        EndpointSearch alone =
            endpoint_search_alone(task, example, (Endpoint){given_depth(example), WORST_GOAL});
        proofs[i] = (ExampleProofs){alone.endpoint, alone.trees ? alone.trees[0] : NULL};
        unproved -= alone.trees != NULL;
        failures += !alone.trees;
    }
    return failures <= spare ? proofs : NULL;
}
