/* Conditions that look one move ahead: `can ACTION reaching QUERY`. */
#ifndef WYL_PLAN_MOVES_LOOKAHEAD_H
#define WYL_PLAN_MOVES_LOOKAHEAD_H

#include "compiler/plan/moves/legal_moves.h"

/* Plans a FORMULA_CAN that has a query, as a call of a function of the position. */
Expr *lookahead_reaches(Planner *planner, const SymbolicBoard *board, const Formula *can);

#endif
