/* Applies a move's effects to a symbolic position. */
#ifndef WYL_PLAN_REGRESSION_EFFECTS_H
#define WYL_PLAN_REGRESSION_EFFECTS_H

#include "compiler/plan/regression/symbolic_board.h"

/* The position after a clause's effects, with the mover still the own side. `given` is a condition
 * that is known to hold before the move. */
SymbolicBoard *effects_apply(Planner *planner, const SymbolicBoard *board, const Clause *clause,
                             ExprList slots, Expr *given);
/* Gives the turn to the other side, and clears the stale flags: those whose condition fails. */
SymbolicBoard *effects_pass_turn(Planner *planner, const SymbolicBoard *after);

/* The function that clears a state's stale flags. Its input and output may be the same state. */
Function *effects_settle_function(Planner *planner);

#endif
