/* Training on a whole set of lessons, until the learner has them all right or cannot go on. */
#ifndef WYL_FIT_TRAIN_TRAINING_H
#define WYL_FIT_TRAIN_TRAINING_H

#include "compiler/fit/train/learner.h"

enum { CURVE_MAX = 64 };

typedef struct {
    Instance instance;
    Answers answers;
} Exercise;

/* How many exercises were answered wrongly or not at all, as more were shown. */
typedef struct {
    int count;
    struct {
        uint64_t shown;
        uint32_t wrong[OUTPUT_MAX];
    } points[CURVE_MAX];
} Curve;

typedef struct {
    const Exercise *exercises;
    uint32_t count;
    uint64_t steps_max; /* for a network; each exercise is shown at least once */
    Curve *curve;       /* to be filled, or NULL; it changes nothing but the time taken */
} Course;

typedef enum {
    STUDY_LEARNED,
    STUDY_UNFINISHED, /* it met a limit; a network is left as it was at its best */
    STUDY_COLLAPSED   /* nothing in its language fits the exercises */
} StudyOutcome;

typedef struct {
    StudyOutcome outcome;
    uint64_t shown; /* exercises, with repeats */
    double seconds; /* of the processor, without what the curve took */
} Report;

Report study_course(Learner *learner, Course course);

#endif
