/* Logistic regression with a step function of each feature: a generalized additive model. A penalty
 * on the differences between neighbouring steps lets it learn from a few dozen positive examples.
 */
#ifndef WYL_RECALL_ADDITIVE_MODEL_H
#define WYL_RECALL_ADDITIVE_MODEL_H

#include "compiler/recall/trial.h"

enum { BUCKET_COUNT = 11 };

/* The latest examples of one class. A weight is the number of cases that an example stands for. */
typedef struct {
    int capacity;
    uint64_t added;
    FeatureRow *rows;
    float *weights;
} ExamplePool;

void example_pool_add(ExamplePool *pool, const FeatureRow *row, double weight);

/* Zeroed, it scores everything 0. The bias and the weights sum to a log likelihood ratio. */
typedef struct {
    int feature_counts[GATE_COUNT]; /* how much of each part of a row it reads */
    float bias;
    float weights[GATE_COUNT][FEATURE_MAX][BUCKET_COUNT];
} AdditiveModel;

/* Improves the model from where it is. It does nothing if a pool is empty. */
void additive_model_fit(AdditiveModel *model, const ExamplePool *positives,
                        const ExamplePool *negatives);

/* The weights for one part of a row. */
void additive_model_quantize(const AdditiveModel *model, GateKind part, ScoreTable *table);

#endif
