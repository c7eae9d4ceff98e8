/* Upper bounds of conditions and sets that use only steps, rays, set operations and comparisons of
 * counters, and so need no loop. */
#ifndef WYL_PLAN_QUERY_WEAKEN_H
#define WYL_PLAN_QUERY_WEAKEN_H

#include "compiler/ir/build.h"

/* For each content of a square some moves later, what the square may have held at the root. */
typedef struct {
    Contents of[2 * PIECE_MAX];
} ContentOrigins;

/* In these two, NULL origins mean that no move has been made. */
Contents origins_of(const ContentOrigins *origins, Contents contents);
/* Turns a condition or set on the later state into an upper bound on the root. */
Expr *weaken(Graph *graph, Expr *condition, const ContentOrigins *origins);
/* An upper bound on the same state, which uses no square variable but this one. */
Expr *weaken_for_square(Graph *graph, Expr *condition, Expr *square);

/* Lets all rays from a unique piece pass the same contents, if that adds few, so that they become
 * common subexpressions. */
Expr *weaken_rays(Graph *graph, Expr *guard);
/* Lets them pass everything, so that each is one look-up. */
Expr *weaken_to_lines(Graph *graph, Expr *guard);
/* Adapts a guard to a partial position, in which some pieces are yet to be put on empty squares.
 * `unplaced` is an array that counts them by content. */
Expr *weaken_unplaced(Graph *graph, Expr *guard, Expr *unplaced);

#endif
