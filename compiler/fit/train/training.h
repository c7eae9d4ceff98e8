/* Trains a learner on a labelled dataset, until it predicts every label or can get no further. */
#ifndef WYL_FIT_TRAIN_TRAINING_H
#define WYL_FIT_TRAIN_TRAINING_H

#include "compiler/fit/train/learner.h"

enum { CURVE_MAX = 64 };

typedef struct {
    Instance instance;
    Answers labels;
} Exercise;

/* A learning curve: the number of wrong or unknown predictions against the examples shown. */
typedef struct {
    int count;
    struct {
        uint64_t shown;
        uint32_t wrong[OUTPUT_MAX];
    } points[CURVE_MAX];
} Curve;

typedef struct {
    const Exercise *examples;
    uint32_t count;
    uint64_t steps_max; /* for a network; each example is shown at least once */
    Curve *curve;       /* to be filled, or NULL; it changes nothing but the time taken */
} Course;

typedef enum {
    STUDY_LEARNED,
    STUDY_UNFINISHED, /* it reached a limit; a network keeps its best weights */
    STUDY_COLLAPSED   /* no hypothesis fits the examples */
} StudyOutcome;

typedef struct {
    StudyOutcome outcome;
    uint64_t shown; /* examples, with repeats */
    double seconds; /* of CPU time, without that for the curve */
} Report;

Report study_course(Learner *learner, Course options);

#endif
