/* Concept search: the AND/OR search that decides whether a concept holds.
 *
 * This folder takes a checked concept, and gives an IR function from a state to a boolean. It
 * assumes that the state is valid, and that each recursive concept has a CompiledForm. */
#ifndef WYL_PLAN_SEARCH_CONCEPT_SEARCH_H
#define WYL_PLAN_SEARCH_CONCEPT_SEARCH_H

#include "compiler/plan/regression/regression.h"

Function *concept_function(Planner *planner, const Concept *concept);

/* Does one line of the concept hold in the function's state? */
Expr *line_proof(Planner *planner, const Concept *concept, const Line *line);

#endif
