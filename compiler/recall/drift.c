#include "compiler/recall/drift.h"

enum { ROWS_MIN = 64, WINDOWS_MIN = 4 };

/* A window has drifted if its squared z-scores average more than this. */
static const double DRIFT_DISTANCE = 12;
static const double VARIANCE_MIN = 1e-3; /* for a feature that has hardly varied */

/* Returns the number of features, or 0 if too few positions have them. */
static int find_means(const Observation *observations, size_t count, double *means)
{
    uint32_t sums[FEATURE_MAX] = {0};
    int rows = 0, features = 0;
    for (size_t i = 0; i < count; i++) {
        const Trial *trial = &observations[i].trial;
        if (trial->verdict != VERDICT_FALSE || !trial->feature_counts[GATE_POSITION])
            continue;
        rows++;
        features = trial->feature_counts[GATE_POSITION];
        for (int j = 0; j < FEATURE_MAX; j++)
            sums[j] += trial->row.values[GATE_POSITION][j];
    }
    for (int j = 0; j < features; j++)
        means[j] = (double)sums[j] / rows;
    return rows < ROWS_MIN ? 0 : features;
}

static bool is_far(const DriftDetector *detector, const double *means, int features)
{
    double distance = 0;
    for (int i = 0; i < features; i++) {
        double deviation = means[i] - detector->means[i];
        double variance = detector->squared_deviations[i] / (detector->windows - 1);
        distance += deviation * deviation / (variance + VARIANCE_MIN);
    }
    /* The factor is the variance of Student's t, which allows for few windows. */
    double few = (detector->windows + 1.0) / (detector->windows - 3);
    return distance > DRIFT_DISTANCE * few * features;
}

bool drift_detect(DriftDetector *detector, const Observation *observations, size_t count)
{
    double means[FEATURE_MAX];
    int features = find_means(observations, count, means);
    if (features == 0)
        return false;
    if (detector->windows >= WINDOWS_MIN && is_far(detector, means, features))
        return true;
    detector->windows++;
    for (int i = 0; i < features; i++) { /* Welford's update */
        double deviation = means[i] - detector->means[i];
        detector->means[i] += deviation / detector->windows;
        detector->squared_deviations[i] += deviation * (means[i] - detector->means[i]);
    }
    return false;
}
