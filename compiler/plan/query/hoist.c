#include "compiler/plan/query/solve.h"

/* The hoisted loop runs over more squares, so the variable must leave at least this share. */
static const double SHARE_MIN = 0.5;

static Expr *hoist(Graph *graph, Expr *node, void *variable)
{
    if (node->op != OP_FOLD || node->type != TYPE_BOOL || node->operands[1]->type != TYPE_SET ||
        expr_depends(node->operands[2], variable))
        return NULL;
    Expr *square = node->operands[0];
    Conjuncts range = conjuncts_split(graph, variable, node->operands[1]);
    if (range.with->probability < SHARE_MIN)
        return NULL;
    Expr *fixed = expr_and(graph, range.without, expr_cells(graph, node->operands[1]->may));
    Expr *solutions = expr_fold(graph, FOLD_UNION, square, fixed,
                                expr_when(graph, node->operands[2], expr_only(graph, square)));
    return expr_some(graph, expr_and(graph, range.with, expr_named(graph, "solutions", solutions)));
}

Expr *hoist_loops(Graph *graph, Expr *condition, Expr *variable)
{
    return expr_rewrite(graph, condition, variable, hoist, variable);
}

Expr *hoist_floods(Graph *graph, Expr *expr)
{
    ExprList floods = expr_find_all(graph, expr, OP_FLOOD), fixed = {0};
    for (int i = 0; i < floods.count; i++)
        if (floods.items[i]->free_count == 1 && floods.items[i]->free[0] == graph->state)
            list_push(graph, &fixed, floods.items[i]);
    return expr_let(graph, fixed, expr);
}
