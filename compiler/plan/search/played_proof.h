/* The test of a concept about played moves. */
#ifndef WYL_PLAN_SEARCH_PLAYED_PROOF_H
#define WYL_PLAN_SEARCH_PLAYED_PROOF_H

#include "compiler/plan/regression/regression.h"

/* Does the concept hold at a position of a PlayedLine? The parameters are that position, as a
 * pointer into the line's states; the line's `moves`, `move_count` and `posed`; and the index. */
Function *played_function(Planner *planner, const Concept *concept);

/* Does it hold in the function's state, taken as a line with no moves? */
Expr *played_proof_alone(Planner *planner, const Concept *concept);

#endif
