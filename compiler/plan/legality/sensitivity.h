/* The squares that a move must touch to make a condition true. This works for any condition on the
 * pieces, such as the check of a cannon or of a horse that can be blocked. A move that touches none
 * of them leaves the condition false, and need not be made to find that out. */
#ifndef WYL_PLAN_LEGALITY_SENSITIVITY_H
#define WYL_PLAN_LEGALITY_SENSITIVITY_H

#include "compiler/plan/legality/move_shapes.h"

/* The condition can hold after a move only if it leaves `origins` or lands on `targets`. */
typedef struct {
    Expr *origins, *targets;
} Sensitivity;

/* The part of a condition that is analysed. Each test that reads a slot, a flag or a counter, or
 * that calls a function, is taken to be true. */
Expr *sensitivity_relax(Graph *graph, Expr *condition);

/* For a simple move or a drop from the function's own state. False if no move can be ruled out. The
 * condition must be right even after the capture of a unique piece. */
bool sensitivity_find(Planner *planner, SymbolicMove *move, SimpleMove ends, Expr *condition,
                      Sensitivity *sensitivity);

/* The same for a move of the other side that follows any simple move or drop, given that the
 * condition is false between the two. It does not cover a capture of a unique piece that has just
 * moved. */
bool sensitivity_of_reply(Planner *planner, SymbolicMove *reply, SimpleMove ends, Expr *condition,
                          Sensitivity *sensitivity);

/* A superset of the squares `to` for which a condition on that variable holds after a drop there.
 */
Expr *sensitivity_drop_targets(Planner *planner, SymbolicMove *drop, Expr *to, Expr *condition);

/* Does the move touch a sensitive square? */
Expr *sensitivity_is_touched(Graph *graph, Sensitivity sensitivity, SimpleMove ends);
/* A superset of the origins of such moves. */
Expr *sensitivity_movers(Graph *graph, Sensitivity sensitivity);
/* The moves of a join that touch none. */
Join sensitivity_avoid(Graph *graph, Sensitivity sensitivity, Join join, SimpleMove ends);

#endif
