/* The tests of single steps of a line about played moves, for steps that bind no variable. */
#ifndef WYL_PLAN_SEARCH_PLAYED_TEST_H
#define WYL_PLAN_SEARCH_PLAYED_TEST_H

#include "compiler/plan/search/played_frame.h"

/* A `holds` whose arguments are all bound, of any kind, or a `goal`. */
Expr *played_test_step(Frame frame, int step);

/* May the `later` at this step skip the position at a place? */
Expr *played_test_while(Frame frame, int step, LinePlace place);

/* The rest of the line from this step, which is its first `exists`, `forall` or `best`. */
Expr *played_test_proof(Frame frame, int step);

/* Roughly, the instructions that one of these tests takes. */
int played_test_cost(const Expr *test);

#endif
