#include "compiler/learn/endpoint_search.h"

#include "compiler/learn/line_pattern.h"
#include "compiler/learn/worst_goal.h"

const ProofTree *endpoint_example_tree(ProofTask task, ProofSearch *search, Endpoint endpoint,
                                       const Sample *example)
{
    const Game *game = search->prover.rules->game;
    const ProofTree *tree =
        proof_tree_build(task.arena, search, endpoint, example->state, task.lesson->later_notes);
    if (!tree)
        return NULL;
    tree = proof_tree_follow(task.arena, game, tree, endpoint.depth, example->solution);
    LinePattern pattern;
    ExampleGroup alone = EXAMPLE_GROUP(1, &tree);
    if (shape_find(&pattern, game, endpoint, alone, true))
        return tree;
    search->prover.exhausted = *alone.branches_left < 0;
    return NULL;
}

/* The search of one example, with the fastest rules that have been compiled so far. */
static ProofSearch *resume_example(EndpointSearch *group, int index)
{
    progress_meter_step(group->task.meter, (uint64_t)index, (uint64_t)group->count);
    group->searches[index].prover.rules = rules_current(group->task.lesson->rules);
    return &group->searches[index];
}

static const ProofTree *shaped_tree(EndpointSearch *group, Endpoint endpoint, int index)
{
    ProofSearch *search = resume_example(group, index);
    const ProofTree *tree =
        endpoint_example_tree(group->task, search, endpoint, group->examples[index]);
    if (!tree && !search->prover.exhausted && group->shapeless.depth == LESSON_OPEN)
        group->shapeless = endpoint;
    return tree;
}

/* Accepts the endpoint if at most `spare` examples miss it. The cheap test comes before the
 * trees. */
static void try_endpoint(EndpointSearch *group, Endpoint endpoint, int spare)
{
    bool *reached = ARENA_ARRAY(group->task.arena, bool, group->count);
    const ProofTree **trees = ARENA_ARRAY(group->task.arena, const ProofTree *, group->count);
    int misses = 0;
    for (int i = 0; i < group->count && misses <= spare; i++) {
        reached[i] =
            proof_tree_exists(resume_example(group, i), endpoint, group->examples[i]->state);
        misses += !reached[i];
    }
    for (int i = 0; i < group->count && misses <= spare; i++)
        if (reached[i] && !(trees[i] = shaped_tree(group, endpoint, i)))
            misses++;
    task_stop_if_cancelled();
    if (misses <= spare || !group->trees)
        group->endpoint = endpoint;
    if (misses <= spare) {
        group->trees = trees;
        group->misses = misses;
    }
}

static void try_depth(EndpointSearch *group, int depth)
{
    const Lesson *lesson = group->task.lesson;
    group->task.meter->task = arena_format(group->task.arena, "searching to depth %d", depth);
    for (int goal = 0; goal < lesson->goal_count && !group->exhausted; goal++) {
        int margin = group->misses > lesson->noise ? 0 : group->count / ENDPOINT_MARGIN_DIVISOR;
        int spare = group->trees ? group->misses - margin - 1 : group->spare;
        if (spare >= 0 && endpoint_allows(group->fixed.goal, goal) &&
            !worst_goal_is_nearer(group, (Endpoint){depth, goal}))
            try_endpoint(group, (Endpoint){depth, goal}, spare);
        int exhausted = 0;
        for (int i = 0; i < group->count; i++)
            exhausted += group->searches[i].prover.exhausted;
        group->exhausted = exhausted > group->spare;
    }
}

EndpointSearch endpoint_search(EndpointSearch group, Endpoint fixed)
{
    ProofTask task = group.task;
    bool open = fixed.depth == LESSON_OPEN;
    bool given = !open && task.lesson->fixed.depth != LESSON_OPEN;
    group = (EndpointSearch){task,
                             group.count,
                             group.examples,
                             group.spare,
                             fixed,
                             ARENA_ARRAY(task.arena, ProofSearch, group.count),
                             .shapeless.depth = LESSON_OPEN};
    for (int i = 0; i < group.count; i++)
        group.searches[i] = proof_search_begin(
            task.lesson, given ? LESSON_NODES_MAX : LESSON_NODES_TRIED, task.meter);
    for (int depth = open ? 0 : fixed.depth;
         depth <= (open ? task.depth_max : fixed.depth) && !group.trees && !group.exhausted;
         depth++)
        try_depth(&group, depth);
    return group;
}

EndpointSearch endpoint_search_alone(ProofTask task, const Sample *example, Endpoint fixed)
{
    const Sample **examples = arena_copy(task.arena, &example, sizeof(Sample *));
    return endpoint_search((EndpointSearch){task, 1, .examples = examples}, fixed);
}
