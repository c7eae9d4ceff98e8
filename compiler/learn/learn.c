/* Finds the endpoints, clusters the examples by shape, and generalizes each cluster into a line. If
 * a line covers a near miss, it tries again with the notes of every ply. If that is not enough, or
 * if there is a background, the second stage takes over. */
#include "compiler/learn/learn.h"

#include "compiler/interp/interpreter.h"
#include "compiler/learn/aim.h"
#include "compiler/learn/generalize.h"
#include "compiler/learn/refine.h"
#include "compiler/learn/shape.h"
#include "runtime/protected_call.h"
#include "runtime/text.h"

/* A line, and the examples that have been assigned to it so far. */
typedef struct {
    LearnedLine line;
    const Tree **trees; /* one for each of the line's examples */
    bool loose;         /* at some ply, its examples have no action in common */
} Cluster;

typedef struct {
    Arena *arena;
    const Game *game;
    int example_count;
    int count;
    Cluster *clusters;
} Clustering;

/* Adds an example to a cluster, if one shape covers it and all the cluster's examples. */
static bool join(const Clustering *clustering, Cluster *cluster, const Sample *example,
                 const Tree *tree)
{
    LearnedLine *line = &cluster->line;
    cluster->trees[line->example_count] = tree;
    int64_t branches_left = BRANCH_BUDGET;
    ExampleGroup group = {line->example_count + 1, cluster->trees, &branches_left};
    Draft draft;
    if (!shape_find(&draft, clustering->game, line->aim, group, cluster->loose))
        return false;
    *line->draft = draft;
    line->examples[line->example_count++] = example;
    return true;
}

static bool needs_loose_shape(const Clustering *clustering, ExampleProofs proofs)
{
    Draft draft;
    int64_t branches_left = BRANCH_BUDGET;
    return !shape_find(&draft, clustering->game, proofs.aim,
                       (ExampleGroup){1, &proofs.tree, &branches_left}, false);
}

/* The example goes to the first line that can take it, or else starts one. */
static void assign_example(Clustering *clustering, const Sample *example, ExampleProofs proofs)
{
    task_stop_if_cancelled();
    const Tree *tree = proofs.tree;
    bool loose = needs_loose_shape(clustering, proofs);
    for (int i = 0; i < clustering->count; i++)
        if (clustering->clusters[i].loose == loose &&
            aim_equal(clustering->clusters[i].line.aim, proofs.aim) &&
            join(clustering, &clustering->clusters[i], example, tree))
            return;
    Arena *arena = clustering->arena;
    Cluster cluster = {.line.aim = proofs.aim,
                       .line.draft = ARENA_NEW(arena, Draft),
                       .line.examples =
                           ARENA_ARRAY(arena, const Sample *, clustering->example_count),
                       .trees = ARENA_ARRAY(arena, const Tree *, clustering->example_count),
                       .loose = loose};
    join(clustering, &cluster, example, tree); /* aim_find() saw that it has a shape by itself */
    ARENA_PUSH(arena, clustering->clusters, clustering->count, cluster);
}

static bool generalize_cluster(const Game *game, const Cluster *cluster, const Host *host)
{
    int64_t branches_left = BRANCH_BUDGET;
    ExampleGroup group = {cluster->line.example_count, cluster->trees, &branches_left};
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

static Learned *learn_lines(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                            const Host *host)
{
    Learned *learned = ARENA_NEW(arena, Learned);
    Clustering clustering = {arena, &lesson->program->domain->game,
                             .example_count = lesson->examples.count};
    for (int i = 0; i < lesson->examples.count; i++)
        if (proofs[i].tree)
            assign_example(&clustering, &lesson->examples.items[i], proofs[i]);
        else
            learn_set_aside(arena, learned, &lesson->examples.items[i], ASIDE_UNPROVED);

    for (int i = 0; i < clustering.count; i++) {
        if (!generalize_cluster(clustering.game, &clustering.clusters[i], host))
            return NULL;
        ARENA_PUSH(arena, learned->lines, learned->line_count, clustering.clusters[i].line);
    }
    return learned;
}

static bool line_covers(const Lesson *lesson, const LearnedLine *line, const Word *state)
{
    Arena arena = {0};
    const Tree *tree = aim_tree(&arena, lesson, line->aim, state, LESSON_NODES_MAX);
    int64_t branches_left = BRANCH_BUDGET;
    bool covered = tree && draft_covers(line->draft, (ExampleGroup){1, &tree, &branches_left});
    arena_free(&arena);
    task_stop_if_cancelled();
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
static Learned *learn_noted_lines(Arena *arena, Lesson lesson, const ExampleProofs *proofs,
                                  const Host *host)
{
    lesson.later_notes = true;
    ExampleProofs *noted = ARENA_ARRAY(arena, ExampleProofs, lesson.examples.count);
    for (int i = 0; i < lesson.examples.count; i++) {
        const Sample *example = &lesson.examples.items[i];
        Aim aim = proofs[i].aim;
        const Tree *tree =
            proofs[i].tree ? aim_tree(arena, &lesson, aim, example->state, LESSON_NODES_MAX) : NULL;
        if (proofs[i].tree && !tree)
            return NULL;
        const Game *game = &lesson.program->domain->game;
        noted[i] = (ExampleProofs){
            aim, tree ? envision_follow(arena, game, tree, aim.depth, example->solution) : NULL};
    }
    Learned *learned = learn_lines(arena, &lesson, noted, host);
    return learned && !covered_near_miss(&lesson, learned) ? learned : NULL;
}

static Learned *refine_lines(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                             const Host *host)
{
    Learned *learned = refine_concept(arena, lesson, proofs, host);
    if (learned && !learn_is_within_noise(lesson, learned))
        learned->aside_count = 0; /* learn_replay() will report them */
    return learned;
}

const Learned *learn_concept(Arena *arena, const Lesson *lesson, const Host *host)
{
    const ExampleProofs *proofs = aim_find(arena, lesson, host);
    if (!proofs)
        return NULL;
    if (lesson->background.count > 0)
        return refine_lines(arena, lesson, proofs, host);
    Learned *learned = learn_lines(arena, lesson, proofs, host);
    const Sample *near_miss = learned ? covered_near_miss(lesson, learned) : NULL;
    if (!near_miss)
        return learned;
    bool has_notes = lesson->program->domain->game.note_count > 0;
    learned = has_notes ? learn_noted_lines(arena, *lesson, proofs, host) : NULL;
    if (!learned)
        return refine_lines(arena, lesson, proofs, host);
    learned->noted_for = near_miss;
    return learned;
}

const char *learn_rule_text(Arena *arena, const Lesson *lesson, const Learned *learned)
{
    Text text = {.arena = arena};
    FILE *out = text_stream(&text);
    learn_print_rule(out, lesson, learned);
    fclose(out);
    return text_string(&text);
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
