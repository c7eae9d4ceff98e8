/* Grounding: what a condition means, however it is written. Its quantifiers, rays and arithmetic
 * are expanded over the squares of the board, which leaves a DNF of their contents. */
#ifndef WYL_PLAN_QUERY_GROUND_H
#define WYL_PLAN_QUERY_GROUND_H

#include "compiler/plan/query/dnf.h"

enum { BINDING_MAX = 16 };

typedef struct {
    const Expr *node; /* a variable, or an OP_MEMBER */
    int square;
} SquareBinding;

typedef struct {
    const Graph *graph;
    DnfBuilder builder;
    Contents royal;   /* a piece that is on `royal_square` and no other; or 0 */
    int royal_square; /* -1 if there is no such piece */
    int work_limit;   /* for each condition */
    int side;
    bool has_read_side;
    int binding_count;
    SquareBinding bindings[BINDING_MAX];
} Grounder;

/* A DNF that the condition implies if `upper`, and otherwise one that implies it. The two are
 * equivalent unless it reads flags or counters, calls a function, counts past one or is too large.
 * They live in the builder's arena. */
Dnf ground_condition(Grounder *grounder, const Expr *condition, bool upper);

#endif
