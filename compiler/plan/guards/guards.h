/* Guards: cheap necessary conditions, which reject most positions before any search.
 *
 * This folder takes a concept, and gives a condition that is true wherever the concept
 * is, and that uses only steps, rays and set operations on the function's own state. It assumes
 * that the state is valid. */
#ifndef WYL_PLAN_GUARDS_GUARDS_H
#define WYL_PLAN_GUARDS_GUARDS_H

#include "compiler/plan/query/weaken.h"
#include "compiler/plan/regression/regression.h"

/* A guard for a line from `first_step` on. If `flipped`, it is for the side that is not to move. */
Expr *guard_of_line(Planner *planner, const Concept *concept, const Line *line, int first_step,
                    bool flipped);
/* If a line starts with a note that implies check, that note's guard; or else NULL. */
Expr *guard_of_first_check(Planner *planner, const Concept *concept, const Line *line);
Expr *guard_of(Planner *planner, const Concept *concept, bool flipped);

/* For one position: a weaker form of a guard that has rays, which reads no occupancy and has one
 * branch. It is true if there is none that rejects most positions. */
Expr *guard_by_lines(Graph *graph, Expr *guard);

static inline bool guard_is_rarely_passed(const Expr *guard)
{
    return guard->probability <= 0.05;
}

#endif
