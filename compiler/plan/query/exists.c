/* Eliminates existential quantifiers. Choices go first, class by class. Squares then go one at a
 * time, by the minimum-degree heuristic, and need a loop only where the query has a cycle. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"

static Conjuncts split_parts(Graph *graph, Op op, const Expr *variable, Expr *condition)
{
    ExprList parts = expr_parts(graph, op, condition);
    ExprList sides[2] = {0};
    for (int i = 0; i < parts.count; i++)
        list_push(graph, &sides[expr_depends(parts.items[i], variable)], parts.items[i]);
    Expr *(*combine)(Graph *, Type, ExprList) = op == OP_AND ? expr_all : expr_any;
    return (Conjuncts){combine(graph, condition->type, sides[1]),
                       combine(graph, condition->type, sides[0])};
}

Conjuncts conjuncts_split(Graph *graph, const Expr *variable, Expr *condition)
{
    return split_parts(graph, OP_AND, variable, condition);
}

Conjuncts alternatives_split(Graph *graph, const Expr *variable, Expr *condition)
{
    return split_parts(graph, OP_OR, variable, condition);
}

static Expr *within_domain(Graph *graph, const Expr *variable, Expr *set)
{
    return variable->domain ? expr_and(graph, set, variable->domain) : set;
}

/* The one square that some conjunct allows the variable, or NULL. */
static Expr *forced_square(Graph *graph, Expr *variable, Expr *condition)
{
    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    for (int i = 0; i < conjuncts.count; i++) {
        if (conjuncts.items[i]->op != OP_SOME)
            continue;
        ExprList factors = expr_parts(graph, OP_AND, conjuncts.items[i]->operands[0]);
        if (!list_has(factors, expr_only(graph, variable)))
            continue;
        for (int j = 0; j < factors.count; j++)
            if (factors.items[j]->single && !expr_depends(factors.items[j], variable))
                return expr_member(graph, factors.items[j]);
    }
    return NULL;
}

/* Folds `value` over the squares that meet the condition, testing only what was not solved. */
static Expr *loop(Graph *graph, Fold fold, Expr *variable, Expr *condition, Expr *value)
{
    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    ExprList tests = {0};
    Expr *set = within_domain(graph, variable, graph->everywhere);
    for (int i = 0; i < conjuncts.count; i++) {
        SquareSolution solution = solve_square(graph, variable, conjuncts.items[i]);
        set = expr_and(graph, set, solution.set);
        if (!solution.exact)
            list_push(graph, &tests, conjuncts.items[i]);
    }
    if (tests.count == 0 && fold == FOLD_UNION)
        return set;
    Expr *body = expr_when(graph, expr_all(graph, TYPE_BOOL, tests), value);
    return expr_fold(graph, fold, variable, set, body);
}

static Expr *eliminate_square(Graph *graph, Expr *variable, Expr *condition)
{
    Conjuncts split = conjuncts_split(graph, variable, condition);
    Expr *square = forced_square(graph, variable, split.with);
    Expr *some;
    if (square) {
        Expr *allowed = expr_has(graph, within_domain(graph, variable, graph->everywhere), square);
        some = expr_and(graph, allowed, expr_substitute(graph, split.with, variable, square));
    } else {
        some = loop(graph, FOLD_ANY, variable, split.with, graph->yes);
    }
    return expr_and(graph, split.without, some);
}

/* How many variables share a conjunct with this one; -1 if it has only one possible value. */
static int degree_of(Graph *graph, Expr *variable, Expr *condition)
{
    Expr *with = conjuncts_split(graph, variable, condition).with;
    return forced_square(graph, variable, with) ? -1 : with->free_count;
}

static ExprList all_but(Graph *graph, ExprList variables, int skipped)
{
    ExprList others = {0};
    for (int i = 0; i < variables.count; i++)
        if (i != skipped)
            list_push(graph, &others, variables.items[i]);
    return others;
}

static Expr *eliminate_squares(Graph *graph, ExprList squares, Expr *condition)
{
    int best = 0;
    int least = degree_of(graph, squares.items[0], condition);
    for (int i = 1; i < squares.count; i++) {
        int degree = degree_of(graph, squares.items[i], condition);
        if (degree < least) {
            least = degree;
            best = i;
        }
    }
    return solve_exists(graph, all_but(graph, squares, best),
                        eliminate_square(graph, squares.items[best], condition));
}

static Expr *eliminate_choice(Graph *graph, ExprList variables, int index, Expr *condition)
{
    Expr *variable = variables.items[index];
    ExprList others = all_but(graph, variables, index);
    ChoiceClasses classes = choice_classes(graph, variable, condition);
    ExprList alternatives = {0};
    for (int i = 0; i < classes.count; i++) {
        ChoiceClass class = classes.items[i];
        ChoiceClasses parts = choice_is_linear(graph, variable, class.condition)
                                  ? (ChoiceClasses){&class, 1}
                                  : choice_singles(graph, variable, class);
        for (int j = 0; j < parts.count; j++) {
            ChoiceClass part = parts.items[j];
            Expr *fixed = expr_substitute(graph, part.condition, variable, part.values);
            list_push(graph, &alternatives, solve_exists(graph, others, fixed));
        }
    }
    return expr_any(graph, TYPE_BOOL, alternatives);
}

static ExprList used_by(Graph *graph, const Expr *expr, ExprList variables)
{
    ExprList used = {0};
    for (int i = 0; i < variables.count; i++)
        if (expr_depends(expr, variables.items[i]))
            list_push(graph, &used, variables.items[i]);
    return used;
}

/* Splits off the conjuncts that are connected to the first variable through these variables. */
static Conjuncts split_connected(Graph *graph, ExprList variables, Expr *condition)
{
    ExprList linked = {0};
    list_push(graph, &linked, variables.items[0]);
    Conjuncts split = {graph->yes, condition};
    for (int i = 0; i < linked.count; i++) {
        Conjuncts more = conjuncts_split(graph, linked.items[i], split.without);
        split = (Conjuncts){expr_and(graph, split.with, more.with), more.without};
        for (int j = 0; j < variables.count; j++)
            if (expr_depends(more.with, variables.items[j]) &&
                !list_has(linked, variables.items[j]))
                list_push(graph, &linked, variables.items[j]);
    }
    return split;
}

/* The variables that the condition uses: pieces, then directions, then squares. An unused variable
 * matters only if its domain may be empty, and that test is added to the condition. */
static ExprList used_variables(Graph *graph, ExprList variables, Expr **condition)
{
    static const Type order[] = {TYPE_PIECES, TYPE_DIRECTIONS, TYPE_SQUARE};
    Expr *given = *condition;
    ExprList used = {0};
    for (int rank = 0; rank < 3; rank++)
        for (int i = 0; i < variables.count; i++) {
            Expr *variable = variables.items[i];
            if (variable->type != order[rank])
                continue;
            if (expr_depends(given, variable))
                list_push(graph, &used, variable);
            else if (variable->domain)
                *condition = expr_and(graph, *condition, expr_some(graph, variable->domain));
            else if (variable->type == TYPE_DIRECTIONS && graph->game->direction_count == 0)
                *condition = graph->no;
        }
    return used;
}

Expr *solve_exists(Graph *graph, ExprList variables, Expr *condition)
{
    variables = used_variables(graph, variables, &condition);
    if (used_by(graph, condition, variables).count == 0)
        return condition;
    if (condition->op == OP_OR) {
        ExprList alternatives = {0};
        for (int i = 0; i < condition->count; i++)
            list_push(graph, &alternatives, solve_exists(graph, variables, condition->operands[i]));
        return expr_any(graph, TYPE_BOOL, alternatives);
    }
    Conjuncts split = split_connected(graph, variables, condition);
    if (split.without != graph->yes)
        return expr_and(
            graph, solve_exists(graph, used_by(graph, split.without, variables), split.without),
            solve_exists(graph, used_by(graph, split.with, variables), split.with));
    if (type_is_choice(variables.items[0]->type))
        return eliminate_choice(graph, variables, 0, condition);
    return eliminate_squares(graph, variables, condition);
}

Expr *solve_selection(Graph *graph, Expr *variable, Expr *condition)
{
    return loop(graph, FOLD_UNION, variable, condition, expr_only(graph, variable));
}

Expr *solve_count(Graph *graph, Expr *variable, Expr *condition)
{
    if (variable->type == TYPE_SQUARE)
        return expr_size(graph, solve_selection(graph, variable, condition));
    Bits all =
        game_values(graph->game, variable->type == TYPE_PIECES ? SORT_PIECE : SORT_DIRECTION);
    ChoiceClass whole = {expr_constant_set(graph, variable->type, &all), condition};
    ChoiceClasses singles = choice_singles(graph, variable, whole);
    Expr *count = expr_number(graph, 0);
    for (int i = 0; i < singles.count; i++)
        count =
            expr_arithmetic(graph, OP_ADD, count,
                            expr_when(graph, singles.items[i].condition, expr_number(graph, 1)));
    return count;
}
