/* Tests a window of consecutive positions under one policy, on many threads. The result depends
 * only on the positions, their numbers in the input, the filter and the policy. */
#ifndef WYL_RECALL_WINDOW_H
#define WYL_RECALL_WINDOW_H

#include "compiler/recall/calibration.h"
#include "compiler/recall/filter_learner.h"
#include "runtime/rules_source.h"

enum { WINDOW_MIN = 1024, WINDOW_MAX = 8192 }; /* positions; a last window may have fewer */

/* An instance is often followed by another, so the position this many plies before one is always
 * searched exactly. */
enum { PLIES_BETWEEN_INSTANCES = 2 };

/* One target of some compiled rules, and where to search for it. */
typedef struct {
    RulesSource rules; /* with PART_GATED */
    int target;
    int threads; /* 0 for one on each core */
} SearchSite;

typedef struct {
    SearchSite site;
    const TrainedFilter *filter;
    const Word *states;
    size_t count;
    uint64_t first_number;     /* in the whole input; it seeds the spot checks */
    Observation *observations; /* one for each state */
} Window;

/* Under an exact policy, only `row_share` of the positions that are not instances get a row. */
void window_test(const Window *window, const Policy *policy, double row_share);

/* Searches exactly where the verdict is false. Every instance then has a chance of 1. Returns how
 * many were found. */
int window_repair(const Window *window);

/* The highest threshold at which the instance at this index is still found, by its own level or by
 * that of the instances after it. */
int window_level(const Window *window, size_t index);

#endif
