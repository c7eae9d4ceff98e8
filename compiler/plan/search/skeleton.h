/* The skeleton of a line has its moves and its goal, with no pattern or condition. The line implies
 * it. So a skeleton is a guard where it needs no search, and concepts with the same skeletons can
 * share that search. */
#ifndef WYL_PLAN_SEARCH_SKELETON_H
#define WYL_PLAN_SEARCH_SKELETON_H

#include "compiler/plan/regression/regression.h"

/* A condition on the function's state that the line implies. True unless it needs no loop. */
Expr *skeleton_guard(Planner *planner, const Concept *concept, const Line *line);

/* A function that is true wherever the concept is, and costs about as much. Concepts with the same
 * skeletons get the same function. NULL if the concept's conditions make it the cheaper. */
Function *skeleton_search(Planner *planner, const Concept *concept);

#endif
