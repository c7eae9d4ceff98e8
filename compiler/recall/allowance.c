#include "compiler/recall/allowance.h"

#include <math.h>

static const double AIM = 0.85;     /* the share of the allowance that the threshold may spend */
static const double RESERVE = 0.25; /* with less than this share left, the threshold falls */
static const double STANDARD_ERRORS = 1;
static const double FIND_SHARE_MAX = 0.33; /* of the allowance, that one find may stand for */
static const double FIND_WEIGHT_USUAL = 4; /* but it may always stand for so many */

/* If the filter hid a kind of instance that used up the allowance, the exact spot checks would find
 * this many of them each time that the input grows by a factor of e. */
static const double SPOT_FINDS = 0.5;
static const double EXACT_SHARE_MIN = 0.01;

double allowance_left(const Allowance *allowance, int found)
{
    return allowance_for(allowance, allowance->found + found + allowance->missed) -
           allowance->missed;
}

double allowance_weight_max(const Allowance *allowance, const Policy *policy)
{
    return fmax(fmin(1 / policy->exact_share, FIND_WEIGHT_USUAL),
                FIND_SHARE_MAX * allowance_for(allowance, allowance->found));
}

WindowTally allowance_tally(const Allowance *allowance, const Policy *policy, const Window *window)
{
    double most = allowance_weight_max(allowance, policy);
    WindowTally tally = {0};
    for (size_t i = 0; i < window->count; i++) {
        if (window->observations[i].trial.verdict != VERDICT_TRUE)
            continue;
        double weight = 1 / window->observations[i].chances[GATE_POSITION];
        tally.found++;
        tally.surprises += weight > most;
        tally.missed += fmin(weight, most) - 1;
    }
    return tally;
}

Policy allowance_policy(const Allowance *allowance, const Calibration *calibration,
                        uint64_t instances, int surprises)
{
    double share_left = allowance_left(allowance, 0) /
                        allowance_for(allowance, allowance->found + allowance->missed + 1);
    double exact_share =
        SPOT_FINDS * (1 + surprises) / allowance_for(allowance, (double)instances + 1);
    Policy policy = {.mean_drop = SCORE_UNIT,
                     .exact_share = fmin(1, fmax(exact_share, EXACT_SHARE_MIN))};
    double allowed = allowance->miss_rate * AIM * fmin(1, share_left / RESERVE);
    policy.threshold = calibration_threshold(calibration, policy, allowed, STANDARD_ERRORS);
    return policy;
}
