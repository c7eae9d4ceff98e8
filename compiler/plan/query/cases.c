/* Enumerates the solutions of a condition. Each class of pieces and directions becomes a separate
 * case, so no solution occurs twice. Within a class, a piece is computed from the board and a
 * direction from its two squares where possible, so that all of a rook's moves are one case. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/query/meaning.h"

enum { CASE_LIMIT = 2000 };

typedef struct {
    Graph *graph;
    ExprList variables;
    QueryCases cases;
} CaseSplitter;

static QueryCase copy_case(const CaseSplitter *splitter, QueryCase partial, Expr *condition)
{
    Arena *arena = splitter->graph->arena;
    size_t count = (size_t)splitter->variables.count;
    partial.values = arena_copy(arena, partial.values, sizeof(Expr *) * count);
    partial.join.ranges = arena_copy(arena, partial.join.ranges, sizeof(Range) * count);
    partial.join.condition = condition;
    return partial;
}

static void set_value(const CaseSplitter *splitter, QueryCase *partial, Expr *variable, Expr *value)
{
    Graph *graph = splitter->graph;
    for (int i = 0; i < splitter->variables.count; i++)
        partial->values[i] = expr_substitute(graph, partial->values[i], variable, value);
    partial->join.condition = expr_substitute(graph, partial->join.condition, variable, value);
}

static Expr *only_user(ExprList parts, const Expr *variable)
{
    Expr *user = NULL;
    for (int i = 0; i < parts.count; i++)
        if (expr_depends(parts.items[i], variable)) {
            if (user)
                return NULL;
            user = parts.items[i];
        }
    return user;
}

/* The choice's value as a function of the squares, or NULL if the squares may not determine it. */
static Expr *choice_from_squares(Graph *graph, Expr *variable, ChoiceClass class)
{
    Expr *test = only_user(expr_parts(graph, OP_AND, class.condition), variable);
    if (!test || test->op != OP_SOME || !choice_is_linear(graph, variable, test))
        return NULL;
    Expr *single = expr_single_factor(test->operands[0]);
    Expr *user = only_user(expr_parts(graph, OP_AND, test->operands[0]), variable);
    if (!single || single->op == OP_IF || !user || user == single)
        return NULL;
    Expr *square = expr_member(graph, single);

    if (user->op == OP_PICK) {
        Expr **operands = arena_copy(graph->arena, user->operands + 1,
                                     sizeof(Expr *) * (size_t)(user->count - 1));
        operands[0] = square;
        return expr_content(graph, operands);
    }
    bool far = user->op == OP_RAY;
    if ((user->op != OP_STEP && !far) || user->operands[1] != variable ||
        !user->operands[0]->single || user->operands[0]->op == OP_IF ||
        (far && geometry_rays_overlap(graph, class.values->bits)))
        return NULL;
    Expr *source = expr_member(graph, user->operands[0]);
    return EXPR_NODE(graph, OP_HEADING, TYPE_DIRECTION, far, user->number ? square : source,
                     user->number ? source : square, class.values);
}

static bool uses_other(const CaseSplitter *splitter, const QueryCase *partial, const Expr *expr,
                       int index)
{
    for (int i = 0; i < splitter->variables.count; i++)
        if (i != index && expr_depends(expr, splitter->variables.items[i]))
            return true;
    for (int i = 0; i < partial->join.count; i++)
        if (expr_depends(expr, partial->join.ranges[i].variable))
            return true;
    return false;
}

/* Gives a square the range that its own conditions allow, and a new variable with that domain. */
static void range_square(const CaseSplitter *splitter, QueryCase *partial, int index)
{
    Graph *graph = splitter->graph;
    Expr *variable = splitter->variables.items[index];
    ExprList conjuncts = expr_parts(graph, OP_AND, partial->join.condition);
    ExprList rest = {0};
    Expr *set = graph->everywhere;
    for (int i = 0; i < conjuncts.count; i++) {
        Expr *conjunct = conjuncts.items[i];
        SquareSolution solution = {0};
        if (expr_depends(conjunct, variable) && !uses_other(splitter, partial, conjunct, index))
            solution = solve_square(graph, variable, conjunct);
        if (solution.exact)
            set = expr_and(graph, set, solution.set);
        else
            list_push(graph, &rest, conjunct);
    }

    Expr *single = expr_single_factor(set);
    if (single || set == graph->nowhere)
        list_push(graph, &rest, expr_some(graph, set));
    partial->join.condition = expr_all(graph, TYPE_BOOL, rest);
    Expr *value = single ? expr_member(graph, single)
                         : expr_variable_within(graph, variable->name, expr_cells(graph, set->may));
    if (!single)
        partial->join.ranges[partial->join.count++] = (Range){value, set};
    set_value(splitter, partial, variable, value);
}

static void add_case(CaseSplitter *splitter, QueryCase partial)
{
    Graph *graph = splitter->graph;
    ExprList squares = {0};
    for (int i = 0; i < splitter->variables.count; i++)
        if (splitter->variables.items[i]->type == TYPE_SQUARE)
            list_push(graph, &squares, splitter->variables.items[i]);
    for (int i = 0; i < squares.count; i++)
        partial.join.condition =
            meaning_simplify_coordinates(graph, squares.items[i], partial.join.condition);
    if (squares.count == 2)
        partial.join.condition = meaning_simplify_link(graph, squares.items[0], squares.items[1],
                                                       partial.join.condition);
    for (int i = 0; i < splitter->variables.count; i++)
        if (splitter->variables.items[i]->type == TYPE_SQUARE)
            range_square(splitter, &partial, i);
    if (splitter->cases.count == CASE_LIMIT)
        graph_give_up(graph);
    if (partial.join.condition != graph->no)
        ARENA_PUSH(graph->arena, splitter->cases.items, splitter->cases.count, partial);
}

static void split(CaseSplitter *splitter, QueryCase partial, int index);

static void split_class(CaseSplitter *splitter, QueryCase partial, int index, ChoiceClass class)
{
    Graph *graph = splitter->graph;
    Expr *variable = splitter->variables.items[index];
    partial = copy_case(splitter, partial, class.condition);
    Expr **value = &partial.values[index];
    if (bits_count(class.values->bits) == 1) {
        *value = expr_as_value(graph, class.values);
    } else if (!expr_depends(class.condition, variable)) {
        *value = expr_variable_within(graph, variable->name, class.values);
        partial.join.ranges[partial.join.count++] = (Range){*value, class.values};
    } else if ((*value = choice_from_squares(graph, variable, class))) {
        partial.join.condition = expr_substitute(graph, class.condition, variable, class.values);
    } else {
        ChoiceClasses singles = choice_singles(graph, variable, class);
        for (int i = 0; i < singles.count; i++)
            split_class(splitter, partial, index, singles.items[i]);
        return;
    }
    split(splitter, partial, index + 1);
}

static void split(CaseSplitter *splitter, QueryCase partial, int index)
{
    ExprList variables = splitter->variables;
    while (index < variables.count && !type_is_choice(variables.items[index]->type))
        index++;
    if (index == variables.count) {
        add_case(splitter, partial);
        return;
    }
    ChoiceClasses classes =
        choice_classes(splitter->graph, variables.items[index], partial.join.condition);
    for (int i = 0; i < classes.count; i++)
        split_class(splitter, partial, index, classes.items[i]);
}

QueryCases solve_cases(Graph *graph, ExprList variables, Expr *condition)
{
    CaseSplitter splitter = {.graph = graph, .variables = variables};
    QueryCase whole = {variables.items,
                       {.ranges = ARENA_ARRAY(graph->arena, Range, variables.count)}};
    split(&splitter, copy_case(&splitter, whole, condition), 0);
    return splitter.cases;
}
