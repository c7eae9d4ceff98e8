#include "compiler/recall/filter_learner.h"

#include <math.h>

enum {
    POSITIVES_MAX = 2048,
    NEGATIVES_PER_INSTANCE = 4,
    NEGATIVES_MAX = POSITIVES_MAX * NEGATIVES_PER_INSTANCE,
    ROWS_PER_NEGATIVE = 4, /* from which to choose it */
    FIRST_FIT = 16,        /* instances */
    FIRST_FIT_GUESS = 1024 /* positions */
};

static const double POSITIVE_WEIGHT_MAX = 4; /* so that no rare find outweighs the rest */

/* Admitting a position costs more than admitting a move, so its log odds are lowered by this. */
static const double POSITION_HANDICAP = 1;

static const double REFIT_GROWTH = 1.4; /* in the number of instances, from one fit to the next */

static ExamplePool pool_new(Arena *arena, int capacity)
{
    return (ExamplePool){capacity, 0, ARENA_ARRAY(arena, FeatureRow, capacity),
                         ARENA_ARRAY(arena, float, capacity)};
}

FilterLearner *filter_learner_new(Arena *arena)
{
    FilterLearner *learner = ARENA_NEW(arena, FilterLearner);
    for (int kind = 0; kind < GATE_COUNT; kind++) {
        learner->positives[kind] = pool_new(arena, POSITIVES_MAX);
        learner->negatives[kind] = pool_new(arena, NEGATIVES_MAX);
    }
    return learner;
}

static bool is_example(const Trial *trial, int kind, Verdict verdict)
{
    return trial->verdict == verdict && trial->feature_counts[kind] > 0;
}

static void add_example(FilterLearner *learner, int kind, const Trial *trial, double weight)
{
    for (int part = 0; part <= kind; part++)
        learner->models[kind].feature_counts[part] = trial->feature_counts[part];
    ExamplePool *pools = trial->verdict == VERDICT_TRUE ? learner->positives : learner->negatives;
    example_pool_add(&pools[kind], &trial->row, weight);
}

static double importance_of(const Observation *observation, int kind)
{
    const Trial *trial = &observation->trial;
    if (!is_example(trial, kind, VERDICT_FALSE))
        return 0;
    return (kind == GATE_MOVE ? trial->total_importance : trial_importance(trial->position_score)) /
           observation->chances[kind];
}

/* Poisson sampling. A weight is the inverse of the probability with which its example was taken. */
static void add_negatives(FilterLearner *learner, int kind, const Observation *observations,
                          size_t count, double wanted)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += importance_of(&observations[i], kind);
    for (size_t i = 0; i < count && total > 0; i++) {
        const Trial *trial = &observations[i].trial;
        double chance = fmin(1, importance_of(&observations[i], kind) * wanted / total);
        if (random_fraction(&learner->random) >= chance)
            continue;
        chance *= observations[i].chances[kind];
        if (kind == GATE_MOVE)
            chance *= trial->move_importance / trial->total_importance;
        add_example(learner, kind, trial, 1 / chance);
    }
}

/* The share of positions that should become negative examples. */
static double negative_share(const LearnerProgress *progress)
{
    return NEGATIVES_PER_INSTANCE * (double)(progress->instances + FIRST_FIT) /
           (double)(progress->positions + FIRST_FIT_GUESS);
}

double filter_learner_row_share(const FilterLearner *learner)
{
    return fmin(1, ROWS_PER_NEGATIVE * negative_share(&learner->progress));
}

static void add_observation(FilterLearner *learner, const Observation *observation)
{
    const Trial *trial = &observation->trial;
    learner->progress.positions++;
    learner->progress.instances += trial->verdict == VERDICT_TRUE;
    for (int kind = 0; kind < GATE_COUNT; kind++)
        if (is_example(trial, kind, VERDICT_TRUE))
            add_example(learner, kind, trial,
                        fmin(1 / observation->chances[kind], POSITIVE_WEIGHT_MAX));
    if (is_example(trial, GATE_MOVE, VERDICT_FALSE)) {
        learner->branchings++;
        learner->moves += trial->asked[GATE_MOVE];
    }
}

void filter_learner_add(FilterLearner *learner, const Observation *observations, size_t count)
{
    const LearnerProgress *progress = &learner->progress;
    for (size_t i = 0; i < count; i++)
        add_observation(learner, &observations[i]);
    for (int kind = 0; kind < GATE_COUNT; kind++)
        add_negatives(learner, kind, observations, count, negative_share(progress) * (double)count);
    if (progress->instances >= FIRST_FIT &&
        (double)progress->instances >= REFIT_GROWTH * (double)progress->fitted)
        filter_learner_fit(learner);
}

/* A move's likelihood ratio is divided among the moves of a position, so that one threshold suits
 * both gates. */
void filter_learner_fit(FilterLearner *learner)
{
    TrainedFilter *filter = &learner->filter;
    AdditiveModel *of_position = &learner->models[GATE_POSITION];
    AdditiveModel *of_move = &learner->models[GATE_MOVE];
    for (int kind = 0; kind < GATE_COUNT; kind++)
        additive_model_fit(&learner->models[kind], &learner->positives[kind],
                           &learner->negatives[kind]);
    additive_model_quantize(of_position, GATE_POSITION, &filter->position);
    additive_model_quantize(of_move, GATE_POSITION, &filter->before_move);
    additive_model_quantize(of_move, GATE_MOVE, &filter->move);
    double branching = (learner->moves + 1) / (learner->branchings + 1);
    learner->progress.fitted = learner->progress.instances;
    filter->biases[GATE_POSITION] =
        (int)lround(SCORE_UNIT * (of_position->bias - POSITION_HANDICAP));
    filter->biases[GATE_MOVE] = (int)lround(SCORE_UNIT * (of_move->bias - log(branching)));
}
