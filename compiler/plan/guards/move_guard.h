/* Guards on one move of a line, which choose the moves to generate. */
#ifndef WYL_PLAN_GUARDS_MOVE_GUARD_H
#define WYL_PLAN_GUARDS_MOVE_GUARD_H

#include "compiler/plan/regression/move_cases.h"

/* A condition on the origin and destination of a move that matches step `index`. It is true
 * wherever the conditions between that step and the next move hold afterwards. */
Expr *move_guard(Planner *planner, const Concept *concept, const Line *line, int index,
                 SymbolicMove *move);

#endif
