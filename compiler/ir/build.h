/* The simplifier. Each function gives a node with the stated value, in the simplest form that a
 * look at its operands finds, so that a graph is simple as soon as it is built. No constant is left
 * inside a condition, which libtcc would miscompile. */
#ifndef WYL_IR_BUILD_H
#define WYL_IR_BUILD_H

#include "compiler/ir/expr.h"

/* logic.c: on truth values and on sets alike. */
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
/* It counts as one square, so ask of the set itself whether there is one. */
Expr *expr_least(Graph *graph, Expr *set);
Expr *expr_some(Graph *graph, Expr *set);
Expr *expr_many(Graph *graph, Expr *set);
Expr *expr_size(Graph *graph, Expr *set);
Expr *expr_has(Graph *graph, Expr *set, Expr *square);
/* OP_STEP, OP_RAY or OP_FLOOD. `directions` is a choice or a value; a step has no `through`. */
Expr *expr_reach(Graph *graph, Op op, Expr *sources, Expr *directions, Expr *through);
/* The reach that `like` is, from other sources; and the same backwards. */
Expr *expr_reach_from(Graph *graph, const Expr *like, Expr *sources);
Expr *expr_reach_back(Graph *graph, const Expr *like, Expr *targets);
Expr *expr_reach_like(Graph *graph, const Expr *like, Expr *const *operands);
/* A factor of the set that has exactly one member, or NULL. */
Expr *expr_single_factor(Expr *set);
/* Is it plain that the two sets cannot both have a member? */
bool sets_exclude(const Expr *a, const Expr *b);
/* The intersection or union of two sets, if it is simpler than the two side by side; or NULL. */
Expr *sets_merge(Graph *graph, Op op, Expr *a, Expr *b);

/* values.c */
Expr *expr_number(Graph *graph, int64_t number);
/* OP_ADD, OP_SUBTRACT, OP_MULTIPLY or OP_DIVIDE, on numbers or words. */
Expr *expr_arithmetic(Graph *graph, Op op, Expr *a, Expr *b);
Expr *expr_less(Graph *graph, Expr *a, Expr *b);
/* Of two numbers, squares, pieces or directions. A choice stands for its one value. */
Expr *expr_equal(Graph *graph, Expr *a, Expr *b);
/* Is the square, piece or direction one of a constant set? */
Expr *expr_among(Graph *graph, Expr *value, const Bits *members);
/* `operands` as OP_PICK's, but the first may also be a value. */
Expr *expr_pick(Graph *graph, Expr *const *operands);
Expr *expr_content(Graph *graph, Expr *const *operands);
/* A constant piece or direction as a choice of one, and back. Anything else stays as it is. */
Expr *expr_as_choice(Graph *graph, Expr *value);
Expr *expr_as_value(Graph *graph, Expr *choice);

/* control.c */
Type fold_type(Fold fold);
Expr *expr_fold(Graph *graph, Fold fold, Expr *variable, Expr *set, Expr *body);
Expr *expr_combine(Graph *graph, Fold fold, ExprList values);
Expr *expr_then(Graph *graph, Fold fold, Expr *first, Expr *second);
Expr *expr_named(Graph *graph, const char *name, Expr *value);
/* Computes those of `values` that the body uses, before it. */
Expr *expr_let(Graph *graph, ExprList values, Expr *body);
Expr *expr_call(Graph *graph, Function *function, ExprList arguments);
/* Any node that names a function, unsimplified. */
Expr *expr_with_callee(Graph *graph, Op op, Type type, Function *callee, ExprList operands);

/* words.c: OP_BIT_NOT to OP_POPCOUNT. `b` is NULL for those with one operand. */
Expr *expr_word(Graph *graph, Word word);
Expr *expr_bitwise(Graph *graph, Op op, Expr *a, Expr *b);
/* `table[index]`, or its address if the type is TYPE_ENTRY. */
Expr *expr_table_entry(Graph *graph, Type type, const Table *table, Expr *index);

/* rewrite.c */
Expr *expr_rebuild(Graph *graph, Expr *expr, Expr *const *operands);
Expr *expr_substitute(Graph *graph, Expr *expr, Expr *variable, Expr *value);

/* Rebuilds what depends on `variable`, from the top down. `replace` gives a node's new value, or
 * NULL to have its operands rewritten. */
typedef Expr *Replacement(Graph *graph, Expr *node, void *context);
Expr *expr_rewrite(Graph *graph, Expr *expr, Expr *variable, Replacement *replace, void *context);

#define EXPR_LIST(...)                                                                             \
    ((ExprList){(Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *)})

#endif
