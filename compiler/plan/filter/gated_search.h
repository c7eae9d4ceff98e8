/* Filtered search: a concept's search with the gates of runtime/gate.h.
 *
 * This folder takes a concept, and gives an IR function that is true only where the concept is.
 * Only the root position and its moves have gates, and the concepts that a line uses stay exact, so
 * no pruning happens under a `forall` or a `not`. It assumes what compiler/plan/search/ does. */
#ifndef WYL_PLAN_FILTER_GATED_SEARCH_H
#define WYL_PLAN_FILTER_GATED_SEARCH_H

#include "compiler/plan/regression/regression.h"
#include "runtime/gate.h"

typedef struct GatedSearch {
    Function *test; /* of the state and the host's Gate, which has TYPE_LIST */
    /* Functions of the state, the Gate and the features, or NULL. The caller gives each the `text`
     * that calls the host. */
    Function *gates[GATE_COUNT];
} GatedSearch;

/* A search whose gates ask the host. It is always false unless search_may_be_filtered. */
const GatedSearch *gated_search_plan(Planner *planner, const Concept *concept);

/* A function of the state alone, whose gates are those of a trained filter. */
Function *gated_search_plan_trained(Planner *planner, const Concept *concept,
                                    const TrainedFilter *filter);

#endif
