/* The fit is by local scoring: each sweep approximates the loss by a quadratic, and then takes a
 * Newton step in the weights of one feature at a time. */
#include "compiler/recall/additive_model.h"

#include "runtime/arena.h"

#include <math.h>

enum { SWEEPS = 4 };

/* The negatives together weigh this many times the positives, which puts the model's accuracy where
 * thresholds fall. */
static const double NEGATIVE_RATIO = 10;

/* The penalties on the squared differences of neighbouring weights, and on the squared weights. */
static const double SMOOTHING = 8, SHRINKAGE = 0.3;

static const double STEP_SIZE = 0.5; /* of the Newton step */
static const float STEP_MAX = 0.75F;

static const uint8_t bucket_of[FEATURE_VALUES] = {0, 1, 2, 3, 4,  5,  5,  6,  6,  6, 7,
                                                  7, 7, 7, 8, 8,  8,  8,  8,  9,  9, 9,
                                                  9, 9, 9, 9, 10, 10, 10, 10, 10, 10};

/* The examples by column, with the positives first. */
typedef struct {
    int count, positive_count;
    float *weights, *scores;
    float *gradients, *curvatures; /* of the loss in each score */
    uint8_t *buckets[GATE_COUNT][FEATURE_MAX];
} Design;

static int pool_size(const ExamplePool *pool)
{
    return pool->added < (uint64_t)pool->capacity ? (int)pool->added : pool->capacity;
}

void example_pool_add(ExamplePool *pool, const FeatureRow *row, double weight)
{
    uint64_t index = pool->added++ % (uint64_t)pool->capacity;
    pool->rows[index] = *row;
    pool->weights[index] = (float)weight;
}

static double pool_weight(const ExamplePool *pool)
{
    double sum = 0;
    for (int i = 0; i < pool_size(pool); i++)
        sum += pool->weights[i];
    return sum;
}

static void design_add(Design *design, const AdditiveModel *model, const ExamplePool *pool,
                       double scale)
{
    for (int i = 0; i < pool_size(pool); i++, design->count++) {
        float score = model->bias;
        for (int part = 0; part < GATE_COUNT; part++)
            for (int j = 0; j < model->feature_counts[part]; j++) {
                uint8_t bucket = bucket_of[pool->rows[i].values[part][j]];
                design->buckets[part][j][design->count] = bucket;
                score += model->weights[part][j][bucket];
            }
        design->scores[design->count] = score;
        design->weights[design->count] = (float)(pool->weights[i] * scale);
    }
}

static Design design_new(Arena *arena, const AdditiveModel *model, const ExamplePool *positives,
                         const ExamplePool *negatives)
{
    int count = pool_size(positives) + pool_size(negatives);
    Design design = {.positive_count = pool_size(positives),
                     .weights = ARENA_ARRAY(arena, float, count),
                     .scores = ARENA_ARRAY(arena, float, count),
                     .gradients = ARENA_ARRAY(arena, float, count),
                     .curvatures = ARENA_ARRAY(arena, float, count)};
    for (int part = 0; part < GATE_COUNT; part++)
        for (int j = 0; j < model->feature_counts[part]; j++)
            design.buckets[part][j] = ARENA_ARRAY(arena, uint8_t, count);
    design_add(&design, model, positives, 1);
    design_add(&design, model, negatives,
               NEGATIVE_RATIO * pool_weight(positives) / pool_weight(negatives));
    return design;
}

static void approximate_loss(Design *design)
{
    for (int i = 0; i < design->count; i++) {
        float probability = 1 / (1 + (float)NEGATIVE_RATIO * expf(-design->scores[i]));
        float error = probability - (float)(i < design->positive_count);
        design->gradients[i] = design->weights[i] * error;
        design->curvatures[i] = design->weights[i] * probability * (1 - probability);
    }
}

static float limit_step(double step)
{
    return fminf(fmaxf((float)step, -STEP_MAX), STEP_MAX);
}

/* Moves the bias so that the positives' expected weight is their real weight. */
static void fit_bias(AdditiveModel *model, Design *design)
{
    double gradient = 0, curvature = 1;
    approximate_loss(design);
    for (int i = 0; i < design->count; i++) {
        gradient += design->gradients[i];
        curvature += design->curvatures[i];
    }
    float step = limit_step(-gradient / curvature);
    model->bias += step;
    for (int i = 0; i < design->count; i++)
        design->scores[i] += step;
}

/* The Newton step for one feature's weights, given the loss's derivatives by bucket. The penalty
 * makes the system tridiagonal, and this is the Thomas algorithm. */
static void solve_step(const float *weights, double *gradients, double *curvatures, float *steps)
{
    for (int i = 0; i < BUCKET_COUNT; i++) {
        gradients[i] += SHRINKAGE * weights[i];
        curvatures[i] += SHRINKAGE;
        for (int j = i - 1; j <= i + 1; j += 2)
            if (j >= 0 && j < BUCKET_COUNT) {
                gradients[i] += SMOOTHING * (weights[i] - weights[j]);
                curvatures[i] += SMOOTHING;
            }
        if (i > 0) {
            gradients[i] += SMOOTHING / curvatures[i - 1] * gradients[i - 1];
            curvatures[i] -= SMOOTHING / curvatures[i - 1] * SMOOTHING;
        }
    }
    double step = 0;
    for (int i = BUCKET_COUNT - 1; i >= 0; i--) {
        step = (SMOOTHING * step - gradients[i]) / curvatures[i];
        steps[i] = limit_step(STEP_SIZE * step);
    }
}

static void fit_feature(Design *design, const uint8_t *buckets, float *weights)
{
    enum { WAYS = 4 }; /* separate sums, so that an addition need not wait for the one before */
    float sums[WAYS][BUCKET_COUNT][2] = {0};
    for (int i = 0; i < design->count; i++) {
        float *sum = sums[i % WAYS][buckets[i]];
        sum[0] += design->gradients[i];
        sum[1] += design->curvatures[i];
    }
    double gradients[BUCKET_COUNT] = {0}, curvatures[BUCKET_COUNT] = {0};
    for (int i = 0; i < WAYS * BUCKET_COUNT; i++) {
        gradients[i / WAYS] += sums[i % WAYS][i / WAYS][0];
        curvatures[i / WAYS] += sums[i % WAYS][i / WAYS][1];
    }
    float steps[BUCKET_COUNT];
    solve_step(weights, gradients, curvatures, steps);
    for (int i = 0; i < BUCKET_COUNT; i++)
        weights[i] += steps[i];
    for (int i = 0; i < design->count; i++) {
        design->scores[i] += steps[buckets[i]];
        design->gradients[i] += steps[buckets[i]] * design->curvatures[i];
    }
}

void additive_model_fit(AdditiveModel *model, const ExamplePool *positives,
                        const ExamplePool *negatives)
{
    if (!positives->added || !negatives->added)
        return;
    Arena arena = {0};
    Design design = design_new(&arena, model, positives, negatives);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        approximate_loss(&design);
        for (int part = GATE_COUNT - 1; part >= 0; part--)
            for (int j = 0; j < model->feature_counts[part]; j++)
                fit_feature(&design, design.buckets[part][j], model->weights[part][j]);
        fit_bias(model, &design);
    }
    arena_free(&arena);
}

void additive_model_quantize(const AdditiveModel *model, GateKind part, ScoreTable *table)
{
    table->feature_count = model->feature_counts[part];
    for (int i = 0; i < table->feature_count; i++)
        for (int value = 0; value < FEATURE_VALUES; value++) {
            float weight = WEIGHT_ZERO + SCORE_UNIT * model->weights[part][i][bucket_of[value]];
            table->weights[i][value] = (uint8_t)lroundf(fminf(fmaxf(weight, 0), UINT8_MAX));
        }
}
