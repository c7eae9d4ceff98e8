/* Not, and, or and if. Conditions are kept in negation normal form, with their cheapest tests
 * first. Intersections and unions are flattened, with their operands in a canonical order. */
#include "compiler/ir/build.h"

#include "compiler/ir/geometry.h"

Expr *expr_nothing(Graph *graph, Type type)
{
    return type == TYPE_SET ? graph->nowhere : expr_constant(graph, type, 0);
}

static Expr *everything(Graph *graph, Type type)
{
    return type == TYPE_SET ? graph->everywhere : graph->yes;
}

static Expr *complement(Graph *graph, Expr *set)
{
    if (set->op == OP_CONSTANT) {
        Bits others = bits_minus(&graph->game->squares, set->bits);
        return expr_constant_set(graph, TYPE_SET, &others);
    }
    if (set->op == OP_CELLS)
        return expr_cells(graph, graph->contents & ~set->may);
    return EXPR_NODE(graph, OP_NOT, TYPE_SET, 0, set);
}

static Expr *negate(Graph *graph, Expr *condition)
{
    if (condition->op == OP_CONSTANT)
        return condition->number ? graph->no : graph->yes;
    if (condition->op != OP_AND && condition->op != OP_OR)
        return EXPR_NODE(graph, OP_NOT, TYPE_BOOL, 0, condition);
    ExprList negated = {0};
    for (int i = 0; i < condition->count; i++)
        list_push(graph, &negated, expr_not(graph, condition->operands[i]));
    return (condition->op == OP_AND ? expr_any : expr_all)(graph, TYPE_BOOL, negated);
}

Expr *expr_not(Graph *graph, Expr *a)
{
    if (a->op == OP_NOT)
        return a->operands[0];
    if (!a->negation)
        a->negation = a->type == TYPE_SET ? complement(graph, a) : negate(graph, a);
    return a->negation;
}

static bool are_complements(const Expr *a, const Expr *b)
{
    return (a->op == OP_NOT && a->operands[0] == b) || (b->op == OP_NOT && b->operands[0] == a);
}

static bool is_cheap_test(const Expr *condition)
{
    return condition->op == OP_SOME && !condition->heavy;
}

/* Rewrites (x and y) or (x and z) as x and (y or z), if y and z merge; or gives NULL. */
static Expr *factor_tests(Graph *graph, const Expr *a, const Expr *b)
{
    if (a->op != OP_AND || b->op != OP_AND || a->count != 2 || b->count != 2)
        return NULL;
    for (int i = 0; i < 4; i++) {
        Expr *y = a->operands[i / 2];
        Expr *z = b->operands[i % 2];
        Expr *shared = a->operands[1 - i / 2];
        if (shared == b->operands[1 - i % 2] && is_cheap_test(y) && is_cheap_test(z))
            return expr_and(graph, shared, expr_or(graph, y, z));
    }
    return NULL;
}

/* `a op b` as one simpler node, or NULL. */
static Expr *merge(Graph *graph, Op op, Expr *a, Expr *b)
{
    Expr *top = everything(graph, a->type);
    Expr *bottom = a->type == TYPE_SET ? graph->nowhere : graph->no;
    Expr *unit = op == OP_AND ? top : bottom;
    Expr *zero = op == OP_AND ? bottom : top;
    if (a == b || b == unit)
        return a;
    if (a == unit)
        return b;
    if (a == zero || b == zero || are_complements(a, b))
        return zero;
    if (a->type == TYPE_SET)
        return sets_merge(graph, op, a, b);
    if (op == OP_OR && is_cheap_test(a) && is_cheap_test(b))
        return expr_some(graph, expr_or(graph, a->operands[0], b->operands[0]));
    if (op == OP_OR)
        return factor_tests(graph, a, b);
    return a->op == OP_SOME && b->op == OP_SOME && sets_exclude(a->operands[0], b->operands[0])
               ? graph->no
               : NULL;
}

/* Adds an operand to those of an `op`, keeping the invariant that no two of them merge. */
static void add_part(Graph *graph, Op op, ExprList *parts, Expr *part)
{
    if (part->op == op) {
        for (int i = 0; i < part->count; i++)
            add_part(graph, op, parts, part->operands[i]);
        return;
    }
    graph_spend(graph, parts->count / 8);
    for (int i = 0; i < parts->count; i++) {
        Expr *merged = merge(graph, op, parts->items[i], part);
        if (merged == parts->items[i])
            return;
        if (merged) {
            for (parts->count--; i < parts->count; i++)
                parts->items[i] = parts->items[i + 1];
            add_part(graph, op, parts, merged);
            return;
        }
    }
    list_push(graph, parts, part);
}

static bool comes_before(Op op, const Expr *a, const Expr *b)
{
    if (a->type == TYPE_SET)
        return a->id < b->id;
    if (a->heavy || b->heavy) /* keep the planner's order */
        return !a->heavy;
    return op == OP_AND && a->cost < b->cost;
}

static void sort_parts(Op op, ExprList parts)
{
    for (int i = 1; i < parts.count; i++) {
        Expr *part = parts.items[i];
        int j = i;
        for (; j > 0 && comes_before(op, part, parts.items[j - 1]); j--)
            parts.items[j] = parts.items[j - 1];
        parts.items[j] = part;
    }
}

static Expr *connect(Graph *graph, Op op, Type type, ExprList given, bool sorted)
{
    ExprList parts = {0};
    for (int i = 0; i < given.count; i++)
        add_part(graph, op, &parts, given.items[i]);
    if (parts.count == 0)
        return op == OP_AND ? everything(graph, type) : expr_nothing(graph, type);
    if (parts.count == 1)
        return parts.items[0];
    if (sorted)
        sort_parts(op, parts);
    Expr *whole = expr_node(graph, op, type, 0, parts.count, parts.items);
    return type == TYPE_SET && whole->may == whole->must ? expr_cells(graph, whole->may) : whole;
}

Expr *expr_all(Graph *graph, Type type, ExprList parts)
{
    return connect(graph, OP_AND, type, parts, true);
}

Expr *expr_any(Graph *graph, Type type, ExprList parts)
{
    return connect(graph, OP_OR, type, parts, true);
}

Expr *expr_in_order(Graph *graph, Op op, ExprList conditions)
{
    return connect(graph, op, TYPE_BOOL, conditions, false);
}

static Expr *connect_two(Graph *graph, Op op, Expr *a, Expr *b)
{
    Expr *merged = a->op == OP_CONSTANT || b->op == OP_CONSTANT ? merge(graph, op, a, b) : NULL;
    return merged ? merged : connect(graph, op, a->type, EXPR_LIST(a, b), true);
}

Expr *expr_and(Graph *graph, Expr *a, Expr *b)
{
    return connect_two(graph, OP_AND, a, b);
}

Expr *expr_or(Graph *graph, Expr *a, Expr *b)
{
    return connect_two(graph, OP_OR, a, b);
}

Expr *expr_minus(Graph *graph, Expr *a, Expr *b)
{
    return expr_and(graph, a, expr_not(graph, b));
}

static Expr *simplify_boolean_if(Graph *graph, Expr *condition, Expr *then, Expr *otherwise)
{
    if (otherwise == graph->no)
        return expr_and(graph, condition, then);
    if (then == graph->no)
        return expr_minus(graph, otherwise, condition);
    if (then == graph->yes || then == condition)
        return expr_or(graph, condition, otherwise);
    if (otherwise == graph->yes)
        return expr_or(graph, expr_not(graph, condition), then);
    return NULL;
}

Expr *expr_if(Graph *graph, Expr *condition, Expr *then, Expr *otherwise)
{
    if (condition->op == OP_CONSTANT)
        return condition->number ? then : otherwise;
    if (then == otherwise)
        return then;
    Expr *truth =
        then->type == TYPE_BOOL ? simplify_boolean_if(graph, condition, then, otherwise) : NULL;
    if (truth)
        return truth;
    if (then->op == OP_IF && then->operands[2] == otherwise)
        return expr_if(graph, expr_and(graph, condition, then->operands[0]), then->operands[1],
                       otherwise);
    return EXPR_NODE(graph, OP_IF, then->type, 0, condition, then, otherwise);
}

Expr *expr_when(Graph *graph, Expr *condition, Expr *value)
{
    return expr_if(graph, condition, value, expr_nothing(graph, value->type));
}
