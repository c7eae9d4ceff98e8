/* Chooses between two accounts of a lesson: that each example forces the game's worst goal
 * (worst_goal.h), or that groups of them share an endpoint (endpoint_search.h). A group is the
 * examples whose depth is known to be the same, or all whose depth is unknown. An example that is
 * left without a proof is searched alone. */
#include "compiler/learn/endpoint.h"

#include "compiler/learn/endpoint_search.h"
#include "compiler/learn/worst_goal.h"

#include <math.h>

enum { FAILURES_SHOWN = 5 }; /* each may take a whole budget to find */

static const char *plies(Arena *arena, int count)
{
    return arena_format(arena, "%d %s", count, count == 1 ? "ply" : "plies");
}

const char *endpoint_text(Arena *arena, const Lesson *lesson, Endpoint endpoint)
{
    return arena_format(arena, "%s after %s", lesson->goals[endpoint.goal].name,
                        plies(arena, endpoint.depth));
}

/* Describes a failed search for one example, and suggests what to try. */
static const char *describe_failure(const EndpointSearch *search, const char **hint)
{
    Arena *arena = search->task.arena;
    const Lesson *lesson = search->task.lesson;
    bool open = search->fixed.depth == LESSON_OPEN;
    if (search->shapeless.depth != LESSON_OPEN) {
        *hint = "some of its moves lose sooner or worse than others; try a plainer example";
        return arena_format(arena, "reaches %s, but its forced moves fit no one line",
                            endpoint_text(arena, lesson, search->shapeless));
    }
    if (search->exhausted && !open) {
        *hint = "try a smaller --depth, or learn the end of the line first and --use that concept";
        return arena_format(arena, "needs more than %d nodes for a search of %s", LESSON_NODES_MAX,
                            plies(arena, search->fixed.depth));
    }
    *hint = "check the position and the side to move, give a greater --depth, or add a goal with "
            "--use";
    int goal = search->fixed.goal;
    return arena_format(
        arena, "%s%s %s %s%s", goal == LESSON_OPEN ? "reaches no goal" : "does not reach ",
        goal == LESSON_OPEN ? "" : lesson->goals[goal].name, open ? "within" : "after exactly",
        plies(arena, search->endpoint.depth - search->exhausted),
        search->exhausted ? " (the search stopped there, at its budget)" : "");
}

static void report_example(const EndpointSearch *search, const Host *host)
{
    const char *hint, *failure = describe_failure(search, &hint);
    if (!search->exhausted && (search->fixed.depth >= 0 || search->fixed.goal >= 0)) {
        EndpointSearch any = endpoint_search(*search, (Endpoint){LESSON_OPEN, LESSON_OPEN});
        if (any.trees)
            hint =
                arena_format(search->task.arena, "it does reach %s; see --depth and --goal",
                             endpoint_text(search->task.arena, search->task.lesson, any.endpoint));
    }
    progress_meter_erase(search->task.meter);
    host_report(host, (Diagnostic){.path = search->examples[0]->origin, .hint = hint},
                "the example \"%s\" %s", search->examples[0]->text, failure);
}

/* If the concept being extended has lines of several depths, the depth of the example's line. */
static int earlier_depth(const Lesson *lesson, const Sample *example)
{
    const Concept *extended = lesson->extended;
    bool several = false;
    for (int i = 0; extended && i < extended->line_count; i++)
        several |= extended->lines[i].plies != extended->lines[0].plies;
    for (int i = 0; several && i < extended->line_count; i++) {
        Concept part = *extended;
        part.lines += i;
        part.line_count = 1;
        if (interpreter_test(lesson->program, rules_current(lesson->rules), &part, example->state,
                             LESSON_NODES_TRIED) == VERDICT_TRUE)
            return part.lines->plies;
    }
    return LESSON_OPEN;
}

static int known_depth(const Lesson *lesson, const Sample *example)
{
    if (lesson->fixed.depth != LESSON_OPEN)
        return LESSON_OPEN;
    return example->solution.count > 0 ? example->solution.count : earlier_depth(lesson, example);
}

static EndpointSearch search_group(EndpointSearch group, int depth)
{
    const Lesson *lesson = group.task.lesson;
    Endpoint earlier = lesson->earlier, fixed = lesson->fixed;
    if (depth != LESSON_OPEN) {
        group.spare = group.count - 1;
        return endpoint_search(group, (Endpoint){depth, fixed.goal});
    }
    group.spare = endpoint_spare(lesson, group.count);
    if (earlier.depth != LESSON_OPEN && endpoint_allows(fixed.depth, earlier.depth) &&
        endpoint_allows(fixed.goal, earlier.goal))
        group = endpoint_search(group, earlier);
    return group.trees ? group : endpoint_search(group, fixed);
}

/* Where a group shares the worst goal at some depth, an example that forces it sooner gets its own
 * endpoint. */
static void shorten_proof(ProofTask task, const Sample *example, ExampleProofs *proofs)
{
    task.depth_max = proofs->endpoint.depth - 1;
    EndpointSearch sooner =
        endpoint_search_alone(task, example, (Endpoint){LESSON_OPEN, WORST_GOAL});
    if (sooner.trees)
        *proofs = (ExampleProofs){sooner.endpoint, sooner.trees[0]};
}

static void prove_group(ProofTask task, const int *depths, int depth, ExampleProofs *proofs)
{
    const Lesson *lesson = task.lesson;
    const Sample *examples = lesson->examples.items;
    EndpointSearch search = {task, .count = 0};
    for (int i = 0; i < lesson->examples.count; i++)
        if (depths[i] == depth)
            ARENA_PUSH(task.arena, search.examples, search.count, &examples[i]);
    if (search.count > 0)
        search = search_group(search, depth);
    bool shorten =
        depth == LESSON_OPEN && search.endpoint.goal == WORST_GOAL && worst_goal_is_sought(lesson);
    for (int i = 0; search.trees && i < search.count; i++) {
        ExampleProofs *own = &proofs[search.examples[i] - examples];
        *own = (ExampleProofs){search.endpoint, search.trees[i]};
        if (shorten)
            shorten_proof(task, search.examples[i], own);
    }
}

static ExampleProofs *prove_groups(ProofTask task)
{
    const Samples *examples = &task.lesson->examples;
    ExampleProofs *proofs = ARENA_ARRAY(task.arena, ExampleProofs, examples->count);
    int *depths = ARENA_ARRAY(task.arena, int, examples->count);
    for (int i = 0; i < examples->count; i++)
        depths[i] = known_depth(task.lesson, &examples->items[i]);
    for (int depth = LESSON_OPEN; depth <= LESSON_DEPTH_MAX; depth++)
        prove_group(task, depths, depth, proofs);
    return proofs;
}

static int count_unproved(const Lesson *lesson, const ExampleProofs *proofs)
{
    int count = 0;
    for (int i = 0; i < lesson->examples.count; i++)
        count += !proofs[i].tree;
    return count;
}

static int greatest_depth(const Lesson *lesson, const ExampleProofs *proofs)
{
    int depth = 0;
    for (int i = 0; i < lesson->examples.count; i++)
        if (proofs[i].tree && proofs[i].endpoint.depth > depth)
            depth = proofs[i].endpoint.depth;
    return depth;
}

static bool some_goal_is_from(const Lesson *lesson, const ExampleProofs *proofs, int first)
{
    for (int i = 0; i < lesson->examples.count; i++)
        if (proofs[i].tree && proofs[i].endpoint.goal >= first)
            return true;
    return false;
}

/* The worst goal is preferred, unless a milder one proves clearly more examples, or is one to which
 * it gives way. */
static ExampleProofs *choose_proofs(ProofTask task)
{
    const Lesson *lesson = task.lesson;
    int favoured = worst_goal_gives_way_from(lesson);
    ExampleProofs *shared = favoured < lesson->goal_count ? prove_groups(task) : NULL;
    if (shared && some_goal_is_from(lesson, shared, favoured))
        return shared;
    ExampleProofs *worst = worst_goal_prove(task);
    if (!worst)
        return shared ? shared : prove_groups(task);
    int excess = count_unproved(lesson, worst) - lesson->examples.count / ENDPOINT_MARGIN_DIVISOR;
    if (excess <= 0)
        return worst;
    task.depth_max = greatest_depth(lesson, worst);
    shared = shared ? shared : prove_groups(task);
    return count_unproved(lesson, shared) < excess ? shared : worst;
}

/* Searches each unproved example alone, until the rest are few enough to be outliers. */
static bool prove_others(ProofTask task, ExampleProofs *proofs, const Host *host)
{
    const Lesson *lesson = task.lesson;
    int left = count_unproved(lesson, proofs), failure_count = 0;
    bool all = left == lesson->examples.count, excusable = true;
    EndpointSearch *failures = NULL;
    for (int i = 0; i < lesson->examples.count && failure_count - lesson->noise < FAILURES_SHOWN;
         i++) {
        const Sample *example = &lesson->examples.items[i];
        if (proofs[i].tree || (left <= lesson->noise && !all && !example->recorded))
            continue;
        EndpointSearch alone = endpoint_search_alone(task, example, lesson->fixed);
        if (alone.trees)
            proofs[i] = (ExampleProofs){alone.endpoint, alone.trees[0]};
        else
            ARENA_PUSH(task.arena, failures, failure_count, alone);
        left -= alone.trees != NULL;
        excusable &= alone.trees || !example->recorded;
    }
    if (excusable && left <= lesson->noise && left < lesson->examples.count)
        return true;
    for (int i = 0; i < failure_count; i++)
        report_example(&failures[i], host);
    if (left > failure_count)
        report_note(host, "%d more were not tried", left - failure_count);
    if (excusable && 2 * left < lesson->examples.count)
        report_hint(host, "--noise %d would let the lesson go on without proofs for all", left);
    return false;
}

const ExampleProofs *endpoint_find(Arena *arena, const Lesson *lesson, const Host *host)
{
    ProgressMeter meter;
    progress_meter_begin(&meter, host, "searching for proofs");
    ProofTask task = {arena, lesson, &meter, LESSON_DEPTH_TRIED};
    ExampleProofs *proofs = choose_proofs(task);
    bool proved = prove_others(task, proofs, host);
    progress_meter_end(&meter);
    return proved ? proofs : NULL;
}

/* Estimates the nodes that show that there is no proof: every move of the winner, and one reply. */
static double refutation_nodes(const Rules *rules, const Word *state, int depth)
{
    int winners_plies = (depth + 1) / 2;
    return pow(moves_total(rules, state, LEGAL_MOVES), winners_plies);
}

const ProofTree *endpoint_proof_tree(Arena *arena, const Lesson *lesson, Endpoint endpoint,
                                     const Word *state, uint64_t budget)
{
    ProofSearch search = proof_search_begin(lesson, budget, NULL);
    search.forcing = endpoint.goal == WORST_GOAL &&
                     refutation_nodes(search.prover.rules, state, endpoint.depth) > (double)budget;
    return proof_tree_exists(&search, endpoint, state)
               ? proof_tree_build(arena, &search, endpoint, state, lesson->later_notes)
               : NULL;
}
