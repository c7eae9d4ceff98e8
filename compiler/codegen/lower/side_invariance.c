/* A value that looks the same to both sides needs no test of the side, even where its parts do. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/geometry.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b)
{
    return (*(Expr *const *)a)->id - (*(Expr *const *)b)->id;
}

static Expr *shape_of(Lowering *lowering, Expr *expr, bool turned);

static Expr *find_shape(Lowering *lowering, Expr *expr, bool turned)
{
    Graph *graph = lowering->graph;
    if (expr->bits && turned && expr->type != TYPE_PIECES) {
        Bits seen =
            geometry_seen(graph, expr->type == TYPE_SET ? SORT_SQUARE : SORT_DIRECTION, expr->bits);
        return expr_constant_set(graph, expr->type, &seen);
    }
    bool of_side =
        expr->op == OP_AFTER || (expr->op == OP_FIELD && expr->type != TYPE_SET) ||
        (expr->op == OP_CONSTANT && (expr->type == TYPE_SQUARE || expr->type == TYPE_DIRECTION));
    if (expr->count == 0 || of_side)
        return of_side && turned ? expr_variable(graph, expr->type, "other") : expr;
    if (expr->op == OP_NAMED)
        return shape_of(lowering, expr->operands[0], turned);
    Expr shape = *expr;
    Expr **operands = ARENA_ARRAY(graph->arena, Expr *, expr->count);
    for (int i = 0; i < expr->count; i++)
        operands[i] = shape_of(lowering, expr->operands[i], turned);
    if (expr->op == OP_AND || expr->op == OP_OR)
        qsort(operands, (size_t)expr->count, sizeof(Expr *), by_id);
    shape.operands = operands;
    return expr_intern(graph, shape);
}

/* The expression as one side sees it, with what commutes in one order. It is only for comparing. */
static Expr *shape_of(Lowering *lowering, Expr *expr, bool turned)
{
    Expr *shape = map_get(&lowering->shapes[turned], expr);
    if (!shape) {
        shape = find_shape(lowering, expr, turned);
        map_put(lowering->graph, &lowering->shapes[turned], expr, shape);
    }
    return shape;
}

Lowering *symmetry_lowering(Lowering *lowering, Expr *expr)
{
    if (!lowering->in_lanes || expr->op != OP_OR || lowering->side->op == OP_CONSTANT ||
        shape_of(lowering, expr, false) != shape_of(lowering, expr, true))
        return lowering;
    Lowering *first_side = arena_copy(lowering->graph->arena, lowering, sizeof *lowering);
    first_side->side = expr_word(lowering->graph, 0);
    first_side->done = (ExprMap){0};
    return first_side;
}
