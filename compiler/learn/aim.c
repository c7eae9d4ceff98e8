/* Iterative deepening over all the examples of one hinted depth at once, and over all that have no
 * hint. Only those that this leaves without a proof are searched alone. */
#include "compiler/learn/aim.h"

#include "compiler/interp/interpreter.h"
#include "compiler/learn/shape.h"

enum {
    FAILURES_SHOWN = 5, /* each may take a whole budget to find */
    FEW_IN = 10 /* a goal yields to a less bad one that more than one example in so many needs */
};

/* A search for the aim of some examples. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    int count;
    const Sample **examples;
    Aim fixed;
    int spare;       /* how many of them may miss the aim */
    Prover *provers; /* each example has its own budget */

    const Tree **trees; /* NULL until an aim is found */
    int misses;
    bool exhausted;
    Aim aim;       /* the one that was found, or else the last that was tried */
    Aim shapeless; /* the first that was reached by moves that fit no line; or of open depth */
} Quest;

static const Tree *shaped_tree(Quest *quest, Aim aim, int index)
{
    const Lesson *lesson = quest->lesson;
    const Sample *example = quest->examples[index];
    Prover *prover = &quest->provers[index];
    const Game *game = prover->rules->game;
    const Tree *tree = envision_tree(quest->arena, prover, lesson->goals, aim, example->state,
                                     lesson->later_notes);
    if (prover->exhausted)
        return NULL;
    tree = envision_follow(quest->arena, game, tree, aim.depth, example->solution);
    Draft draft;
    int64_t effort = AIM_EFFORT;
    if (shape_find(&draft, game, aim, (Group){1, &tree, &effort}, true))
        return tree;
    prover->exhausted = effort < 0;
    if (!prover->exhausted && quest->shapeless.depth == LESSON_OPEN)
        quest->shapeless = aim;
    return NULL;
}

/* Takes the aim if no more than `spare` examples miss it. Trees are made only once that may be. */
static void try_aim(Quest *quest, Aim aim, int spare)
{
    bool *reached = ARENA_ARRAY(quest->arena, bool, quest->count);
    const Tree **trees = ARENA_ARRAY(quest->arena, const Tree *, quest->count);
    int misses = 0;
    for (int i = 0; i < quest->count && misses <= spare; i++) {
        Prover *prover = &quest->provers[i];
        prover->rules = rules_current(quest->lesson->rules);
        reached[i] =
            envision_reaches(prover, quest->lesson->goals, aim, quest->examples[i]->state) &&
            !prover->exhausted;
        misses += !reached[i];
    }
    for (int i = 0; i < quest->count && misses <= spare; i++)
        if (reached[i] && !(trees[i] = shaped_tree(quest, aim, i)))
            misses++;
    if (misses <= spare || !quest->trees)
        quest->aim = aim;
    if (misses <= spare) {
        quest->trees = trees;
        quest->misses = misses;
    }
}

static bool is_allowed(int fixed, int value)
{
    return fixed == LESSON_OPEN || fixed == value;
}

static void try_depth(Quest *quest, int depth)
{
    for (int goal = 0; goal < quest->lesson->goal_count && !quest->exhausted; goal++) {
        int margin = quest->misses > quest->lesson->noise ? 0 : quest->count / FEW_IN;
        int spare = quest->trees ? quest->misses - margin - 1 : quest->spare;
        if (spare >= 0 && is_allowed(quest->fixed.goal, goal))
            try_aim(quest, (Aim){depth, goal}, spare);
        int exhausted = 0;
        for (int i = 0; i < quest->count; i++)
            exhausted += quest->provers[i].exhausted;
        quest->exhausted = exhausted > quest->spare;
    }
}

/* The quest has its examples, and how many are spare. */
static Quest pursue(Quest quest, Aim fixed)
{
    const Lesson *lesson = quest.lesson;
    bool open = fixed.depth == LESSON_OPEN;
    bool given = !open && lesson->fixed.depth != LESSON_OPEN;
    quest = (Quest){quest.arena,
                    lesson,
                    quest.count,
                    quest.examples,
                    fixed,
                    quest.spare,
                    ARENA_ARRAY(quest.arena, Prover, quest.count),
                    .shapeless.depth = LESSON_OPEN};
    for (int i = 0; i < quest.count; i++)
        quest.provers[i] = (Prover){.program = lesson->program,
                                    .budget = given ? LESSON_NODES_MAX : LESSON_NODES_TRIED};
    for (int depth = open ? 0 : fixed.depth;
         depth <= (open ? LESSON_DEPTH_TRIED : fixed.depth) && !quest.trees && !quest.exhausted;
         depth++)
        try_depth(&quest, depth);
    return quest;
}

static const char *plies(Arena *arena, int count)
{
    return arena_format(arena, "%d %s", count, count == 1 ? "ply" : "plies");
}

const char *aim_text(Arena *arena, const Lesson *lesson, Aim aim)
{
    return arena_format(arena, "%s after %s", lesson->goals[aim.goal].name,
                        plies(arena, aim.depth));
}

/* What a failed quest for one example found out, and what to try. */
static const char *describe_failure(const Quest *quest, const char **hint)
{
    Arena *arena = quest->arena;
    const Lesson *lesson = quest->lesson;
    bool open = quest->fixed.depth == LESSON_OPEN;
    if (quest->shapeless.depth != LESSON_OPEN) {
        *hint = "some of its moves lose sooner or worse than others; try a plainer example";
        return arena_format(arena, "reaches %s, but its forced moves fit no one line",
                            aim_text(arena, lesson, quest->shapeless));
    }
    if (quest->exhausted && !open) {
        *hint = "try a smaller --depth, or learn the end of the line first and --use that concept";
        return arena_format(arena, "needs more than %d nodes for a search of %s", LESSON_NODES_MAX,
                            plies(arena, quest->fixed.depth));
    }
    *hint = "check the position and the side to move, give a greater --depth, or add a goal with "
            "--use";
    int goal = quest->fixed.goal;
    return arena_format(
        arena, "%s%s %s %s%s", goal == LESSON_OPEN ? "reaches no goal" : "does not reach ",
        goal == LESSON_OPEN ? "" : lesson->goals[goal].name, open ? "within" : "after exactly",
        plies(arena, quest->aim.depth - quest->exhausted),
        quest->exhausted ? " (the search stopped there, at its budget)" : "");
}

static void report_example(const Quest *quest, const Host *host)
{
    const char *hint, *failure = describe_failure(quest, &hint);
    if (!quest->exhausted && (quest->fixed.depth >= 0 || quest->fixed.goal >= 0)) {
        Quest free = pursue(*quest, (Aim){LESSON_OPEN, LESSON_OPEN});
        if (free.trees)
            hint = arena_format(quest->arena, "it does reach %s; see --depth and --goal",
                                aim_text(quest->arena, quest->lesson, free.aim));
    }
    host_report(host, (Diagnostic){.path = quest->examples[0]->origin, .hint = hint},
                "the example \"%s\" %s", quest->examples[0]->text, failure);
}

/* Where a concept with lines of several depths is being extended, that of an example's line. */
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

static int hinted_depth(const Lesson *lesson, const Sample *example)
{
    if (lesson->fixed.depth != LESSON_OPEN)
        return LESSON_OPEN;
    return example->solution.count > 0 ? example->solution.count : earlier_depth(lesson, example);
}

static Quest pursue_group(Quest group, int depth)
{
    const Lesson *lesson = group.lesson;
    Aim earlier = lesson->earlier, fixed = lesson->fixed;
    if (depth != LESSON_OPEN) {
        group.spare = group.count - 1;
        return pursue(group, (Aim){depth, fixed.goal});
    }
    group.spare = lesson->noise < (group.count - 1) / 2 ? lesson->noise : (group.count - 1) / 2;
    if (earlier.depth != LESSON_OPEN && is_allowed(fixed.depth, earlier.depth) &&
        is_allowed(fixed.goal, earlier.goal))
        group = pursue(group, earlier);
    return group.trees ? group : pursue(group, fixed);
}

static void ground_group(Arena *arena, const Lesson *lesson, const int *depths, int depth,
                         Grounds *grounds)
{
    const Sample *examples = lesson->examples.items;
    Quest quest = {arena, lesson, .count = 0};
    for (int i = 0; i < lesson->examples.count; i++)
        if (depths[i] == depth)
            ARENA_PUSH(arena, quest.examples, quest.count, &examples[i]);
    if (quest.count > 0)
        quest = pursue_group(quest, depth);
    for (int i = 0; quest.trees && i < quest.count; i++)
        grounds[quest.examples[i] - examples] = (Grounds){quest.aim, quest.trees[i]};
}

/* Searches alone for as many of the examples without a proof as the noise cannot account for. */
static bool ground_others(Arena *arena, const Lesson *lesson, Grounds *grounds, const Host *host)
{
    int left = 0, failure_count = 0;
    for (int i = 0; i < lesson->examples.count; i++)
        left += !grounds[i].tree;
    bool all = left == lesson->examples.count, excusable = true;
    Quest *failures = NULL;
    for (int i = 0; i < lesson->examples.count && failure_count - lesson->noise < FAILURES_SHOWN;
         i++) {
        const Sample *example = &lesson->examples.items[i];
        if (grounds[i].tree || (left <= lesson->noise && !all && !example->recorded))
            continue;
        Quest alone = {arena, lesson, 1, .examples = arena_copy(arena, &example, sizeof(Sample *))};
        alone = pursue(alone, lesson->fixed);
        if (alone.trees)
            grounds[i] = (Grounds){alone.aim, alone.trees[0]};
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

const Grounds *aim_find(Arena *arena, const Lesson *lesson, const Host *host)
{
    Grounds *grounds = ARENA_ARRAY(arena, Grounds, lesson->examples.count);
    int *depths = ARENA_ARRAY(arena, int, lesson->examples.count);
    for (int i = 0; i < lesson->examples.count; i++)
        depths[i] = hinted_depth(lesson, &lesson->examples.items[i]);
    for (int depth = LESSON_OPEN; depth <= LESSON_DEPTH_MAX; depth++)
        ground_group(arena, lesson, depths, depth, grounds);
    return ground_others(arena, lesson, grounds, host) ? grounds : NULL;
}

const Tree *aim_tree(Arena *arena, const Lesson *lesson, Aim aim, const Word *state,
                     uint64_t budget)
{
    Prover prover = {
        .program = lesson->program, .rules = rules_current(lesson->rules), .budget = budget};
    const Tree *tree =
        envision_reaches(&prover, lesson->goals, aim, state)
            ? envision_tree(arena, &prover, lesson->goals, aim, state, lesson->later_notes)
            : NULL;
    return prover.exhausted ? NULL : tree;
}
