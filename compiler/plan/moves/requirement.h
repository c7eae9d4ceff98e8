/* Forcing moves: what a move must do for a condition to hold after it. */
#ifndef WYL_PLAN_MOVES_REQUIREMENT_H
#define WYL_PLAN_MOVES_REQUIREMENT_H

#include "compiler/plan/moves/legal_moves.h"

/* Can any condition give a requirement in this game? */
bool requirement_is_possible(Planner *planner);

/* The condition is written on forbidden_other_board, since the opponent is then to move. */
Requirement requirement_of(Planner *planner, Expr *condition);

#endif
