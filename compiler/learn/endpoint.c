/* Iterative deepening, over a group of examples at once: those whose depth is known to be the same,
 * or all whose depth is unknown. An example that is left without a proof is searched alone. */
#include "compiler/learn/endpoint.h"

#include "compiler/learn/line_pattern.h"

enum {
    FAILURES_SHOWN = 5, /* each may take a whole budget to find */
    MARGIN_DIVISOR =
        10 /* a milder goal wins if it proves more than 1 in so many further examples */
};

/* A search for the endpoint that some examples share. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    int count;
    const Sample **examples;
    Endpoint fixed;
    int spare;       /* how many of them may miss the endpoint */
    Prover *provers; /* each example has its own budget */

    const ProofTree **trees; /* NULL until an endpoint is found */
    int misses;
    bool exhausted;
    Endpoint endpoint;  /* the one that was found, or else the last that was tried */
    Endpoint shapeless; /* the first reached by moves that fit no line; else of open depth */
} EndpointSearch;

static const ProofTree *shaped_tree(EndpointSearch *search, Endpoint endpoint, int index)
{
    const Lesson *lesson = search->lesson;
    const Sample *example = search->examples[index];
    Prover *prover = &search->provers[index];
    const Game *game = prover->rules->game;
    const ProofTree *tree = proof_tree_build(search->arena, prover, lesson->goals, endpoint,
                                             example->state, lesson->later_notes);
    if (prover->exhausted)
        return NULL;
    tree = proof_tree_follow(search->arena, game, tree, endpoint.depth, example->solution);
    LinePattern pattern;
    ExampleGroup alone = EXAMPLE_GROUP(1, &tree);
    if (shape_find(&pattern, game, endpoint, alone, true))
        return tree;
    prover->exhausted = *alone.branches_left < 0;
    if (!prover->exhausted && search->shapeless.depth == LESSON_OPEN)
        search->shapeless = endpoint;
    return NULL;
}

/* Accepts the endpoint if at most `spare` examples miss it. The cheap test comes before the
 * trees. */
static void try_endpoint(EndpointSearch *search, Endpoint endpoint, int spare)
{
    bool *reached = ARENA_ARRAY(search->arena, bool, search->count);
    const ProofTree **trees = ARENA_ARRAY(search->arena, const ProofTree *, search->count);
    int misses = 0;
    for (int i = 0; i < search->count && misses <= spare; i++) {
        Prover *prover = &search->provers[i];
        prover->rules = rules_current(search->lesson->rules);
        reached[i] = proof_tree_exists(prover, search->lesson->goals, endpoint,
                                       search->examples[i]->state) &&
                     !prover->exhausted;
        misses += !reached[i];
    }
    for (int i = 0; i < search->count && misses <= spare; i++)
        if (reached[i] && !(trees[i] = shaped_tree(search, endpoint, i)))
            misses++;
    task_stop_if_cancelled();
    if (misses <= spare || !search->trees)
        search->endpoint = endpoint;
    if (misses <= spare) {
        search->trees = trees;
        search->misses = misses;
    }
}

static bool is_allowed(int fixed, int value)
{
    return fixed == LESSON_OPEN || fixed == value;
}

static void try_depth(EndpointSearch *search, int depth)
{
    for (int goal = 0; goal < search->lesson->goal_count && !search->exhausted; goal++) {
        int margin = search->misses > search->lesson->noise ? 0 : search->count / MARGIN_DIVISOR;
        int spare = search->trees ? search->misses - margin - 1 : search->spare;
        if (spare >= 0 && is_allowed(search->fixed.goal, goal))
            try_endpoint(search, (Endpoint){depth, goal}, spare);
        int exhausted = 0;
        for (int i = 0; i < search->count; i++)
            exhausted += search->provers[i].exhausted;
        search->exhausted = exhausted > search->spare;
    }
}

/* The caller sets the search's arena, lesson, examples and `spare`. */
static EndpointSearch search_endpoint(EndpointSearch search, Endpoint fixed)
{
    const Lesson *lesson = search.lesson;
    bool open = fixed.depth == LESSON_OPEN;
    bool given = !open && lesson->fixed.depth != LESSON_OPEN;
    search = (EndpointSearch){search.arena,
                              lesson,
                              search.count,
                              search.examples,
                              fixed,
                              search.spare,
                              ARENA_ARRAY(search.arena, Prover, search.count),
                              .shapeless.depth = LESSON_OPEN};
    for (int i = 0; i < search.count; i++)
        search.provers[i] = (Prover){.program = lesson->program,
                                     .budget = given ? LESSON_NODES_MAX : LESSON_NODES_TRIED};
    for (int depth = open ? 0 : fixed.depth;
         depth <= (open ? LESSON_DEPTH_TRIED : fixed.depth) && !search.trees && !search.exhausted;
         depth++)
        try_depth(&search, depth);
    return search;
}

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
    Arena *arena = search->arena;
    const Lesson *lesson = search->lesson;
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
        EndpointSearch any = search_endpoint(*search, (Endpoint){LESSON_OPEN, LESSON_OPEN});
        if (any.trees)
            hint = arena_format(search->arena, "it does reach %s; see --depth and --goal",
                                endpoint_text(search->arena, search->lesson, any.endpoint));
    }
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
    const Lesson *lesson = group.lesson;
    Endpoint earlier = lesson->earlier, fixed = lesson->fixed;
    if (depth != LESSON_OPEN) {
        group.spare = group.count - 1;
        return search_endpoint(group, (Endpoint){depth, fixed.goal});
    }
    group.spare = lesson->noise < (group.count - 1) / 2 ? lesson->noise : (group.count - 1) / 2;
    if (earlier.depth != LESSON_OPEN && is_allowed(fixed.depth, earlier.depth) &&
        is_allowed(fixed.goal, earlier.goal))
        group = search_endpoint(group, earlier);
    return group.trees ? group : search_endpoint(group, fixed);
}

static void prove_group(Arena *arena, const Lesson *lesson, const int *depths, int depth,
                        ExampleProofs *proofs)
{
    const Sample *examples = lesson->examples.items;
    EndpointSearch search = {arena, lesson, .count = 0};
    for (int i = 0; i < lesson->examples.count; i++)
        if (depths[i] == depth)
            ARENA_PUSH(arena, search.examples, search.count, &examples[i]);
    if (search.count > 0)
        search = search_group(search, depth);
    for (int i = 0; search.trees && i < search.count; i++)
        proofs[search.examples[i] - examples] = (ExampleProofs){search.endpoint, search.trees[i]};
}

/* Searches each unproved example alone, until the rest are few enough to be outliers. */
static bool prove_others(Arena *arena, const Lesson *lesson, ExampleProofs *proofs,
                         const Host *host)
{
    int left = 0, failure_count = 0;
    for (int i = 0; i < lesson->examples.count; i++)
        left += !proofs[i].tree;
    bool all = left == lesson->examples.count, excusable = true;
    EndpointSearch *failures = NULL;
    for (int i = 0; i < lesson->examples.count && failure_count - lesson->noise < FAILURES_SHOWN;
         i++) {
        const Sample *example = &lesson->examples.items[i];
        if (proofs[i].tree || (left <= lesson->noise && !all && !example->recorded))
            continue;
        EndpointSearch alone = {arena, lesson, 1,
                                .examples = arena_copy(arena, &example, sizeof(Sample *))};
        alone = search_endpoint(alone, lesson->fixed);
        if (alone.trees)
            proofs[i] = (ExampleProofs){alone.endpoint, alone.trees[0]};
        else
            ARENA_PUSH(arena, failures, failure_count, alone);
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
    ExampleProofs *proofs = ARENA_ARRAY(arena, ExampleProofs, lesson->examples.count);
    int *depths = ARENA_ARRAY(arena, int, lesson->examples.count);
    for (int i = 0; i < lesson->examples.count; i++)
        depths[i] = known_depth(lesson, &lesson->examples.items[i]);
    for (int depth = LESSON_OPEN; depth <= LESSON_DEPTH_MAX; depth++)
        prove_group(arena, lesson, depths, depth, proofs);
    return prove_others(arena, lesson, proofs, host) ? proofs : NULL;
}

const ProofTree *endpoint_proof_tree(Arena *arena, const Lesson *lesson, Endpoint endpoint,
                                     const Word *state, uint64_t budget)
{
    Prover prover = {
        .program = lesson->program, .rules = rules_current(lesson->rules), .budget = budget};
    const ProofTree *tree =
        proof_tree_exists(&prover, lesson->goals, endpoint, state)
            ? proof_tree_build(arena, &prover, lesson->goals, endpoint, state, lesson->later_notes)
            : NULL;
    return prover.exhausted ? NULL : tree;
}
