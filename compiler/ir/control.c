/* Loops, series, named values and calls. A loop is removed if its body does not use its variable,
 * or if it runs at most once. */
#include "compiler/ir/build.h"

#include "compiler/ir/module.h"

Type fold_type(Fold fold)
{
    return fold == FOLD_ANY ? TYPE_BOOL : fold == FOLD_UNION ? TYPE_SET : TYPE_NUMBER;
}

static Expr *fold_invariant(Graph *graph, Fold fold, Expr *set, Expr *body)
{
    if (set->type != TYPE_SET && !set->bits)
        return NULL;
    if (fold != FOLD_SUM)
        return set->bits ? body : expr_when(graph, expr_some(graph, set), body);
    return body->heavy ? NULL : expr_arithmetic(graph, OP_MULTIPLY, expr_size(graph, set), body);
}

Expr *expr_fold(Graph *graph, Fold fold, Expr *variable, Expr *set, Expr *body)
{
    Expr *nothing = expr_nothing(graph, body->type);
    if (body == nothing || set == graph->nowhere || expr_is_constant(set, 0))
        return nothing;
    Expr *simpler = expr_depends(body, variable) ? NULL : fold_invariant(graph, fold, set, body);
    if (simpler)
        return simpler;
    if (set->type == TYPE_SET) {
        if (set->op == OP_IF && set->operands[2] == graph->nowhere)
            return expr_when(graph, set->operands[0],
                             expr_fold(graph, fold, variable, set->operands[1], body));
        Expr *single = expr_single_factor(set);
        if (single)
            return expr_when(graph, expr_some(graph, set),
                             expr_substitute(graph, body, variable, expr_member(graph, single)));
    }
    return EXPR_NODE(graph, OP_FOLD, body->type, fold, variable, set, body);
}

Expr *expr_combine(Graph *graph, Fold fold, ExprList values)
{
    if (fold == FOLD_ANY || fold == FOLD_UNION)
        return expr_any(graph, fold_type(fold), values);
    ExprList parts = {0};
    for (int i = 0; i < values.count; i++) {
        Expr *value = values.items[i];
        bool nested = value->op == OP_SERIES && value->number == fold;
        for (int j = 0; nested && j < value->count; j++)
            list_push(graph, &parts, value->operands[j]);
        if (!nested && !expr_is_constant(value, 0))
            list_push(graph, &parts, value);
    }
    if (parts.count < 2)
        return parts.count ? parts.items[0] : expr_number(graph, 0);
    return expr_node(graph, OP_SERIES, TYPE_NUMBER, fold, parts.count, parts.items);
}

Expr *expr_named(Graph *graph, const char *name, Expr *value)
{
    if (value->op == OP_CONSTANT || value->op == OP_NAMED || value->op == OP_VARIABLE)
        return value;
    return expr_intern(
        graph,
        (Expr){.op = OP_NAMED, .type = value->type, .name = name, .count = 1, .operands = &value});
}

Expr *expr_let(Graph *graph, ExprList values, Expr *body)
{
    ExprList operands = {0};
    list_push(graph, &operands, body);
    for (int i = 0; i < values.count; i++) {
        Expr *value = values.items[i];
        if (value->count > 0 && !list_has(operands, value) && expr_contains(graph, body, value))
            list_push(graph, &operands, value);
    }
    if (operands.count == 1)
        return body;
    return expr_node(graph, OP_LET, body->type, 0, operands.count, operands.items);
}

Expr *expr_call(Graph *graph, Function *function, ExprList arguments)
{
    if (function->body && function->body->op == OP_CONSTANT)
        return function->body;
    return expr_with_callee(graph, OP_CALL, function->result, function, arguments);
}

Expr *expr_with_callee(Graph *graph, Op op, Type type, Function *callee, ExprList operands)
{
    return expr_intern(graph, (Expr){.op = op,
                                     .type = type,
                                     .function = callee,
                                     .count = operands.count,
                                     .operands = operands.items});
}
