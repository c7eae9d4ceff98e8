/* Rebuilds a node from new operands, simplifying it again. Substitution is built on this. */
#include "compiler/ir/build.h"

#include <string.h>

Expr *expr_rebuild(Graph *graph, Expr *expr, Expr *const *operands)
{
    if (expr->count == 0 || !memcmp(operands, expr->operands, sizeof(Expr *) * (size_t)expr->count))
        return expr;
    ExprList list = {(Expr **)operands, expr->count};
    Expr *a = operands[0];
    Expr *b = expr->count > 1 ? operands[1] : NULL;
    switch (expr->op) {
    case OP_NOT:
        return expr_not(graph, a);
    case OP_AND:
        return expr_all(graph, expr->type, list);
    case OP_OR:
        return expr_any(graph, expr->type, list);
    case OP_IF:
        return expr_if(graph, a, b, operands[2]);
    case OP_SOME:
        return expr_some(graph, a);
    case OP_MANY:
        return expr_many(graph, a);
    case OP_SIZE:
        return expr_size(graph, a);
    case OP_ONLY:
        return expr_only(graph, a);
    case OP_LEAST:
        return expr_least(graph, a);
    case OP_MEMBER:
        return expr_member(graph, a);
    case OP_STEP:
    case OP_RAY:
    case OP_FLOOD:
        return expr_reach_like(graph, expr, operands);
    case OP_AMONG:
        return operands[1]->bits ? expr_among(graph, a, b->bits) : expr_equal(graph, a, b);
    case OP_PICK:
        return expr_pick(graph, operands);
    case OP_CONTENT:
        return expr_content(graph, operands);
    case OP_EQUAL:
        return expr_equal(graph, a, b);
    case OP_LESS:
        return expr_less(graph, a, b);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return expr_arithmetic(graph, expr->op, a, b);
    case OP_FOLD:
        return expr_fold(graph, (Fold)expr->number, a, b, operands[2]);
    case OP_SERIES:
        return expr_combine(graph, (Fold)expr->number, list);
    case OP_NAMED:
        return expr_named(graph, expr->name, a);
    case OP_LET:
        return expr_let(graph, (ExprList){list.items + 1, list.count - 1}, a);
    default:
        break;
    }
    if (expr->op >= OP_BIT_NOT && expr->op <= OP_POPCOUNT)
        return expr_bitwise(graph, expr->op, a, b);
    Expr shape = *expr;
    shape.operands = operands;
    return expr_intern(graph, shape);
}

typedef struct {
    Graph *graph;
    Expr *variable;
    Replacement *replace;
    void *context;
    ExprMap done;
} Rewriter;

static Expr *rewrite(Rewriter *rewriter, Expr *expr)
{
    if (!expr_depends(expr, rewriter->variable))
        return expr;
    Graph *graph = rewriter->graph;
    Expr *result = map_get(&rewriter->done, expr);
    if (result)
        return result;
    result = rewriter->replace(graph, expr, rewriter->context);
    if (!result) {
        bool shadows = expr->op == OP_FOLD && expr->operands[0] == rewriter->variable;
        Expr **operands = ARENA_ARRAY(graph->arena, Expr *, expr->count);
        for (int i = 0; i < expr->count; i++)
            operands[i] =
                shadows && i != 1 ? expr->operands[i] : rewrite(rewriter, expr->operands[i]);
        result = expr_rebuild(graph, expr, operands);
    }
    map_put(graph, &rewriter->done, expr, result);
    return result;
}

Expr *expr_rewrite(Graph *graph, Expr *expr, Expr *variable, Replacement *replace, void *context)
{
    return rewrite(&(Rewriter){graph, variable, replace, context, {0}}, expr);
}

static Expr *replace_variable(Graph *graph, Expr *node, void *value)
{
    (void)graph;
    return node->op == OP_VARIABLE ? value : NULL;
}

Expr *expr_substitute(Graph *graph, Expr *expr, Expr *variable, Expr *value)
{
    return expr_rewrite(graph, expr, variable, replace_variable, value);
}

static Expr *remove_contents(Graph *graph, Expr *node, void *absent)
{
    return node->op == OP_CELLS ? expr_cells(graph, node->may & ~*(Contents *)absent) : NULL;
}

Expr *expr_without(Graph *graph, Expr *expr, Contents absent)
{
    return expr_rewrite(graph, expr, graph->state, remove_contents, &absent);
}
