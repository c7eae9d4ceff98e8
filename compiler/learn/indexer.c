#include "compiler/learn/indexer.h"

#include "compiler/learn/learn.h"
#include "runtime/random.h"

#include <string.h>

/* A position of the background that needs more nodes counts as having no proof. */
enum { BACKGROUND_NODES = 300 * 1000 };

typedef struct {
    Indexer in;
    TrainingSet *set;
    int skeleton_count;
    LineSkeleton *skeletons;
    bool *unproved; /* by skeleton and position: a search has failed, and need not be repeated */
    ProgressMeter meter;
} Indexing;

static LineSkeleton skeleton_of(const Game *game, ExampleProofs proofs)
{
    LinePattern pattern;
    ExampleGroup alone = EXAMPLE_GROUP(1, &proofs.tree);
    if (!shape_find(&pattern, game, proofs.endpoint, alone, false))
        shape_find(&pattern, game, proofs.endpoint, alone, true);
    LineSkeleton skeleton = {proofs.endpoint, {0}};
    for (int i = 0, ply = 0; i < pattern.step_count; i++)
        if (pattern.steps[i].kind != STEP_NOTE)
            skeleton.actions[++ply] = pattern.steps[i].index;
    return skeleton;
}

static void list_skeletons(Indexing *x)
{
    for (int i = 0; i < x->in.lesson->examples.count; i++) {
        if (!x->in.proofs[i].tree)
            continue;
        LineSkeleton skeleton = skeleton_of(x->in.path->game, x->in.proofs[i]);
        int known = 0;
        while (known < x->skeleton_count &&
               memcmp(&x->skeletons[known], &skeleton, sizeof skeleton) != 0)
            known++;
        if (known == x->skeleton_count)
            ARENA_PUSH(x->in.work, x->skeletons, x->skeleton_count, skeleton);
    }
}

/* NULL if the position has no proof with the skeleton's endpoint. */
static const ProofTree *tree_of(Indexing *x, Arena *arena, int skeleton, int position)
{
    Endpoint endpoint = x->skeletons[skeleton].endpoint;
    SampleRole role = training_set_role(x->set, position);
    if (role == ROLE_EXAMPLE)
        return endpoint_equal(x->in.proofs[position].endpoint, endpoint)
                   ? x->in.proofs[position].tree
                   : NULL;
    int size = training_set_size(x->set), step = skeleton * size + position;
    task_stop_if_cancelled();
    progress_meter_step(&x->meter, (uint64_t)step, (uint64_t)x->skeleton_count * (uint64_t)size);
    if (x->unproved[step])
        return NULL;
    const ProofTree *tree = endpoint_proof_tree(
        arena, x->in.lesson, endpoint, training_set_sample(x->in.lesson, position)->state,
        role == ROLE_BACKGROUND ? BACKGROUND_NODES : LESSON_NODES_MAX);
    x->unproved[step] = !tree;
    return tree;
}

static bool repeats_endpoint(const Indexing *x, int skeleton)
{
    for (int i = 0; i < skeleton; i++)
        if (endpoint_equal(x->skeletons[i].endpoint, x->skeletons[skeleton].endpoint))
            return true;
    return false;
}

/* A row for each position, with paths through its proofs. */
static PlayedRow *proof_rows(Indexing *x)
{
    const Lesson *lesson = x->in.lesson;
    PlayedRow *rows = ARENA_ARRAY(x->in.work, PlayedRow, training_set_size(x->set));
    for (int skeleton = 0; skeleton < x->skeleton_count; skeleton++)
        for (int i = 0; i < training_set_size(x->set) && !repeats_endpoint(x, skeleton); i++) {
            Arena arena = {0};
            const ProofTree *tree = tree_of(x, &arena, skeleton, i);
            rows[i].key = random_at((uint64_t)i);
            if (tree)
                proof_row_add(x->in.work, rules_current(lesson->rules), &rows[i],
                              training_set_sample(lesson, i)->state, tree,
                              x->skeletons[skeleton].endpoint.depth);
            arena_free(&arena);
        }
    progress_meter_erase(&x->meter);
    return rows;
}

static bool invent_conditions(Indexing *x)
{
    const Lesson *lesson = x->in.lesson;
    const PlayedRow *rows = proof_rows(x);
    PlayedRows examples = {0}, others = {0};
    for (int i = 0; i < training_set_size(x->set); i++) {
        PlayedRows *group = i < lesson->examples.count ? &examples : &others;
        if (rows[i].count > 0)
            ARENA_PUSH(x->in.work, group->items, group->count, rows[i]);
    }
    played_rows_limit(&examples, &others);
    return examples.count == 0 || others.count == 0 ||
           proposals_make(
               x->in.arena,
               (TermRequest){lesson->program, lesson->uses, .concept_name = lesson->name}, examples,
               others, x->in.proposals, x->in.host);
}

static FactIndex *build_index(Indexing *x, int skeleton, const SlotRanges *ranges)
{
    const Lesson *lesson = x->in.lesson;
    Arena *work = x->in.work;
    int examples = lesson->examples.count;
    const ProofTree **trees = ARENA_ARRAY(work, const ProofTree *, examples);
    for (int i = 0; i < examples; i++)
        trees[i] = tree_of(x, work, skeleton, i);
    Facts facts = candidate_facts(work, lesson->program->domain, ranges, x->in.proposals,
                                  &x->skeletons[skeleton], x->in.path,
                                  (ExampleTrees){examples, lesson->examples.items, trees});
    FactIndex *fact_index =
        fact_index_open(work, x->skeletons[skeleton], facts, training_set_size(x->set));
    for (int i = 0; i < training_set_size(x->set); i++) {
        Arena arena = {0};
        const ProofTree *tree = tree_of(x, &arena, skeleton, i);
        if (tree)
            fact_index_add(work, fact_index, x->in.path, i, training_set_sample(lesson, i)->state,
                           tree);
        arena_free(&arena);
    }
    return fact_index;
}

bool indexer_run(const Indexer *indexer, bool invent, TrainingSet *set)
{
    const Lesson *lesson = indexer->lesson;
    *set = (TrainingSet){.positions = {{lesson->examples.count, lesson->near_misses.count,
                                        lesson->background.count}}};
    Indexing x = {*indexer, .set = set};
    list_skeletons(&x);
    x.unproved = ARENA_ARRAY(indexer->work, bool, x.skeleton_count *training_set_size(set));
    progress_meter_begin(&x.meter, indexer->host, "proving the other positions");
    bool ok = !invent || invent_conditions(&x);
    indexer->path->invented = &indexer->proposals->terms;
    SlotRanges ranges = candidate_ranges(indexer->arena, lesson->program->domain);
    for (int i = 0; ok && i < x.skeleton_count; i++) {
        FactIndex *fact_index = build_index(&x, i, &ranges);
        ARENA_PUSH(indexer->work, set->indexes, set->index_count, fact_index);
    }
    progress_meter_end(&x.meter);
    return ok;
}
