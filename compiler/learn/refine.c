/* Runs the beam search on the indexed proofs, with a rising penalty on errors until few enough
 * remain. A hypothesis becomes a line through the first stage: its facts prune the examples' trees,
 * and a pattern is fitted to what is left. */
#include "compiler/learn/learn.h"

#include "compiler/jit/jit.h"
#include "compiler/learn/indexer.h"
#include "runtime/memory.h"

#include <stdlib.h>

static const double penalties[] = {0, 1, 3, 10, 1000};

typedef struct {
    Arena *arena, *work; /* for the result, and for all else */
    const Lesson *lesson;
    const Game *game;
    const ExampleProofs *proofs;
    Engine *terms;
    ProofPath *path;
    Proposals *proposals;
    TrainingSet set;
} Refinement;

static Facts facts_of(Arena *arena, const Hypothesis *hypothesis)
{
    Facts facts = {hypothesis->count, ARENA_ARRAY(arena, Fact, hypothesis->count)};
    for (int i = 0; i < hypothesis->count; i++)
        facts.items[i] = hypothesis->fact_index->facts.items[hypothesis->facts[i]];
    return facts;
}

/* Do the hypothesis and the pattern together cover this example or near miss? Near misses are
 * numbered after the examples. */
static bool covers(const Refinement *refinement, const Hypothesis *hypothesis,
                   const LinePattern *pattern, int position)
{
    const Lesson *lesson = refinement->lesson;
    if (!fact_index_covers(hypothesis, position))
        return false;
    Arena arena = {0};
    const LineSkeleton *skeleton = &hypothesis->fact_index->skeleton;
    const Word *state = training_set_sample(lesson, position)->state;
    const ProofTree *tree =
        position < lesson->examples.count
            ? refinement->proofs[position].tree
            : endpoint_proof_tree(&arena, lesson, skeleton->endpoint, state, LESSON_NODES_MAX);
    if (tree)
        tree = fact_prune(&arena, refinement->path, skeleton, facts_of(&arena, hypothesis), state,
                          tree);
    bool covered = tree && line_pattern_covers(pattern, EXAMPLE_GROUP(1, &tree));
    arena_free(&arena);
    task_stop_if_cancelled();
    return covered;
}

static int count_near_misses(const Refinement *refinement, const Hypothesis *hypothesis,
                             const LinePattern *pattern)
{
    int count = 0;
    for (int i = 0; i < refinement->lesson->near_misses.count; i++)
        count += covers(refinement, hypothesis, pattern, refinement->lesson->examples.count + i);
    return count;
}

static void share_variable(LinePattern *pattern, const Fact *fact)
{
    int a = line_pattern_leader(
        pattern, line_pattern_column(pattern, fact->refs[0].ply, fact->refs[0].slot));
    int b = line_pattern_leader(
        pattern, line_pattern_column(pattern, fact->refs[1].ply, fact->refs[1].slot));
    if (a != b)
        pattern->columns[a > b ? a : b].same = a > b ? b : a;
}

/* If there are few other positions, the pattern keeps every constraint that the examples share. */
static void fit_pattern(const Refinement *refinement, const Hypothesis *hypothesis,
                        LearnedLine *line)
{
    const Samples *examples = &refinement->lesson->examples;
    Facts facts = facts_of(refinement->work, hypothesis);
    const ProofTree **trees = ARENA_ARRAY(refinement->work, const ProofTree *, examples->count);
    for (int i = 0; i < examples->count; i++)
        if (fact_index_covers(hypothesis, i)) {
            trees[line->example_count] =
                fact_prune(refinement->work, refinement->path, &hypothesis->fact_index->skeleton,
                           facts, examples->items[i].state, refinement->proofs[i].tree);
            ARENA_PUSH(refinement->arena, line->examples, line->example_count, &examples->items[i]);
        }
    ExampleGroup group = EXAMPLE_GROUP(line->example_count, trees);
    if (!shape_find(line->pattern, refinement->game, line->endpoint, group, false))
        shape_find(line->pattern, refinement->game, line->endpoint, group, true);
    for (int i = 0; i < facts.count; i++)
        if (facts.items[i].kind == FACT_SAME)
            share_variable(line->pattern, &facts.items[i]);
    if (refinement->lesson->near_misses.count + refinement->lesson->background.count <
        OTHERS_ENOUGH)
        generalize_pattern(refinement->lesson, line->pattern,
                           group); /* if it gives up, the pattern is only more general */
}

static int count_others(const TrainingSet *set, Hypothesis hypothesis)
{
    RoleCounts covered = training_set_covered(set, &hypothesis);
    return covered.of[ROLE_NEAR_MISS] + covered.of[ROLE_BACKGROUND];
}

/* Does one other fact of the hypothesis imply this one, on the lesson's positions? */
static bool is_implied(const TrainingSet *set, const Hypothesis *hypothesis, int place)
{
    for (int i = 0; i < hypothesis->count; i++) {
        Hypothesis other = {hypothesis->fact_index, hypothesis->every, 1, {hypothesis->facts[i]}};
        if (i != place && count_others(set, other) ==
                              count_others(set, hypothesis_with(other, hypothesis->facts[place])))
            return true;
    }
    return false;
}

/* Adds each fact to the line with what it excludes, but drops any that the pattern makes
 * redundant. An essential one may stay although it excludes nothing by itself. */
static void add_facts(const Refinement *refinement, Hypothesis *hypothesis, LearnedLine *line)
{
    int near_misses = count_near_misses(refinement, hypothesis, line->pattern);
    for (int place = 0; place < hypothesis->count;) {
        Hypothesis wider = hypothesis_without(*hypothesis, place);
        AddedFact addition = {
            hypothesis->fact_index->facts.items[hypothesis->facts[place]],
            count_near_misses(refinement, &wider, line->pattern) - near_misses,
            training_set_covered(&refinement->set, &wider).of[ROLE_BACKGROUND] -
                training_set_covered(&refinement->set, hypothesis).of[ROLE_BACKGROUND]};
        if (addition.near_misses + addition.background == 0 &&
            (!addition.fact.essential || is_implied(&refinement->set, hypothesis, place))) {
            *hypothesis = wider;
            continue;
        }
        ARENA_PUSH(refinement->arena, line->additions, line->addition_count, addition);
        place++;
    }
}

static void find_outliers(const Refinement *refinement, const Hypotheses *hypotheses,
                          Learned *learned)
{
    const Lesson *lesson = refinement->lesson;
    for (int i = 0; i < lesson->examples.count + lesson->near_misses.count; i++) {
        const Sample *sample = training_set_sample(lesson, i);
        bool is_example = i < lesson->examples.count, covered = false;
        for (int k = 0; k < hypotheses->count && !covered; k++)
            covered = covers(refinement, &hypotheses->items[k], learned->lines[k].pattern, i);
        if (is_example && !covered)
            learn_add_outlier(refinement->arena, learned, sample,
                              refinement->proofs[i].tree ? OUTLIER_UNCOVERED : OUTLIER_UNPROVED);
        if (!is_example && covered)
            learn_add_outlier(refinement->arena, learned, sample, OUTLIER_COVERED);
    }
}

/* The shortest lines come first, and among those the ones with most examples. */
static int compare_hypotheses(const void *first, const void *second, void *set)
{
    const Hypothesis *a = first, *b = second;
    int difference =
        a->fact_index->skeleton.endpoint.depth - b->fact_index->skeleton.endpoint.depth;
    return difference ? difference
                      : training_set_covered(set, b).of[ROLE_EXAMPLE] -
                            training_set_covered(set, a).of[ROLE_EXAMPLE];
}

static Learned *make_lines(Refinement *refinement, Hypotheses hypotheses)
{
    Learned *learned = ARENA_NEW(refinement->arena, Learned);
    qsort_r(hypotheses.items, (size_t)hypotheses.count, sizeof(Hypothesis), compare_hypotheses,
            &refinement->set);
    for (Hypothesis *hypothesis = hypotheses.items;
         hypothesis < hypotheses.items + hypotheses.count; hypothesis++) {
        LearnedLine line = {hypothesis->fact_index->skeleton.endpoint,
                            ARENA_NEW(refinement->arena, LinePattern), .refined = true,
                            .terms = refinement->proposals->count ? &refinement->proposals->terms
                                                                  : NULL};
        hypothesis_add_essentials(&refinement->set, hypothesis);
        fit_pattern(refinement, hypothesis, &line);
        add_facts(refinement, hypothesis, &line);
        ARENA_PUSH(refinement->arena, learned->lines, learned->line_count, line);
    }
    find_outliers(refinement, &hypotheses, learned);
    return learned;
}

static Learned *refine(Refinement *refinement)
{
    training_set_adjust_costs(&refinement->set);
    Hypotheses hypotheses = {0};
    Learned *learned = NULL;
    for (size_t i = 0; i < COUNT_OF(penalties); i++) {
        refinement->set.penalty = penalties[i];
        beam_search_improve(&refinement->set, &hypotheses);
        task_stop_if_cancelled();
        learned = make_lines(refinement, hypotheses);
        if (learn_is_within_noise(refinement->lesson, learned))
            break;
    }
    return learned;
}

static void release(void *pointer)
{
    Refinement *refinement = pointer;
    if (refinement->path)
        moves_free(&refinement->path->answers);
    arena_free(refinement->work);
    engine_close(refinement->terms);
    engine_close(refinement->proposals->terms.engine);
}

Learned *refine_concept(Arena *arena, const Lesson *lesson, const ExampleProofs *proofs,
                        bool invent, const Host *host)
{
    const Domain *domain = lesson->program->domain;
    Refinement refinement = {arena,         &(Arena){0}, lesson,
                             &domain->game, proofs,      .proposals = ARENA_NEW(arena, Proposals)};
    refinement.terms = jit_open(lesson->program, PART_TERMS, host);
    engine_close_on_limit(refinement.terms);
    if (!refinement.terms)
        return NULL;
    Cleanup cleanup;
    cleanup_push(&cleanup, release, &refinement);
    refinement.path =
        path_open(refinement.work, &domain->game, lesson->rules, engine_source(refinement.terms));
    Indexer indexer = {arena,           refinement.work,      lesson, proofs,
                       refinement.path, refinement.proposals, host};
    Learned *learned = indexer_run(&indexer, invent, &refinement.set) ? refine(&refinement) : NULL;
    cleanup_remove(&cleanup);
    release(&refinement);
    return learned;
}
