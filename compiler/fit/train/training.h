/* Trains a learner on a labelled dataset, until it predicts every label or can get no further. */
#ifndef WYL_FIT_TRAIN_TRAINING_H
#define WYL_FIT_TRAIN_TRAINING_H

#include "compiler/fit/train/learner.h"

enum { CURVE_MAX = 64 };

typedef struct {
    Instance instance;
    LabelBits labels;
} TrainingExample;

/* A learning curve: the number of wrong or unknown predictions against the examples shown. */
typedef struct {
    int count;
    struct {
        uint64_t shown;
        uint32_t wrong[OUTPUT_MAX];
    } points[CURVE_MAX];
} LearningCurve;

typedef struct {
    const TrainingExample *examples;
    uint32_t count;
    uint64_t steps_max;   /* for a network; each example is shown at least once */
    LearningCurve *curve; /* to be filled, or NULL; it changes nothing but the time taken */
} TrainOptions;

typedef enum {
    TRAIN_CONVERGED,
    TRAIN_UNFINISHED, /* it reached a limit; a network keeps its best weights */
    TRAIN_COLLAPSED   /* no hypothesis fits the examples */
} TrainOutcome;

typedef struct {
    TrainOutcome outcome;
    uint64_t shown; /* examples, with repeats */
    double seconds; /* of CPU time, without that for the curve */
} TrainResult;

TrainResult learner_train(Learner *learner, TrainOptions options);

#endif
