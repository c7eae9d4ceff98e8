/* Iterative deepening over all the examples at once. Only when that fails is each searched alone,
 * to tell the user what it does reach. */
#include "compiler/learn/aim.h"

#include "compiler/learn/shape.h"

enum { FAILURES_SHOWN = 5 }; /* each may take a whole budget to find */

/* A search for the aim of some examples. */
typedef struct {
    Arena *arena;
    const Lesson *lesson;
    const Sample *examples;
    int count;
    Aim fixed;
    Prover *provers; /* each example has its own budget */
    const Tree **trees;

    bool found, exhausted;
    Aim aim;       /* the one that was found, or else the last that was tried */
    Aim shapeless; /* the first that was reached by moves that fit no line; or of open depth */
} Quest;

static bool all_reach(Quest *quest)
{
    for (int i = 0; i < quest->count; i++) {
        Prover *prover = &quest->provers[i];
        prover->rules = rules_current(quest->lesson->rules);
        bool reached =
            envision_reaches(prover, quest->lesson->goals, quest->aim, quest->examples[i].state);
        quest->exhausted = prover->exhausted;
        if (!reached || quest->exhausted)
            return false;
    }
    return true;
}

static bool has_shape(Quest *quest, int example)
{
    Prover *prover = &quest->provers[example];
    quest->trees[example] =
        envision_tree(quest->arena, prover, quest->lesson->goals, quest->aim,
                      quest->examples[example].state, quest->lesson->later_notes);
    Draft draft;
    int64_t effort = AIM_EFFORT;
    Group alone = {1, &quest->trees[example], &effort};
    bool shaped =
        !prover->exhausted && shape_find(&draft, prover->rules->game, quest->aim, alone, true);
    quest->exhausted = prover->exhausted || effort < 0;
    if (!shaped && !quest->exhausted && quest->shapeless.depth == LESSON_OPEN)
        quest->shapeless = quest->aim;
    return shaped;
}

static bool is_allowed(int fixed, int value)
{
    return fixed == LESSON_OPEN || fixed == value;
}

/* True if the quest is over, for better or worse. */
static bool try_aim(Quest *quest, Aim aim)
{
    if (!is_allowed(quest->fixed.depth, aim.depth) || !is_allowed(quest->fixed.goal, aim.goal))
        return false;
    quest->aim = aim;
    quest->found = all_reach(quest);
    for (int i = 0; i < quest->count && quest->found; i++)
        quest->found = has_shape(quest, i);
    return quest->found || quest->exhausted;
}

static Quest pursue(Arena *arena, const Lesson *lesson, const Sample *examples, int count,
                    Aim fixed)
{
    Quest quest = {arena, lesson, examples, count, fixed, .shapeless.depth = LESSON_OPEN};
    bool open = fixed.depth == LESSON_OPEN;
    quest.trees = ARENA_ARRAY(arena, const Tree *, count);
    quest.provers = ARENA_ARRAY(arena, Prover, count);
    for (int i = 0; i < count; i++)
        quest.provers[i] = (Prover){.program = lesson->program,
                                    .budget = open ? LESSON_NODES_TRIED : LESSON_NODES_MAX};
    for (int depth = 0; depth <= (open ? LESSON_DEPTH_TRIED : fixed.depth); depth++)
        for (int goal = 0; goal < lesson->goal_count; goal++)
            if (try_aim(&quest, (Aim){depth, goal}))
                return quest;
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

static void report_example(const Quest *quest, FILE *errors)
{
    const char *hint, *failure = describe_failure(quest, &hint);
    if (!quest->exhausted && (quest->fixed.depth >= 0 || quest->fixed.goal >= 0)) {
        Aim open = {LESSON_OPEN, LESSON_OPEN};
        Quest free = pursue(quest->arena, quest->lesson, quest->examples, 1, open);
        if (free.found)
            hint = arena_format(quest->arena, "it does reach %s; see --depth and --goal",
                                aim_text(quest->arena, quest->lesson, free.aim));
    }
    fprintf(errors, "%s: error: the example \"%s\" %s\nhint: %s\n", quest->examples->origin,
            quest->examples->text, failure, hint);
}

static void report_disagreement(const Quest *whole, const Aim *aims, FILE *errors)
{
    fprintf(errors, "wyl: error: the examples have no common line: ");
    if (whole->fixed.depth == LESSON_OPEN)
        fprintf(errors, "within %s, ", plies(whole->arena, whole->aim.depth - whole->exhausted));
    fprintf(errors, "there is no one goal and depth that they all reach\n");
    for (int i = 0; i < whole->count; i++)
        fprintf(errors, "%s: note: \"%s\" reaches %s\n", whole->examples[i].origin,
                whole->examples[i].text, aim_text(whole->arena, whole->lesson, aims[i]));
    fprintf(errors, "hint: leave out the odd ones, or learn each kind as a concept of its own\n");
}

static void report(const Quest *whole, FILE *errors)
{
    Aim *aims = ARENA_ARRAY(whole->arena, Aim, whole->count);
    int failures = 0;
    for (int i = 0; i < whole->count; i++) {
        if (failures == FAILURES_SHOWN) {
            fprintf(errors, "wyl: note: %d more were not tried\n", whole->count - i);
            break;
        }
        Quest alone = whole->count == 1 ? *whole
                                        : pursue(whole->arena, whole->lesson, &whole->examples[i],
                                                 1, whole->fixed);
        aims[i] = alone.aim;
        failures += !alone.found;
        if (!alone.found)
            report_example(&alone, errors);
    }
    if (failures == 0)
        report_disagreement(whole, aims, errors);
}

const Tree **aim_find(Arena *arena, const Lesson *lesson, Aim *aim, FILE *errors)
{
    const Samples *examples = &lesson->examples;
    Aim earlier = lesson->earlier, fixed = lesson->fixed;
    Quest quest = {0};
    if (earlier.depth != LESSON_OPEN && is_allowed(fixed.depth, earlier.depth) &&
        is_allowed(fixed.goal, earlier.goal))
        quest = pursue(arena, lesson, examples->items, examples->count, earlier);
    if (!quest.found)
        quest = pursue(arena, lesson, examples->items, examples->count, fixed);
    if (!quest.found)
        report(&quest, errors);
    *aim = quest.aim;
    return quest.found ? quest.trees : NULL;
}
