/* A query that compares pieces is solved once for each kind, with the same steps and rays in every
 * alternative. Since those are monotone, one copy on the union of the kinds covers them all. */
#include "compiler/plan/query/widen.h"

/* A superset of both sets, of the shape that they share; or NULL. */
static Expr *cover(Graph *graph, Expr *a, Expr *b)
{
    if (a == b)
        return a;
    if (a->op == OP_CELLS && b->op == OP_CELLS)
        return (a->may & b->may) ? expr_or(graph, a, b) : NULL;
    if (a->op != b->op || a->count != b->count || a->number != b->number ||
        (a->op != OP_AND && !expr_is_reach(a)))
        return NULL;
    graph_spend(graph, a->count);
    ExprList operands = {0};
    for (int i = 0; i < a->count; i++) {
        Expr *covered = a->op == OP_AND ? NULL : cover(graph, a->operands[i], b->operands[i]);
        for (int j = 0; a->op == OP_AND && !covered && j < b->count; j++)
            covered = cover(graph, a->operands[i], b->operands[j]);
        if (!covered)
            return NULL;
        list_push(graph, &operands, covered);
    }
    return expr_rebuild(graph, a, operands.items);
}

static void add_alternative(Graph *graph, ExprList *alternatives, Expr *set)
{
    for (int i = 0; i < alternatives->count; i++) {
        Expr *both = cover(graph, alternatives->items[i], set);
        if (both) {
            alternatives->items[i] = both;
            return;
        }
    }
    list_push(graph, alternatives, set);
}

static void add_alternatives(Graph *graph, ExprList *alternatives, Expr *set)
{
    if (set->op == OP_IF || set->op == OP_OR) {
        for (int i = set->op == OP_IF; i < set->count; i++)
            add_alternatives(graph, alternatives, set->operands[i]);
        return;
    }
    if (set->op == OP_AND || expr_is_reach(set)) {
        ExprList operands = {0};
        for (int i = 0; i < set->count; i++) {
            Expr *operand = set->operands[i];
            list_push(graph, &operands,
                      operand->type == TYPE_SET ? widen(graph, operand) : operand);
        }
        set = expr_rebuild(graph, set, operands.items);
    }
    add_alternative(graph, alternatives, set);
}

Expr *widen(Graph *graph, Expr *set)
{
    ExprList alternatives = {0};
    graph_spend(graph, 1);
    add_alternatives(graph, &alternatives, set);
    return expr_any(graph, TYPE_SET, alternatives);
}
