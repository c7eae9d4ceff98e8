/* Chooses a threshold from the levels of instances that the filter was not trained on. */
#ifndef WYL_RECALL_CALIBRATION_H
#define WYL_RECALL_CALIBRATION_H

#include "compiler/recall/trial.h"

/* A threshold with spot checks: for each position it is lowered by a random amount. */
typedef struct {
    int threshold;      /* ADMIT_ALL for an exact search */
    double mean_drop;   /* of the exponential distribution of that amount; 0 for no spot checks */
    double exact_share; /* of positions, for which it is dropped altogether */
} Policy;

#define EXACT_POLICY ((Policy){.threshold = ADMIT_ALL})

/* The threshold for one position. */
int policy_draw(const Policy *policy, Random *random);

/* The probability that this is at most `level`. */
double policy_chance(const Policy *policy, int level);

enum { CALIBRATION_MAX = 4096 };

/* The latest instances. Zeroed, it is empty. */
typedef struct {
    uint64_t added;
    int levels[CALIBRATION_MAX];
    float weights[CALIBRATION_MAX]; /* how many instances each stands for */
} Calibration;

void calibration_add(Calibration *calibration, int level, double weight);

/* The highest threshold with which the policy should miss at most `allowed` of the instances, with
 * a margin of so many standard errors. It is ADMIT_ALL while there are too few instances to tell.
 */
int calibration_threshold(const Calibration *calibration, Policy policy, double allowed,
                          double standard_errors);

#endif
