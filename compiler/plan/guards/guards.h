/* Guards: cheap necessary conditions, which reject most positions before any search.
 *
 * This folder takes a concept, or any condition, and gives a condition that is true wherever that
 * one is, and that uses only steps, rays and set operations on the function's own state. It assumes
 * that the state is valid. */
#ifndef WYL_PLAN_GUARDS_GUARDS_H
#define WYL_PLAN_GUARDS_GUARDS_H

#include "compiler/plan/regression/regression.h"

/* A guard for a line from `first_step` on. If `flipped`, it is for the side that is not to move. */
Expr *guard_of_line(Planner *planner, const Concept *concept, const Line *line, int first_step,
                    bool flipped);
Expr *guard_of(Planner *planner, const Concept *concept, bool flipped);

/* For each content of a square some moves later, what the square may have held at the root. */
typedef struct {
    Contents of[2 * PIECE_MAX];
} ContentOrigins;

/* In these two, NULL origins mean that no move has been made. */
Contents origins_of(const ContentOrigins *origins, Contents contents);
/* Turns a condition on the later state into a guard on the root. */
Expr *weaken(Graph *graph, Expr *condition, const ContentOrigins *origins);

/* Lets all rays from a unique piece pass the same contents, if that adds few, so that they become
 * common subexpressions. */
Expr *weaken_rays(Graph *graph, Expr *guard);
/* Adapts a guard to a partial position, in which some pieces are yet to be put on empty squares.
 * `unplaced` is an array that counts them by content. */
Expr *weaken_unplaced(Graph *graph, Expr *guard, Expr *unplaced);

#endif
