/* The search for one line of a concept. */
#ifndef WYL_PLAN_SEARCH_LINE_PROOF_H
#define WYL_PLAN_SEARCH_LINE_PROOF_H

#include "compiler/plan/regression/regression.h"

/* Does the line hold in the function's state? */
Expr *line_proof(Planner *planner, const Concept *concept, const Line *line);

#endif
