/* Finds the aim, sorts the examples into groups that have a shape in common, and generalizes each
 * group into a line. If a line covers a near miss, it starts again with the notes of every ply. */
#include "compiler/learn/learn.h"

#include "compiler/learn/aim.h"
#include "compiler/learn/generalize.h"
#include "compiler/learn/shape.h"
#include "compiler/prove/interpreter.h"

/* A line that is still taking in examples. */
typedef struct {
    LearnedLine line;
    const Tree **trees; /* beside the line's examples */
    bool loose;         /* its examples have plies for which no one action will do */
} Cluster;

typedef struct {
    Arena *arena;
    const Game *game;
    Aim aim;
    int example_count;
    int count;
    Cluster *clusters;
} Sorting;

/* Adds an example to a cluster, if some shape covers it and all that are there. */
static bool join(const Sorting *sorting, Cluster *cluster, const Sample *example, const Tree *tree)
{
    LearnedLine *line = &cluster->line;
    cluster->trees[line->example_count] = tree;
    int64_t effort = AIM_EFFORT;
    Group group = {line->example_count + 1, cluster->trees, &effort};
    Draft draft;
    if (!shape_find(&draft, sorting->game, sorting->aim, group, cluster->loose))
        return false;
    *line->draft = draft;
    line->examples[line->example_count++] = example;
    return true;
}

static bool needs_loose_shape(const Sorting *sorting, const Tree *tree)
{
    Draft draft;
    int64_t effort = AIM_EFFORT;
    return !shape_find(&draft, sorting->game, sorting->aim, (Group){1, &tree, &effort}, false);
}

/* The example goes to the first line that can take it, or else starts one. */
static void sort_example(Sorting *sorting, const Sample *example, const Tree *tree)
{
    bool loose = needs_loose_shape(sorting, tree);
    for (int i = 0; i < sorting->count; i++)
        if (sorting->clusters[i].loose == loose &&
            join(sorting, &sorting->clusters[i], example, tree))
            return;
    Arena *arena = sorting->arena;
    Cluster cluster = {.line.draft = ARENA_NEW(arena, Draft),
                       .line.examples = ARENA_ARRAY(arena, const Sample *, sorting->example_count),
                       .trees = ARENA_ARRAY(arena, const Tree *, sorting->example_count),
                       .loose = loose};
    join(sorting, &cluster, example, tree); /* aim_find() saw that it has a shape by itself */
    ARENA_PUSH(arena, sorting->clusters, sorting->count, cluster);
}

static bool generalize_cluster(const Game *game, const Cluster *cluster, FILE *errors)
{
    int64_t effort = AIM_EFFORT;
    Group group = {cluster->line.example_count, cluster->trees, &effort};
    shape_add_later_notes(cluster->line.draft, game, group);
    if (generalize_draft(cluster->line.draft, group))
        return true;
    fprintf(errors, "wyl: error: the examples have too many proofs to compare\n"
                    "hint: use examples with fewer ways to win, or learn the end of the line first "
                    "and --use that concept\n");
    return false;
}

static Learned *learn_lines(Arena *arena, const Lesson *lesson, FILE *errors)
{
    Learned *learned = ARENA_NEW(arena, Learned);
    const Tree **trees = aim_find(arena, lesson, &learned->aim, errors);
    if (!trees)
        return NULL;

    Sorting sorting = {arena, &lesson->program->domain->game, learned->aim,
                       .example_count = lesson->examples.count};
    for (int i = 0; i < lesson->examples.count; i++)
        sort_example(&sorting, &lesson->examples.items[i], trees[i]);

    for (int i = 0; i < sorting.count; i++) {
        if (!generalize_cluster(sorting.game, &sorting.clusters[i], errors))
            return NULL;
        ARENA_PUSH(arena, learned->lines, learned->line_count, sorting.clusters[i].line);
    }
    return learned;
}

static bool lines_cover(const Lesson *lesson, const Learned *learned, const Word *state)
{
    Prover prover = {.program = lesson->program,
                     .rules = rules_current(lesson->rules),
                     .budget = LESSON_NODES_MAX};
    if (!envision_reaches(&prover, lesson->goals, learned->aim, state))
        return false;
    Arena arena = {0};
    const Tree *tree = envision_tree(&arena, &prover, lesson->goals, learned->aim, state, false);
    int64_t effort = AIM_EFFORT;
    bool covered = false;
    for (int i = 0; i < learned->line_count && !covered && !prover.exhausted; i++)
        covered = draft_covers(learned->lines[i].draft, (Group){1, &tree, &effort});
    arena_free(&arena);
    return covered;
}

const Learned *learn_concept(Arena *arena, const Lesson *lesson, FILE *errors)
{
    Learned *learned = learn_lines(arena, lesson, errors);
    if (!learned || lesson->program->domain->game.note_count == 0)
        return learned;
    for (int i = 0; i < lesson->near_misses.count; i++) {
        const Sample *near_miss = &lesson->near_misses.items[i];
        if (!lines_cover(lesson, learned, near_miss->state))
            continue;
        Lesson richer = *lesson;
        richer.later_notes = true;
        richer.fixed = learned->aim;
        learned = learn_lines(arena, &richer, errors);
        if (learned)
            learned->noted_for = near_miss;
        break;
    }
    return learned;
}

static bool replay_samples(const Program *program, const Rules *rules, const Concept *concept,
                           const Samples *samples, Verdict wanted, FILE *errors)
{
    bool agreed = true;
    for (int i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        Verdict verdict =
            interpreter_test(program, rules, concept, sample->state, INTERPRETER_BUDGET);
        if (verdict == wanted)
            continue;
        static const char *const verbs[] = {[VERDICT_FALSE] = "does not cover",
                                            [VERDICT_TRUE] = "covers",
                                            [VERDICT_UNKNOWN] = "runs out of nodes on"};
        fprintf(errors, "%s: error: the learned concept %s the %s \"%s\"\n", sample->origin,
                verbs[verdict], wanted == VERDICT_TRUE ? "example" : "near miss", sample->text);
        agreed = false;
    }
    return agreed;
}

bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, FILE *errors)
{
    bool covers = replay_samples(program, rules, concept, &lesson->examples, VERDICT_TRUE, errors);
    bool excludes =
        replay_samples(program, rules, concept, &lesson->near_misses, VERDICT_FALSE, errors);
    if (!excludes)
        fprintf(errors,
                "hint: the concept already asks all that its examples have in common; leave "
                "out those most like the near miss\n");
    return covers && excludes;
}
