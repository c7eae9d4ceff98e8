#include "compiler/recall/calibration.h"

#include <math.h>

/* So many imagined instances are always missed, which keeps a small sample from looking perfect. */
static const double IMAGINED_MISSES = 1;

enum { THRESHOLD_RANGE = 64 * SCORE_UNIT };

int policy_draw(const Policy *policy, Random *random)
{
    double fraction = 1 - random_fraction(random);
    if (policy->threshold == ADMIT_ALL || fraction <= policy->exact_share)
        return ADMIT_ALL;
    return policy->threshold - (int)(-policy->mean_drop * log(fraction));
}

double policy_chance(const Policy *policy, int level)
{
    if (level >= policy->threshold)
        return 1;
    double by_drop =
        policy->mean_drop > 0 ? exp((level - policy->threshold) / policy->mean_drop) : 0;
    return fmax(by_drop, policy->exact_share);
}

void calibration_add(Calibration *calibration, int level, double weight)
{
    uint64_t index = calibration->added++ % CALIBRATION_MAX;
    calibration->levels[index] = level;
    calibration->weights[index] = (float)weight;
}

/* An upper confidence bound on the share of instances that the policy misses. */
static double miss_bound(const Calibration *calibration, const Policy *policy,
                         double standard_errors)
{
    double total = IMAGINED_MISSES, missed = IMAGINED_MISSES, variance = 0;
    for (uint64_t i = 0; i < calibration->added && i < CALIBRATION_MAX; i++) {
        double lost = calibration->weights[i] * (1 - policy_chance(policy, calibration->levels[i]));
        total += calibration->weights[i];
        missed += lost;
        variance += lost * lost;
    }
    return (missed + standard_errors * sqrt(variance)) / total;
}

int calibration_threshold(const Calibration *calibration, Policy policy, double allowed,
                          double standard_errors)
{
    int good = policy.threshold = -THRESHOLD_RANGE, bad = THRESHOLD_RANGE;
    if (miss_bound(calibration, &policy, standard_errors) > allowed)
        return ADMIT_ALL;
    while (bad - good > 1) {
        policy.threshold = good + (bad - good) / 2;
        if (miss_bound(calibration, &policy, standard_errors) <= allowed)
            good = policy.threshold;
        else
            bad = policy.threshold;
    }
    return good;
}
