/* Finds the endpoints, clusters the examples by shape, and generalizes each cluster into a line. If
 * a line covers a near miss, it tries again with the notes of every ply. If that is not enough, or
 * if there is a background, the second stage takes over. */
#include "compiler/learn/learn.h"

#include "compiler/learn/recursion.h"

enum { OTHERS_ENOUGH_BESIDE_FACTS = 50 };

/* A line, and the examples that have been assigned to it so far. */
typedef struct {
    LearnedLine line;
    const ProofTree **trees; /* one for each of the line's examples */
    bool loose;              /* at some ply, its examples have no action in common */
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
                 const ProofTree *tree)
{
    LearnedLine *line = &cluster->line;
    cluster->trees[line->example_count] = tree;
    ExampleGroup group = EXAMPLE_GROUP(line->example_count + 1, cluster->trees);
    LinePattern pattern;
    if (!shape_find(&pattern, clustering->game, line->endpoint, group, cluster->loose))
        return false;
    *line->pattern = pattern;
    line->examples[line->example_count++] = example;
    return true;
}

/* The example goes to the first line that can take it, or else starts one. */
static void assign_example(Clustering *clustering, const Sample *example, ExampleProofs proofs)
{
    task_stop_if_cancelled();
    const ProofTree *tree = proofs.tree;
    LinePattern alone;
    bool loose =
        !shape_find(&alone, clustering->game, proofs.endpoint, EXAMPLE_GROUP(1, &tree), false);
    for (int i = 0; i < clustering->count; i++)
        if (clustering->clusters[i].loose == loose &&
            endpoint_equal(clustering->clusters[i].line.endpoint, proofs.endpoint) &&
            join(clustering, &clustering->clusters[i], example, tree))
            return;
    Arena *arena = clustering->arena;
    Cluster cluster = {.line.endpoint = proofs.endpoint,
                       .line.pattern = ARENA_NEW(arena, LinePattern),
                       .line.examples =
                           ARENA_ARRAY(arena, const Sample *, clustering->example_count),
                       .trees = ARENA_ARRAY(arena, const ProofTree *, clustering->example_count),
                       .loose = loose};
    join(clustering, &cluster, example,
         tree); /* endpoint_find() saw that it has a shape by itself */
    ARENA_PUSH(arena, clustering->clusters, clustering->count, cluster);
}

static bool generalize_cluster(const Lesson *lesson, const Cluster *cluster, const Host *host)
{
    const Game *game = &lesson->program->domain->game;
    ExampleGroup group = EXAMPLE_GROUP(cluster->line.example_count, cluster->trees);
    shape_add_later_notes(cluster->line.pattern, game, group);
    if (generalize_pattern(lesson, cluster->line.pattern, group))
        return true;
    const char *hint = "use examples with fewer ways to win, or learn the end of the line first "
                       "and --use that concept";
    return host_report(host, (Diagnostic){.hint = hint},
                       "the examples have too many proofs to compare");
}

void learn_add_outlier(Arena *arena, Learned *learned, const Sample *sample, OutlierKind reason)
{
    ARENA_PUSH(arena, learned->outliers, learned->outlier_count, ((Outlier){sample, reason}));
}

bool learn_is_within_noise(const Lesson *lesson, const Learned *learned)
{
    for (int i = 0; i < learned->outlier_count; i++)
        if (learned->outliers[i].sample->recorded)
            return false;
    return learned->outlier_count <= lesson->noise;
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
            learn_add_outlier(arena, learned, &lesson->examples.items[i], OUTLIER_UNPROVED);

    for (int i = 0; i < clustering.count; i++) {
        if (!generalize_cluster(lesson, &clustering.clusters[i], host))
            return NULL;
        ARENA_PUSH(arena, learned->lines, learned->line_count, clustering.clusters[i].line);
    }
    return learned;
}

static bool line_covers(const Lesson *lesson, const LearnedLine *line, const Word *state)
{
    Arena arena = {0};
    const ProofTree *tree =
        endpoint_proof_tree(&arena, lesson, line->endpoint, state, LESSON_NODES_MAX);
    bool covered = tree && line_pattern_covers(line->pattern, EXAMPLE_GROUP(1, &tree));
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
        Endpoint endpoint = proofs[i].endpoint;
        const ProofTree *tree =
            proofs[i].tree
                ? endpoint_proof_tree(arena, &lesson, endpoint, example->state, LESSON_NODES_MAX)
                : NULL;
        if (proofs[i].tree && !tree)
            return NULL;
        const Game *game = &lesson.program->domain->game;
        noted[i] = (ExampleProofs){
            endpoint,
            tree ? proof_tree_follow(arena, game, tree, endpoint.depth, example->solution) : NULL};
    }
    Learned *learned = learn_lines(arena, &lesson, noted, host);
    return learned && !covered_near_miss(&lesson, learned) ? learned : NULL;
}

/* Among so many invented conditions, some would exclude a few positions by chance. So where those
 * are few, and above all if the game has facts of its own, they are a last resort. */
static Learned *refine_lines(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                             const Host *host)
{
    int enough =
        lesson->program->domain->term_count > 0 ? OTHERS_ENOUGH_BESIDE_FACTS : OTHERS_ENOUGH;
    bool at_once = lesson->uses && lesson->near_misses.count + lesson->background.count >= enough;
    Learned *learned = refine_concept(arena, lesson, proofs, at_once, host);
    if (learned && lesson->uses && !at_once && !learn_is_within_noise(lesson, learned))
        learned = refine_concept(arena, lesson, proofs, true, host);
    if (learned && !learn_is_within_noise(lesson, learned))
        learned->outlier_count = 0; /* learn_replay() will report them */
    return learned;
}

const Learned *learn_concept(Arena *arena, const Lesson *lesson, const Host *host)
{
    const Learned *recursive = recursion_learn(arena, lesson);
    if (recursive)
        return recursive;
    const ExampleProofs *proofs = endpoint_find(arena, lesson, host);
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

static Samples samples_kept(Arena *arena, Samples samples, const Learned *learned)
{
    Samples kept = {0};
    for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++) {
        bool outlier = false;
        for (int i = 0; i < learned->outlier_count; i++)
            outlier |= learned->outliers[i].sample == sample;
        if (!outlier)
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
