#include "compiler/plan/simd/simd.h"

static bool can_compute(Graph *graph, ExprMap *seen, Expr *expr)
{
    if (expr->type == TYPE_WORD || !map_visit(graph, seen, expr))
        return true;
    bool fits = op_info[expr->op].simd && (expr->op != OP_SERIES || expr->number == FOLD_SUM) &&
                (expr->op != OP_VARIABLE || expr == graph->state);
    for (int i = 0; fits && i < expr->count; i++)
        fits = can_compute(graph, seen, expr->operands[i]);
    return fits;
}

bool simd_can_compute(Graph *graph, Expr *expr)
{
    return can_compute(graph, &(ExprMap){0}, expr);
}
