/* The features on which a filter is trained; see runtime/gate.h. They come from the game's rules
 * alone, and are the same for all its concepts. Each list has at most FEATURE_MAX numbers. */
#ifndef WYL_PLAN_FILTER_FEATURES_H
#define WYL_PLAN_FILTER_FEATURES_H

#include "compiler/plan/regression/regression.h"

/* Of the function's state. */
ExprList features_of_position(Planner *planner);

/* Of the move that led to the function's state. The two sets are the pieces that the side that made
 * it, and the other side, had before it. */
ExprList features_of_move(Planner *planner, Expr *movers_before, Expr *others_before);

#endif
