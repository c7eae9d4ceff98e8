/* Finds the aim, sorts the examples into groups that have a shape in common, and generalizes each
 * group into a line. If a line covers a near miss, it starts again with the notes of every ply. If
 * that is not enough, or if there is a background, the lines are refined. */
#include "compiler/learn/learn.h"

#include "compiler/interp/interpreter.h"
#include "compiler/learn/aim.h"
#include "compiler/learn/generalize.h"
#include "compiler/learn/refine.h"
#include "compiler/learn/shape.h"

/* A line that is still taking in examples. */
typedef struct {
    LearnedLine line;
    const Tree **trees; /* beside the line's examples */
    bool loose;         /* its examples have plies for which no one action will do */
} Cluster;

typedef struct {
    Arena *arena;
    const Game *game;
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
    if (!shape_find(&draft, sorting->game, line->aim, group, cluster->loose))
        return false;
    *line->draft = draft;
    line->examples[line->example_count++] = example;
    return true;
}

static bool needs_loose_shape(const Sorting *sorting, Grounds grounds)
{
    Draft draft;
    int64_t effort = AIM_EFFORT;
    return !shape_find(&draft, sorting->game, grounds.aim, (Group){1, &grounds.tree, &effort},
                       false);
}

/* The example goes to the first line that can take it, or else starts one. */
static void sort_example(Sorting *sorting, const Sample *example, Grounds grounds)
{
    const Tree *tree = grounds.tree;
    bool loose = needs_loose_shape(sorting, grounds);
    for (int i = 0; i < sorting->count; i++)
        if (sorting->clusters[i].loose == loose &&
            aim_equal(sorting->clusters[i].line.aim, grounds.aim) &&
            join(sorting, &sorting->clusters[i], example, tree))
            return;
    Arena *arena = sorting->arena;
    Cluster cluster = {.line.aim = grounds.aim,
                       .line.draft = ARENA_NEW(arena, Draft),
                       .line.examples = ARENA_ARRAY(arena, const Sample *, sorting->example_count),
                       .trees = ARENA_ARRAY(arena, const Tree *, sorting->example_count),
                       .loose = loose};
    join(sorting, &cluster, example, tree); /* aim_find() saw that it has a shape by itself */
    ARENA_PUSH(arena, sorting->clusters, sorting->count, cluster);
}

static bool generalize_cluster(const Game *game, const Cluster *cluster, const Host *host)
{
    int64_t effort = AIM_EFFORT;
    Group group = {cluster->line.example_count, cluster->trees, &effort};
    shape_add_later_notes(cluster->line.draft, game, group);
    if (generalize_draft(cluster->line.draft, group))
        return true;
    const char *hint = "use examples with fewer ways to win, or learn the end of the line first "
                       "and --use that concept";
    return host_report(host, (Diagnostic){.hint = hint},
                       "the examples have too many proofs to compare");
}

void learn_set_aside(Arena *arena, Learned *learned, const Sample *sample, Reason reason)
{
    ARENA_PUSH(arena, learned->asides, learned->aside_count, ((Aside){sample, reason}));
}

bool learn_is_within_noise(const Lesson *lesson, const Learned *learned)
{
    for (int i = 0; i < learned->aside_count; i++)
        if (learned->asides[i].sample->recorded)
            return false;
    return learned->aside_count <= lesson->noise;
}

static Learned *learn_lines(Arena *arena, const Lesson *lesson, const Grounds *grounds,
                            const Host *host)
{
    Learned *learned = ARENA_NEW(arena, Learned);
    Sorting sorting = {arena, &lesson->program->domain->game,
                       .example_count = lesson->examples.count};
    for (int i = 0; i < lesson->examples.count; i++)
        if (grounds[i].tree)
            sort_example(&sorting, &lesson->examples.items[i], grounds[i]);
        else
            learn_set_aside(arena, learned, &lesson->examples.items[i], ASIDE_UNPROVED);

    for (int i = 0; i < sorting.count; i++) {
        if (!generalize_cluster(sorting.game, &sorting.clusters[i], host))
            return NULL;
        ARENA_PUSH(arena, learned->lines, learned->line_count, sorting.clusters[i].line);
    }
    return learned;
}

static bool line_covers(const Lesson *lesson, const LearnedLine *line, const Word *state)
{
    Arena arena = {0};
    const Tree *tree = aim_tree(&arena, lesson, line->aim, state, LESSON_NODES_MAX);
    int64_t effort = AIM_EFFORT;
    bool covered = tree && draft_covers(line->draft, (Group){1, &tree, &effort});
    arena_free(&arena);
    return covered;
}

static const Sample *covered_near_miss(const Lesson *lesson, const Learned *learned)
{
    for (int i = 0; i < lesson->near_misses.count; i++)
        for (int k = 0; k < learned->line_count; k++)
            if (line_covers(lesson, &learned->lines[k], lesson->near_misses.items[i].state))
                return &lesson->near_misses.items[i];
    return NULL;
}

/* The lines with the notes of every ply, if those exclude every near miss. */
static Learned *learn_noted_lines(Arena *arena, Lesson lesson, const Grounds *grounds,
                                  const Host *host)
{
    lesson.later_notes = true;
    Grounds *noted = ARENA_ARRAY(arena, Grounds, lesson.examples.count);
    for (int i = 0; i < lesson.examples.count; i++) {
        const Sample *example = &lesson.examples.items[i];
        Aim aim = grounds[i].aim;
        const Tree *tree = grounds[i].tree
                               ? aim_tree(arena, &lesson, aim, example->state, LESSON_NODES_MAX)
                               : NULL;
        if (grounds[i].tree && !tree)
            return NULL;
        const Game *game = &lesson.program->domain->game;
        noted[i] = (Grounds){
            aim, tree ? envision_follow(arena, game, tree, aim.depth, example->solution) : NULL};
    }
    Learned *learned = learn_lines(arena, &lesson, noted, host);
    return learned && !covered_near_miss(&lesson, learned) ? learned : NULL;
}

static Learned *refine_lines(Arena *arena, const Lesson *lesson, const Grounds *grounds,
                             const Host *host)
{
    Learned *learned = refine_concept(arena, lesson, grounds, host);
    if (learned && !learn_is_within_noise(lesson, learned))
        learned->aside_count = 0; /* the replay will name them */
    return learned;
}

const Learned *learn_concept(Arena *arena, const Lesson *lesson, const Host *host)
{
    const Grounds *grounds = aim_find(arena, lesson, host);
    if (!grounds)
        return NULL;
    if (lesson->background.count > 0)
        return refine_lines(arena, lesson, grounds, host);
    Learned *learned = learn_lines(arena, lesson, grounds, host);
    const Sample *near_miss = learned ? covered_near_miss(lesson, learned) : NULL;
    if (!near_miss)
        return learned;
    bool has_notes = lesson->program->domain->game.note_count > 0;
    learned = has_notes ? learn_noted_lines(arena, *lesson, grounds, host) : NULL;
    if (!learned)
        return refine_lines(arena, lesson, grounds, host);
    learned->noted_for = near_miss;
    return learned;
}

static Samples samples_kept(Arena *arena, Samples samples, const Learned *learned)
{
    Samples kept = {0};
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        bool aside = false;
        for (int i = 0; i < learned->aside_count; i++)
            aside |= learned->asides[i].sample == sample;
        if (!aside)
            ARENA_PUSH(arena, kept.items, kept.count, *sample);
    }
    return kept;
}

Lesson learn_kept(Arena *arena, const Lesson *lesson, const Learned *learned)
{
    Lesson kept = *lesson;
    kept.examples = samples_kept(arena, lesson->examples, learned);
    kept.near_misses = samples_kept(arena, lesson->near_misses, learned);
    return kept;
}

static bool replay_samples(const Program *program, const Rules *rules, const Concept *concept,
                           const Samples *samples, Verdict wanted, const Host *host)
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
        host_report(host, (Diagnostic){.path = sample->origin},
                    "the learned concept %s the %s \"%s\"", verbs[verdict],
                    wanted == VERDICT_TRUE ? "example" : "near miss", sample->text);
        agreed = false;
    }
    return agreed;
}

bool learn_replay(const Lesson *lesson, const Program *program, const Rules *rules,
                  const Concept *concept, const Host *host)
{
    bool covers = replay_samples(program, rules, concept, &lesson->examples, VERDICT_TRUE, host);
    bool excludes =
        replay_samples(program, rules, concept, &lesson->near_misses, VERDICT_FALSE, host);
    if (!covers || !excludes)
        report_hint(host, "nothing among the game's facts tells the examples from the near misses; "
                          "check their labels, or let --noise set some aside");
    return covers && excludes;
}
