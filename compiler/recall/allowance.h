/* Accounts for the instances that a scan misses. Its *allowance* is the number of misses that the
 * recall permits so far. An instance that had a chance p of being found stands for 1 / p, which
 * gives the Horvitz-Thompson estimate of how many were missed. */
#ifndef WYL_RECALL_ALLOWANCE_H
#define WYL_RECALL_ALLOWANCE_H

#include "compiler/recall/window.h"

typedef struct {
    double miss_rate; /* 1 less the recall */
    double found, missed;
} Allowance;

/* The misses that are allowed among so many instances. */
static inline double allowance_for(const Allowance *allowance, double instances)
{
    return allowance->miss_rate * instances;
}

/* How many more misses there is room for, once `found` more instances are counted. */
double allowance_left(const Allowance *allowance, int found);

/* The most instances that one find may stand for. The limit biases the estimate a little, and keeps
 * a single spot check from deciding it. A find that was less likely is a *surprise*. */
double allowance_weight_max(const Allowance *allowance, const Policy *policy);

typedef struct {
    int found, surprises;
    double missed;
} WindowTally;

WindowTally allowance_tally(const Allowance *allowance, const Policy *policy, const Window *window);

/* The policy for the next window. Its threshold aims below the allowance, and falls as that is used
 * up. Its exact spot checks grow rarer with the instances of this kind of input, and more frequent
 * with the surprises. */
Policy allowance_policy(const Allowance *allowance, const Calibration *calibration,
                        uint64_t instances, int surprises);

#endif
