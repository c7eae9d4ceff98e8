/* Query planning: from a condition on one square at a time to operations on whole bitboards.
 *
 * This folder takes an IR condition and some of its variables, and gives an expression without
 * them, with loops only where it cannot avoid them. It assumes that each variable is a square or a
 * symbolic choice of pieces or directions. It knows the IR, and nothing of rules or concepts. */
#ifndef WYL_PLAN_QUERY_SOLVE_H
#define WYL_PLAN_QUERY_SOLVE_H

#include "compiler/ir/build.h"

/* The squares at which a condition holds, or a superset of them if not `exact`. Outside the
 * variable's domain the set is unspecified. */
typedef struct {
    Expr *set;
    bool exact;
} SquareSolution;

/* preimage.c: solves a condition for a square, without adding a loop. */
SquareSolution solve_square(Graph *graph, Expr *variable, Expr *condition);

/* offsets.c: the variable's values for which `set` is not empty. NULL unless the set uses the
 * variable only through steps. */
Expr *solve_by_offsets(Graph *graph, Expr *variable, Expr *set);

/* hoist.c: the same condition. A loop whose body does not use the variable is replaced by a test on
 * a named set that does not use it either, so that one run of the loop serves all its values. */
Expr *hoist_loops(Graph *graph, Expr *condition, Expr *variable);
/* The same value, with the floods that use no variable but the state computed first, and so once.
 */
Expr *hoist_floods(Graph *graph, Expr *expr);

/* exists.c: whether the condition has a solution, the set of its solutions, and their number. */
Expr *solve_exists(Graph *graph, ExprList variables, Expr *condition);
Expr *solve_selection(Graph *graph, Expr *variable, Expr *condition);
Expr *solve_count(Graph *graph, Expr *variable, Expr *condition);

typedef struct {
    Expr *with, *without; /* the conjuncts that use a variable, and the rest */
} Conjuncts;

/* It splits the factors of a set in the same way. */
Conjuncts conjuncts_split(Graph *graph, const Expr *variable, Expr *condition);
/* The same for the alternatives of a disjunction. */
Conjuncts alternatives_split(Graph *graph, const Expr *variable, Expr *condition);

/* choices.c: an equivalence class of a symbolic choice's values, which no OP_AMONG in a condition
 * distinguishes, and the condition simplified for them. */
typedef struct {
    Expr *values;
    Expr *condition; /* free of the variable if there is only one value */
} ChoiceClass;

typedef struct {
    ChoiceClass *items;
    int count;
} ChoiceClasses;

ChoiceClasses choice_classes(Graph *graph, Expr *variable, Expr *condition);
/* Splits a class into one for each value. */
ChoiceClasses choice_singles(Graph *graph, Expr *variable, ChoiceClass whole);
/* Does `expr` distribute over union in the variable, so that a set of values can replace it? */
bool choice_is_linear(Graph *graph, Expr *variable, Expr *expr);

/* join.c: a join is nested loops, one for each range, over the values that meet a condition. */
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
/* Combines the folds of several bodies, which share the loop over one of the join's squares. */
Expr *join_fold_each(Graph *graph, Fold fold, Join join, const Expr *square, ExprList bodies);
/* Restricts a square to a set. The square need not be one of the join's variables. */
Join join_within(Graph *graph, Join join, Expr *square, Expr *set);
/* The set of values that a square takes over the join. */
SquareSolution join_image(Graph *graph, Join join, Expr *square);
/* A condition without which a loop's body is false, 0 or empty. */
Expr *join_body_condition(Graph *graph, Expr *body);

/* cases.c: all the solutions of a condition, as a few disjoint joins. */
typedef struct {
    Expr **values; /* for each variable: a constant, or an expression over the join's variables */
    Join join;
} QueryCase;

typedef struct {
    QueryCase *items;
    int count;
} QueryCases;

QueryCases solve_cases(Graph *graph, ExprList variables, Expr *condition);

#endif
