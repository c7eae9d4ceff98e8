/* Eliminating variables: from a condition on one square at a time to operations on whole sets.
 * This knows the IR and nothing of games. */
#ifndef WYL_PLAN_QUERY_SOLVE_H
#define WYL_PLAN_QUERY_SOLVE_H

#include "compiler/ir/build.h"

/* The squares at which a condition holds, or if not `exact`, those and some more. Within the
 * variable's domain, that is; outside it the set means nothing. */
typedef struct {
    Expr *set;
    bool exact;
} Solution;

/* preimage.c: with no loop. */
Solution solve_square(Graph *graph, Expr *variable, Expr *condition);

/* offsets.c: the squares at which `set` is not empty, for a set made of steps alone; or NULL. */
Expr *solve_by_offsets(Graph *graph, Expr *variable, Expr *set);

/* exists.c: exactly, with a loop where there must be one. Variables are squares or choices. */
Expr *solve_exists(Graph *graph, ExprList variables, Expr *condition);
Expr *solve_selection(Graph *graph, Expr *variable, Expr *condition);
Expr *solve_count(Graph *graph, Expr *variable, Expr *condition);

/* choices.c: values of a symbolic choice that no OP_AMONG of a condition tells apart, and what the
 * condition is for them. It no longer depends on the variable if there is only one value. */
typedef struct {
    Expr *values;
    Expr *condition;
} Class;

typedef struct {
    Class *items;
    int count;
} Classes;

Classes choice_classes(Graph *graph, Expr *variable, Expr *condition);
/* A class for each of this one's values. */
Classes choice_singles(Graph *graph, Expr *variable, Class whole);
/* Can a set of values take the variable's place, and mean "some one of these"? */
bool choice_is_linear(Graph *graph, Expr *variable, Expr *expr);

/* join.c: nested loops, one for each range, over the values that meet a condition. */
typedef struct {
    Expr *variable; /* a square, piece or direction */
    Expr *set;
} Range;

typedef struct {
    int count;
    Range *ranges;
    Expr *condition;
} Join;

Expr *join_fold(Graph *graph, Fold fold, Join join, Expr *body);
/* The same join, with a square kept within a set. The square need not be one of its variables. */
Join join_within(Graph *graph, Join join, Expr *square, Expr *set);
/* The values that one of its squares takes. */
Solution join_image(Graph *graph, Join join, Expr *square);
/* The condition under which a fold's body counts for anything. */
Expr *join_gate(Graph *graph, Expr *body);

/* shapes.c: all the answers to a condition, as a few joins with no answer in common. */
typedef struct {
    Expr **values; /* of each variable: a constant, one of the join's, or a function of those */
    Join join;
} Shape;

typedef struct {
    Shape *items;
    int count;
} Shapes;

Shapes solve_shapes(Graph *graph, ExprList variables, Expr *condition);

#endif
