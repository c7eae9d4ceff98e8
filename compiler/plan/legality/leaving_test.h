/* The general test of one move's legality: its `leaving` condition, regressed through the move. */
#ifndef WYL_PLAN_LEGALITY_LEAVING_TEST_H
#define WYL_PLAN_LEGALITY_LEAVING_TEST_H

#include "compiler/plan/legality/move_shapes.h"

/* A costly test is a call to a function of the move's slots, which similar cases share. */
Expr *leaving_test(Planner *planner, SymbolicMove *move);

/* The same test, as a call on the state after the move. That is slower, but all moves share it. */
Expr *leaving_test_when_made(Planner *planner, SymbolicMove *move);

#endif
