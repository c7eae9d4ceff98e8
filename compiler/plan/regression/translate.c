#include "compiler/plan/regression/translate.h"

#include "compiler/plan/regression/coordinates.h"

enum { COST_OF_CALL = 60 };
enum { LARGE_PROGRAM = 200 * 1000 }; /* in nodes */
enum { TRIVIAL_COST = 8 }; /* a condition this cheap is named by its sets, not by a query */

Environment environment_new(Planner *planner, const SymbolicBoard *board, int count, ExprList given)
{
    Environment environment = {planner, board, ARENA_ARRAY(planner->graph->arena, Expr *, count)};
    for (int i = 0; i < given.count; i++)
        environment.values[i] = given.items[i];
    return environment;
}

Expr *translate_term(Environment environment, Term term)
{
    if (term.kind == TERM_VARIABLE)
        return environment.values[term.variable->index];
    int value =
        game_seen_by(environment.planner->game, environment.board->flipped, term.sort, term.value);
    return expr_constant(environment.planner->graph, planner_value_type(term.sort), value);
}

static ExprList translate_terms(Environment environment, const Term *terms, int count)
{
    ExprList values = {0};
    for (int i = 0; i < count; i++)
        list_push(environment.planner->graph, &values, translate_term(environment, terms[i]));
    return values;
}

static Expr *bind(Environment environment, const Variable *variable)
{
    return environment.values[variable->index] = planner_unknown(environment.planner, variable);
}

Expr *translate_selection(Environment environment, Selection selection)
{
    Expr *outer = environment.values[selection.variable->index];
    Expr *variable = bind(environment, selection.variable);
    Expr *condition = translate_formula(environment, selection.condition);
    environment.values[selection.variable->index] = outer;
    return solve_selection(environment.planner->graph, variable, condition);
}

static Expr *translate_worth(Environment environment, Expr *piece)
{
    Graph *graph = environment.planner->graph;
    Expr *worth = expr_number(graph, 0);
    for (int kind = 1; kind < graph->game->piece_count; kind++)
        worth = expr_if(graph, expr_equal(graph, piece, expr_constant(graph, TYPE_PIECE, kind)),
                        expr_number(graph, graph->game->worth[kind]), worth);
    return worth;
}

/* A sum over squares is a loop. Pieces and directions are few, so each gets a term of its own. */
static Expr *translate_sum(Environment environment, const Number *sum)
{
    Graph *graph = environment.planner->graph;
    const Variable *variable = sum->selection.variable;
    if (variable->sort == SORT_SQUARE) {
        Expr *squares = translate_selection(environment, sum->selection);
        Expr *square = bind(environment, variable);
        return expr_fold(graph, FOLD_SUM, square, squares,
                         translate_number(environment, sum->left));
    }
    Expr *total = expr_number(graph, 0);
    Bits values = game_values(graph->game, variable->sort);
    BITS_EACH (value, &values) {
        environment.values[variable->index] =
            expr_constant(graph, planner_value_type(variable->sort), value);
        Expr *selected = translate_formula(environment, sum->selection.condition);
        total =
            expr_arithmetic(graph, OP_ADD, total,
                            expr_when(graph, selected, translate_number(environment, sum->left)));
    }
    return total;
}

Expr *translate_number(Environment environment, const Number *number)
{
    Graph *graph = environment.planner->graph;
    switch (number->kind) {
    case NUMBER_CONSTANT:
        return expr_number(graph, number->value);
    case NUMBER_COUNTER:
        return environment.board->counters[number->value][number->owner == OWNER_ENEMY];
    case NUMBER_COUNT: {
        Expr *variable = bind(environment, number->selection.variable);
        return solve_count(graph, variable,
                           translate_formula(environment, number->selection.condition));
    }
    case NUMBER_SUM:
        return translate_sum(environment, number);
    case NUMBER_WORTH:
        return translate_worth(environment, translate_term(environment, number->piece));
    case NUMBER_FILE:
    case NUMBER_RANK:
        return coordinates_of(environment, number->kind,
                              translate_term(environment, number->arguments[0]));
    case NUMBER_CALL: {
        ExprList given = translate_terms(environment, number->arguments, number->count);
        const Query *query = number->query;
        return translate_number(
            environment_new(environment.planner, environment.board, query->variable_count, given),
            query->number);
    }
    default: {
        Expr *left = translate_number(environment, number->left);
        return coordinates_combine(environment.planner, number, left,
                                   number->right ? translate_number(environment, number->right)
                                                 : NULL);
    }
    }
}

static Expr *translate_parts(Environment environment, const Formula *formula)
{
    Graph *graph = environment.planner->graph;
    bool all = formula->kind == FORMULA_AND;
    ExprList parts = {0};
    for (int i = 0; i < formula->count; i++) {
        Expr *part = translate_formula(environment, formula->parts[i]);
        if (part == (all ? graph->no : graph->yes))
            return part;
        list_push(graph, &parts, part);
    }
    return (all ? expr_all : expr_any)(graph, TYPE_BOOL, parts);
}

static Expr *translate_exists(Environment environment, const Formula *formula)
{
    Graph *graph = environment.planner->graph;
    ExprList variables = {0};
    for (int i = 0; i < formula->count; i++)
        list_push(graph, &variables, bind(environment, formula->variables[i]));
    return solve_exists(graph, variables, translate_formula(environment, formula->body));
}

/* A value matches a set slot if it is a member. */
static Expr *matches_slot(Graph *graph, Expr *value, Expr *slot)
{
    return slot->type == TYPE_SET ? expr_has(graph, slot, value) : expr_equal(graph, value, slot);
}

static Bits values_seen(Environment environment, Sort sort, const Bits *values)
{
    return game_set_seen_by(environment.planner->game, environment.board->flipped, sort, values);
}

static Expr *translate_at(Environment environment, const Formula *formula)
{
    Expr *set = formula->piece.kind == TERM_ANY
                    ? environment.board->all[formula->owner]
                    : board_pieces(environment.planner, environment.board, formula->owner,
                                   translate_term(environment, formula->piece));
    return expr_has(environment.planner->graph, set, translate_term(environment, formula->a));
}

static Expr *translate_reach(Environment environment, const Formula *formula, Op op)
{
    Graph *graph = environment.planner->graph;
    Bits declared =
        op == OP_FLOOD ? values_seen(environment, SORT_DIRECTION, &formula->values) : (Bits){0};
    Expr *directions = op == OP_FLOOD ? expr_constant_set(graph, TYPE_DIRECTIONS, &declared)
                                      : translate_term(environment, formula->direction);
    Expr *through = op == OP_STEP ? NULL : translate_selection(environment, formula->through);
    Expr *source = expr_only(graph, translate_term(environment, formula->a));
    return expr_has(graph, expr_reach(graph, op, source, directions, through),
                    translate_term(environment, formula->b));
}

Expr *translate_query(Planner *planner, const SymbolicBoard *board, const Query *query,
                      Expr *const *arguments)
{
    ExprList given = {(Expr **)arguments, query->parameter_count};
    graph_spend(planner->graph, query->variable_count);
    Expr *holds = translate_formula(environment_new(planner, board, query->variable_count, given),
                                    query->body);
    return holds->cost > TRIVIAL_COST ? expr_suggest_name(holds, query->name) : holds;
}

/* A query about given squares belongs to a rare clause, such as castling. */
static bool is_rare_query(Environment environment, ExprList arguments, const Expr *holds)
{
    for (int i = 0; i < arguments.count; i++)
        if (arguments.items[i]->op != OP_CONSTANT || arguments.items[i]->type != TYPE_SQUARE)
            return false;
    return arguments.count > 0 && holds->cost > COST_OF_CALL &&
           environment.board == environment.planner->board;
}

static Function *query_function(Planner *planner, const Query *query)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "query", query, 0);
    if (*memo)
        return *memo;
    ExprList parameters = {0};
    list_push(graph, &parameters, graph->state);
    for (int i = 0; i < query->parameter_count; i++)
        list_push(graph, &parameters, planner_unknown(planner, query->parameters[i]));
    Function *function = module_add(planner->module, query->name, TYPE_BOOL, parameters);
    function->body = translate_query(planner, planner->board, query, parameters.items + 1);
    return *memo =
               function_describe(function, arena_format(graph->arena, "`query %s`", query->name));
}

/* Is it the function's own state, from either side? */
static bool is_root(Planner *planner, const SymbolicBoard *board)
{
    const SymbolicBoard *seen = board->flipped ? board_flip(planner, board) : board;
    return seen->last.action == planner->board->last.action &&
           board_explicit_state(planner, seen) == planner->graph->state;
}

/* In a large program, a query about squares is solved once, and each call substitutes into that. It
 * takes far less work, but gives longer code where the arguments would have ruled out cases. */
static Expr *translate_once(Environment environment, const Query *query, ExprList arguments)
{
    Planner *planner = environment.planner;
    Graph *graph = planner->graph;
    bool applies = graph->node_count > LARGE_PROGRAM;
    for (int i = 0; i < arguments.count; i++)
        applies &= arguments.items[i]->type == TYPE_SQUARE;
    if (!applies || !is_root(planner, environment.board))
        return translate_query(planner, environment.board, query, arguments.items);
    void **memo = planner_memo(planner, "translation", query, environment.board->flipped);
    if (!*memo) {
        ExprList general = {0}; /* the parameters, and then the condition */
        for (int i = 0; i < arguments.count; i++)
            list_push(graph, &general, planner_unknown(planner, query->parameters[i]));
        list_push(graph, &general,
                  translate_query(planner, environment.board, query, general.items));
        *memo = general.items;
    }
    Expr **general = *memo, *holds = general[arguments.count];
    for (int i = 0; i < arguments.count; i++)
        holds = expr_substitute(graph, holds, general[i], arguments.items[i]);
    return holds;
}

static Expr *translate_call(Environment environment, const Formula *formula)
{
    Planner *planner = environment.planner;
    ExprList arguments = translate_terms(environment, formula->arguments, formula->count);
    Expr *holds = translate_once(environment, formula->query, arguments);
    if (planner->economy < ECONOMY_CALLS || formula->query->reads_last ||
        !is_rare_query(environment, arguments, holds))
        return holds;
    ExprList operands = {0};
    for (int i = -1; i < arguments.count; i++)
        list_push(planner->graph, &operands, i < 0 ? planner->graph->state : arguments.items[i]);
    return expr_call(planner->graph, query_function(planner, formula->query), operands);
}

Expr **translate_slots(Planner *planner, Expr *move, const Signature *signature)
{
    Graph *graph = planner->graph;
    Expr **slots = ARENA_ARRAY(graph->arena, Expr *, SLOT_MAX);
    for (int i = 0; i < signature->slot_count; i++) {
        Type type = planner_value_type(signature->slots[i].sort);
        slots[i] = type == TYPE_SET ? EXPR_NODE(graph, OP_SLOT_SET, type, 0, move)
                                    : EXPR_NODE(graph, OP_SLOT, type, i, move);
    }
    return slots;
}

static Expr *translate_last(Environment environment, const Formula *formula)
{
    Planner *planner = environment.planner;
    Graph *graph = planner->graph;
    LastMove last = environment.board->last;
    Expr *fits = expr_equal(graph, last.action, expr_number(graph, formula->index));
    if (last.move)
        last.slots = translate_slots(planner, last.move, &planner->game->actions[formula->index]);
    for (int i = 0; fits != graph->no && i < formula->count; i++)
        if (formula->arguments[i].kind != TERM_ANY)
            fits = expr_and(graph, fits,
                            matches_slot(graph, translate_term(environment, formula->arguments[i]),
                                         last.slots[i]));
    return fits;
}

static Expr *translate_comparison(Environment environment, const Formula *formula)
{
    Expr *left = translate_number(environment, formula->left);
    Expr *right = translate_number(environment, formula->right);
    return (formula->kind == FORMULA_LESS ? expr_less : expr_equal)(environment.planner->graph,
                                                                    left, right);
}

Expr *translate_formula(Environment environment, const Formula *formula)
{
    Planner *planner = environment.planner;
    Graph *graph = planner->graph;
    switch (formula->kind) {
    case FORMULA_TRUE:
        break;
    case FORMULA_AND:
    case FORMULA_OR:
        return translate_parts(environment, formula);
    case FORMULA_NOT:
        return expr_not(graph, translate_formula(environment, formula->body));
    case FORMULA_OPPONENT:
        environment.board = board_flip(planner, environment.board);
        return translate_formula(environment, formula->body);
    case FORMULA_EXISTS:
        return translate_exists(environment, formula);
    case FORMULA_AT:
        return translate_at(environment, formula);
    case FORMULA_IN: {
        Bits values = values_seen(environment, formula->a.sort, &formula->values);
        return expr_among(graph, translate_term(environment, formula->a), &values);
    }
    case FORMULA_EQUAL: {
        Expr *a = translate_term(environment, formula->a);
        return matches_slot(graph, a, translate_term(environment, formula->b));
    }
    case FORMULA_STEP:
        return translate_reach(environment, formula, OP_STEP);
    case FORMULA_RAY:
        return translate_reach(environment, formula, OP_RAY);
    case FORMULA_PATH:
        return translate_reach(environment, formula, OP_FLOOD);
    case FORMULA_FLAG:
        return expr_has(graph, environment.board->flags[formula->index],
                        translate_term(environment, formula->a));
    case FORMULA_CALL:
        return translate_call(environment, formula);
    case FORMULA_LESS:
    case FORMULA_SAME:
        return translate_comparison(environment, formula);
    case FORMULA_CAN:
        return formula->query ? planner->plan_reaches(planner, environment.board, formula)
                              : planner->plan_can(planner, environment.board, formula->index);
    case FORMULA_LAST:
        return translate_last(environment, formula);
    case FORMULA_PLAYING: {
        Expr *side = board_side(planner, environment.board);
        return expr_equal(graph, side, expr_number(graph, formula->index));
    }
    }
    return graph->yes;
}

Expr *translate_goal(Planner *planner, const SymbolicBoard *board, int goal)
{
    const Domain *domain = planner->domain;
    if (goal == planner->game->goal_count)
        return translate_query(planner, board, domain->won, NULL);
    Expr *reached = translate_query(planner, board, domain->goals[goal], NULL);
    const Query *endings[] = {domain->draw, domain->won};
    for (int i = 0; i < 2 && reached != planner->graph->no; i++)
        if (endings[i])
            reached = expr_minus(planner->graph, reached,
                                 translate_query(planner, board, endings[i], NULL));
    return reached;
}
