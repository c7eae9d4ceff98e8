/* Gain goals. A search carries its `lead`: the worth that the side to move has won since the root,
 * less what it has lost. Each move adds to that, so the board is never counted. */
#ifndef WYL_PLAN_GAIN_H
#define WYL_PLAN_GAIN_H

#include "compiler/plan/moves.h"

/* The parameter in which a function is given its lead. */
Expr *gain_lead(Planner *planner);

/* The other side's lead once the move is made. */
Expr *gain_lead_after(Planner *planner, SymbolicMove *move, Expr *lead);

/* Does the move leave its side with a lead of at least `worth`, once the exchange is over? The
 * moves that take too little are ruled out by a mask. */
Expr *gain_wins(Planner *planner, SymbolicMove *move, Expr *lead, int worth);

#endif
