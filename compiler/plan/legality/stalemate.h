/* Rules out stalemate, in a game in which having no move is a goal whether or not one is in check.
 */
#ifndef WYL_PLAN_LEGALITY_STALEMATE_H
#define WYL_PLAN_LEGALITY_STALEMATE_H

#include "compiler/plan/legality/move_shapes.h"

/* A guard for "after some move, the opponent has no move that meets its `leaving`, and yet the
 * `forbidden` condition is false". That is written on forbidden_other_board. */
Expr *stalemate_is_possible(Planner *planner, Expr *forbidden);

#endif
