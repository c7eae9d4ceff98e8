/* Tells whether filtering a concept saves time on the input at hand. It counts the gates' calls,
 * and prices them by compiler/plan/filter/search_cost.h, so its answers are repeatable. */
#ifndef WYL_RECALL_PAYOFF_H
#define WYL_RECALL_PAYOFF_H

#include "compiler/plan/filter/search_cost.h"
#include "compiler/recall/window.h"

/* Why a concept stays exact. */
#define EXACT_TOO_CHEAP "its search is too quick to gain from a filter"
#define EXACT_TOO_FEW "there were too few instances to learn from"
#define EXACT_NO_GAIN "no filter was found that saves time"

/* Zeroed, it has seen nothing. */
typedef struct {
    int positions, admitted; /* that were sampled, and those of them that passed the guard */
    double legal_moves, gated_moves;
} CostSample;

enum { COST_SAMPLE_MIN = 256 };

/* Adds about COST_SAMPLE_MIN of the states, evenly spaced. */
void cost_sample_add(CostSample *sample, SearchSite site, const Word *states, size_t count);

/* The costs of a target's search, with `whole` as a mean over all positions. */
SearchCost cost_sample_estimate(const CostSample *sample, const Program *program, int target);

double payoff_cost_of_trial(SearchCost cost, const Trial *trial);

bool payoff_is_enough(double filtered_cost, double exact_cost);

/* The reason to give for a target that fails search_may_be_filtered. */
const char *payoff_why_never(const Program *program, int target);

#endif
