/* The moves that masks can handle: simple moves, and drops. A drop puts an own piece on an empty
 * square and changes no other. Here it is a SimpleMove whose `from` is NULL. */
#ifndef WYL_PLAN_LEGALITY_MOVE_SHAPES_H
#define WYL_PLAN_LEGALITY_MOVE_SHAPES_H

#include "compiler/plan/regression/move_cases.h"

bool move_is_simple_or_drop(Planner *planner, SymbolicMove *move, SimpleMove *ends);
/* The set of the square that the move leaves. It is empty for a drop. */
Expr *move_vacated(Graph *graph, SimpleMove ends);
/* The contents that the move may put on its destination. */
Contents move_arriving(Planner *planner, SymbolicMove *move);

/* As cases_find and cases_of_board, but a case is split where that gives masks more to handle: into
 * quiet moves and captures if only the first are simple, and into the royal piece's moves and the
 * rest. */
MoveCases shaped_cases(Planner *planner, const SymbolicBoard *board, int action);
MoveCases shaped_cases_of_board(Planner *planner, const SymbolicBoard *board);

/* A superset of a case's moves, whose conditions cost at most `cost` each and need no loop. */
Join case_relaxed(Graph *graph, Join join, int cost);

#endif
