#include "compiler/plan/query/solve.h"

/* The hoisted loop runs over more squares, so the variable must leave at least this share. */
static const double SHARE_MIN = 0.5;

static Expr *hoist(Graph *graph, Expr *node, void *variable)
{
    if (node->op != OP_FOLD || node->type != TYPE_BOOL || node->operands[1]->type != TYPE_SET ||
        expr_depends(node->operands[2], variable))
        return NULL;
    Expr *square = node->operands[0];
    ExprList factors = expr_parts(graph, OP_AND, node->operands[1]), fixed = {0}, varying = {0};
    for (int i = 0; i < factors.count; i++)
        list_push(graph, expr_depends(factors.items[i], variable) ? &varying : &fixed,
                  factors.items[i]);
    if (expr_all(graph, TYPE_SET, varying)->probability < SHARE_MIN)
        return NULL;
    list_push(graph, &fixed, expr_cells(graph, node->operands[1]->may));
    Expr *solutions = expr_fold(graph, FOLD_UNION, square, expr_all(graph, TYPE_SET, fixed),
                                expr_when(graph, node->operands[2], expr_only(graph, square)));
    list_push(graph, &varying, expr_named(graph, "solutions", solutions));
    return expr_some(graph, expr_all(graph, TYPE_SET, varying));
}

Expr *hoist_loops(Graph *graph, Expr *condition, Expr *variable)
{
    return expr_rewrite(graph, condition, variable, hoist, variable);
}
