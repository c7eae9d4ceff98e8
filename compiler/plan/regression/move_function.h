/* Code that a header has once for a kind of move, and calls wherever such a move occurs. */
#ifndef WYL_PLAN_REGRESSION_MOVE_FUNCTION_H
#define WYL_PLAN_REGRESSION_MOVE_FUNCTION_H

#include "compiler/plan/regression/move_cases.h"

/* The same move with a move_slot_variable for each slot that varies, so that what is planned for it
 * serves the other cases of its clause too. With `any_piece`, a constant piece varies as well. */
SymbolicMove move_generalize(Planner *planner, const SymbolicMove *move, bool any_piece);

/* Makes a function of a value that was planned for `general`, and calls it for `move`. */
Expr *move_call(Planner *planner, const char *name, const SymbolicMove *general,
                const SymbolicMove *move, Expr *value);

/* A call that gives the state after the move, with the turn passed. */
Expr *move_function_call(Planner *planner, SymbolicMove *move);

/* A call that tests whether a move with no variables can be made, given that condition. */
Expr *move_can_call(Planner *planner, const SymbolicMove *move, Expr *condition);

#endif
