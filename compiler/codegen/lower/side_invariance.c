/* An expression that is the same for both sides needs no test of the side to move, even if its
 * operands differ: "a step left or a step right", for example. */
#include "compiler/codegen/lower/lowering.h"

#include "compiler/ir/geometry.h"

#include <stdlib.h>

enum { MANY_OPERANDS = 8 }; /* scalar code pays for the comparison only in so long a union */

static int by_id(const void *a, const void *b)
{
    return (*(Expr *const *)a)->id - (*(Expr *const *)b)->id;
}

static Expr *canonical_form(Lowering *lowering, Expr *expr, bool second_side);

static Expr *make_canonical_form(Lowering *lowering, Expr *expr, bool second_side)
{
    Graph *graph = lowering->graph;
    if (expr->bits && second_side && expr->type != TYPE_PIECES) {
        Bits seen =
            geometry_seen(graph, expr->type == TYPE_SET ? SORT_SQUARE : SORT_DIRECTION, expr->bits);
        return expr_constant_set(graph, expr->type, &seen);
    }
    bool depends_on_side =
        expr->op == OP_AFTER || (expr->op == OP_FIELD && expr->type != TYPE_SET) ||
        (expr->op == OP_CONSTANT && (expr->type == TYPE_SQUARE || expr->type == TYPE_DIRECTION));
    if (expr->count == 0 || depends_on_side)
        return depends_on_side && second_side ? expr_variable(graph, expr->type, "other") : expr;
    if (expr->op == OP_NAMED)
        return canonical_form(lowering, expr->operands[0], second_side);
    Expr shape = *expr;
    Expr **operands = ARENA_ARRAY(graph->arena, Expr *, expr->count);
    for (int i = 0; i < expr->count; i++)
        operands[i] = canonical_form(lowering, expr->operands[i], second_side);
    if (expr->op == OP_AND || expr->op == OP_OR)
        qsort(operands, (size_t)expr->count, sizeof(Expr *), by_id);
    shape.operands = operands;
    return expr_intern(graph, shape);
}

/* The expression as one side sees it, with commutative operands sorted. It is only for comparing.
 */
static Expr *canonical_form(Lowering *lowering, Expr *expr, bool second_side)
{
    Expr *shape = map_get(&lowering->canonical_forms[second_side], expr);
    if (!shape) {
        shape = make_canonical_form(lowering, expr, second_side);
        map_put(lowering->graph, &lowering->canonical_forms[second_side], expr, shape);
    }
    return shape;
}

Lowering *side_invariant_lowering(Lowering *lowering, Expr *expr)
{
    if ((!lowering->is_simd &&
         (expr->type != TYPE_SET || expr->heavy || expr->count < MANY_OPERANDS)) ||
        expr->op != OP_OR || lowering->side->op == OP_CONSTANT ||
        canonical_form(lowering, expr, false) != canonical_form(lowering, expr, true))
        return lowering;
    Lowering *first_side = arena_copy(lowering->graph->arena, lowering, sizeof *lowering);
    first_side->side = expr_word(lowering->graph, 0);
    first_side->done = (ExprMap){0};
    return first_side;
}
