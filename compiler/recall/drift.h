/* Detects a change in the kind of positions, with no need to know which are instances: the mean
 * features of a window of positions are compared with those of the windows before it. */
#ifndef WYL_RECALL_DRIFT_H
#define WYL_RECALL_DRIFT_H

#include "compiler/recall/filter_learner.h"

/* Zeroed, it has seen nothing. */
typedef struct {
    int windows;
    double means[FEATURE_MAX], squared_deviations[FEATURE_MAX]; /* of the windows' means */
} DriftDetector;

/* Is the window far from the earlier ones? If not, it joins them. */
bool drift_detect(DriftDetector *detector, const Observation *observations, size_t count);

#endif
