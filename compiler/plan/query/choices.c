/* There are few pieces and directions, so their variables are eliminated at compile time. Their
 * values are split into the classes that a condition distinguishes, and each class gets its own
 * code. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"

typedef struct {
    Expr *variable;
    int count;
    Bits classes[DIRECTION_MAX > PIECE_MAX ? DIRECTION_MAX : PIECE_MAX];
    ExprMap seen;
} Partition;

static bool tests_variable(const Expr *expr, const Expr *variable)
{
    return expr->op == OP_AMONG && expr->operands[0] == variable && expr->operands[1]->bits;
}

static void refine(Graph *graph, Partition *partition, Expr *expr)
{
    if (!expr_depends(expr, partition->variable) || !map_visit(graph, &partition->seen, expr))
        return;
    for (int i = 0; i < expr->count; i++)
        refine(graph, partition, expr->operands[i]);
    if (!tests_variable(expr, partition->variable))
        return;
    for (int i = partition->count - 1; i >= 0; i--) {
        Bits outside = bits_minus(&partition->classes[i], expr->operands[1]->bits);
        Bits inside = bits_minus(&partition->classes[i], &outside);
        if (bits_count(&inside) && bits_count(&outside)) {
            partition->classes[i] = inside;
            partition->classes[partition->count++] = outside;
        }
    }
}

typedef struct {
    const Expr *variable;
    const Bits *values;
} Narrowing;

static Expr *decide_test(Graph *graph, Expr *node, void *context)
{
    const Narrowing *narrowing = context;
    if (!tests_variable(node, narrowing->variable))
        return NULL;
    return bits_within(narrowing->values, node->operands[1]->bits) ? graph->yes : graph->no;
}

static void add_class(Graph *graph, ChoiceClasses *classes, Expr *variable, const Bits *members,
                      Expr *condition)
{
    Expr *values = expr_constant_set(graph, variable->type, members);
    if (bits_count(members) == 1)
        condition = expr_substitute(graph, condition, variable, values);
    else
        condition =
            expr_rewrite(graph, condition, variable, decide_test, &(Narrowing){variable, members});
    if (condition != graph->no)
        ARENA_PUSH(graph->arena, classes->items, classes->count,
                   ((ChoiceClass){values, condition}));
}

/* The values that the condition's top-level conjuncts allow. */
static Bits allowed_values(Graph *graph, const Expr *variable, Expr *condition)
{
    Sort sort = variable->type == TYPE_PIECES ? SORT_PIECE : SORT_DIRECTION;
    Bits allowed = game_values(graph->game, sort);
    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    for (int i = 0; i < conjuncts.count; i++)
        if (tests_variable(conjuncts.items[i], variable))
            allowed = bits_common(&allowed, conjuncts.items[i]->operands[1]->bits);
    return allowed;
}

ChoiceClasses choice_classes(Graph *graph, Expr *variable, Expr *condition)
{
    Partition partition = {.variable = variable, .count = 1};
    partition.classes[0] = allowed_values(graph, variable, condition);
    ChoiceClasses classes = {0};
    if (bits_count(&partition.classes[0]) == 0)
        return classes;
    refine(graph, &partition, condition);
    for (int least = 0; least < DIRECTION_MAX; least++)
        for (int i = 0; i < partition.count; i++)
            if (bits_next(&partition.classes[i], 0) == least)
                add_class(graph, &classes, variable, &partition.classes[i], condition);
    return classes;
}

ChoiceClasses choice_singles(Graph *graph, Expr *variable, ChoiceClass whole)
{
    ChoiceClasses classes = {0};
    BITS_EACH (value, whole.values->bits) {
        Bits only = bits_only(value);
        add_class(graph, &classes, variable, &only, whole.condition);
    }
    return classes;
}

bool choice_is_linear(Graph *graph, Expr *variable, Expr *expr)
{
    if (expr == variable || !expr_depends(expr, variable))
        return true;
    graph_spend(graph, 1);
    int uses = 0;
    for (int i = 0; i < expr->count; i++) {
        Expr *operand = expr->operands[i];
        if (!expr_depends(operand, variable))
            continue;
        bool distributes = expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_SOME ||
                           (expr->op == OP_IF && expr->operands[2] == graph->nowhere) ||
                           (expr->op == OP_PICK && i == 0) || (expr_is_reach(expr) && i == 0) ||
                           (i == 1 && (expr->op == OP_STEP || expr->op == OP_RAY));
        if (!distributes || !choice_is_linear(graph, variable, operand))
            return false;
        uses++;
    }
    return uses == 1 || expr->op == OP_OR;
}
