/* The simplifier, as constructors. Each gives a node with the stated value, after constant folding
 * and local algebraic rewrites, so no separate pass is needed. No constant is left inside a
 * condition, because libtcc would miscompile it. */
#ifndef WYL_IR_BUILD_H
#define WYL_IR_BUILD_H

#include "compiler/ir/expr.h"

/* logic.c: these work on both booleans and sets. */
Expr *expr_not(Graph *graph, Expr *a);
Expr *expr_and(Graph *graph, Expr *a, Expr *b);
Expr *expr_or(Graph *graph, Expr *a, Expr *b);
Expr *expr_minus(Graph *graph, Expr *a, Expr *b);
Expr *expr_all(Graph *graph, Type type, ExprList parts);
Expr *expr_any(Graph *graph, Type type, ExprList parts);
/* OP_AND or OP_OR of conditions, which are tested in the order given. */
Expr *expr_in_order(Graph *graph, Op op, ExprList conditions);
Expr *expr_if(Graph *graph, Expr *condition, Expr *then, Expr *otherwise);
/* `value` if the condition holds, and otherwise false, 0 or the empty set. */
Expr *expr_when(Graph *graph, Expr *condition, Expr *value);
Expr *expr_nothing(Graph *graph, Type type);

/* sets.c */
Expr *expr_cells(Graph *graph, Contents contents);
Expr *expr_only(Graph *graph, Expr *square);
Expr *expr_member(Graph *graph, Expr *single);
/* The set of the lowest member. The simplifier assumes that it is not empty, so test `set` for
 * that. */
Expr *expr_least(Graph *graph, Expr *set);
Expr *expr_some(Graph *graph, Expr *set);
Expr *expr_many(Graph *graph, Expr *set);
Expr *expr_size(Graph *graph, Expr *set);
Expr *expr_has(Graph *graph, Expr *set, Expr *square);
/* A reach is an OP_STEP, OP_RAY or OP_FLOOD. `directions` is a choice or a value. Rays and floods
 * pass the squares of `through`, which is NULL for a step. */
Expr *expr_reach(Graph *graph, Op op, Expr *sources, Expr *directions, Expr *through);
/* The same reach as `like`: from other sources, in reverse, or with other operands. */
Expr *expr_reach_from(Graph *graph, const Expr *like, Expr *sources);
Expr *expr_reach_back(Graph *graph, const Expr *like, Expr *targets);
Expr *expr_reach_like(Graph *graph, const Expr *like, Expr *const *operands);
/* The set itself or an operand of its intersection, if that has exactly one member; or NULL. */
Expr *expr_single_factor(Expr *set);
/* Is it evident that at least one of the two sets is empty? */
bool sets_exclude(const Expr *a, const Expr *b);
/* The intersection or union of two sets, if it simplifies; or NULL. */
Expr *sets_merge(Graph *graph, Op op, Expr *a, Expr *b);

/* scalars.c */
Expr *expr_number(Graph *graph, int64_t number);
/* OP_ADD, OP_SUBTRACT, OP_MULTIPLY or OP_DIVIDE, on numbers or words. */
Expr *expr_arithmetic(Graph *graph, Op op, Expr *a, Expr *b);
Expr *expr_less(Graph *graph, Expr *a, Expr *b);
/* Compares two numbers, squares, pieces or directions. A constant choice must have one value. */
Expr *expr_equal(Graph *graph, Expr *a, Expr *b);
/* Is the square, piece or direction one of a constant set? */
Expr *expr_among(Graph *graph, Expr *value, const Bits *members);
/* `operands` are those of OP_PICK, except that the first may also be a value. */
Expr *expr_pick(Graph *graph, Expr *const *operands);
Expr *expr_content(Graph *graph, Expr *const *operands);
/* Convert between a constant piece or direction and a choice of one. Other nodes are unchanged. */
Expr *expr_as_choice(Graph *graph, Expr *value);
Expr *expr_as_value(Graph *graph, Expr *choice);

/* control.c */
Type fold_type(Fold fold);
Expr *expr_fold(Graph *graph, Fold fold, Expr *variable, Expr *set, Expr *body);
Expr *expr_combine(Graph *graph, Fold fold, ExprList values);
Expr *expr_named(Graph *graph, const char *name, Expr *value);
/* Computes, before the body, those of `values` that it uses. */
Expr *expr_let(Graph *graph, ExprList values, Expr *body);
Expr *expr_call(Graph *graph, Function *function, ExprList arguments);
/* Any node that names a function, unsimplified. */
Expr *expr_with_callee(Graph *graph, Op op, Type type, Function *callee, ExprList operands);

/* bitwise.c: `op` is one of OP_BIT_NOT to OP_POPCOUNT, and `b` is NULL if it is unary. */
Expr *expr_word(Graph *graph, Word word);
Expr *expr_bitwise(Graph *graph, Op op, Expr *a, Expr *b);
/* `table[index]`, or its address if the type is TYPE_ENTRY. */
Expr *expr_table_entry(Graph *graph, Type type, const Table *table, Expr *index);

/* rebuild.c */
Expr *expr_rebuild(Graph *graph, Expr *expr, Expr *const *operands);
Expr *expr_substitute(Graph *graph, Expr *expr, Expr *variable, Expr *value);

/* The same value, given that no square has one of these contents. */
Expr *expr_without(Graph *graph, Expr *expr, Contents absent);

/* Rewrites the nodes that depend on `variable`, from the top down. `replace` gives a node's new
 * value, or NULL to have its operands rewritten. */
typedef Expr *Replacement(Graph *graph, Expr *node, void *context);
Expr *expr_rewrite(Graph *graph, Expr *expr, Expr *variable, Replacement *replace, void *context);

#define EXPR_LIST(...)                                                                             \
    ((ExprList){(Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *)})

#endif
