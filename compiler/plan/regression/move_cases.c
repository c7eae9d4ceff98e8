#include "compiler/plan/regression/move_cases.h"

#include "compiler/plan/regression/effects.h"
#include "compiler/plan/regression/move_function.h"

const Clause *move_clause(const SymbolicMove *move)
{
    return &move->action->clauses[move->clause_index];
}

static void add_cases(Planner *planner, MoveCases *cases, SymbolicMove move,
                      const Bits *const *limits)
{
    Graph *graph = planner->graph;
    const Clause *clause = move_clause(&move);
    int slot_count = move.action->signature->slot_count;
    int gathered = clause->gathering == GATHER_WHERE ? move.action->set_slot : -1;

    Environment environment =
        environment_new(planner, move.before, clause->variable_count, (ExprList){0});
    ExprList unknowns = {0};
    Expr *condition = graph->yes;
    for (int i = 0; i < slot_count; i++) {
        if (i == gathered)
            continue;
        environment.values[i] = planner_unknown(planner, clause->slots[i]);
        list_push(graph, &unknowns, environment.values[i]);
        if (limits && limits[i])
            condition =
                expr_and(graph, condition, expr_among(graph, environment.values[i], limits[i]));
    }
    condition = expr_and(graph, condition, translate_formula(environment, clause->when));

    QueryCases solutions = solve_cases(graph, unknowns, condition);
    for (int i = 0; i < solutions.count; i++) {
        Expr **value = solutions.items[i].values;
        for (int j = 0; j < slot_count; j++)
            environment.values[j] = j == gathered ? NULL : *value++;
        if (gathered >= 0)
            environment.values[gathered] = translate_selection(environment, clause->members);
        Expr **slots =
            arena_copy(graph->arena, environment.values, sizeof(Expr *) * (size_t)slot_count);
        move.slots = (ExprList){slots, slot_count};
        move.given = solutions.items[i].join.condition;
        ARENA_PUSH(graph->arena, cases->items, cases->count,
                   ((MoveCase){move, solutions.items[i].join}));
    }
}

MoveCases cases_find(Planner *planner, const SymbolicBoard *board, const Action *action, int index,
                     const Bits *const *limits)
{
    void **memo =
        board == planner->board && !limits ? planner_memo(planner, "cases", action, 0) : NULL;
    if (memo && *memo)
        return *(MoveCases *)*memo;
    MoveCases *cases = ARENA_NEW(planner->graph->arena, MoveCases);
    for (int i = 0; i < action->clause_count; i++)
        add_cases(planner, cases, (SymbolicMove){action, index, i, {0}, board, NULL, NULL, NULL},
                  limits);
    if (memo)
        *memo = cases;
    return *cases;
}

MoveCases cases_of_board(Planner *planner, const SymbolicBoard *board)
{
    void **memo = planner_memo(planner, "all cases", board, 0);
    if (!*memo) {
        MoveCases *all = *memo = ARENA_NEW(planner->graph->arena, MoveCases);
        for (int i = 0; i < planner->game->action_count; i++) {
            MoveCases cases = cases_find(planner, board, &planner->domain->actions[i], i, NULL);
            for (int j = 0; j < cases.count; j++)
                ARENA_PUSH(planner->graph->arena, all->items, all->count, cases.items[j]);
        }
    }
    return *(MoveCases *)*memo;
}

const SymbolicBoard *move_after(Planner *planner, SymbolicMove *move)
{
    if (!move->after)
        move->after = effects_apply(planner, move->before, move_clause(move), move->slots,
                                    move->given ? move->given : planner->graph->yes);
    return move->after;
}

Expr *move_slot_variable(Planner *planner, int slot, Type type, const char *name)
{
    void **memo = planner_memo(planner, "slot variable", NULL, (int)type * SLOT_MAX + slot);
    if (!*memo)
        *memo = expr_variable(planner->graph, type, name);
    return *memo;
}

const SymbolicBoard *move_next(Planner *planner, SymbolicMove *move)
{
    if (!move->next) {
        SymbolicBoard *next = effects_pass_turn(planner, move_after(planner, move));
        next->last =
            (LastMove){expr_number(planner->graph, move->action_index), move->slots.items, NULL};
        if (planner->economy >= ECONOMY_CALLS && move->before == planner->board)
            next->state = move_function_call(planner, move);
        move->next = next;
    }
    return move->next;
}

Expr *move_leaving_condition(Planner *planner, SymbolicMove *move)
{
    const Clause *clause = move_clause(move);
    if (clause->leaving->kind == FORMULA_TRUE)
        return planner->graph->yes;
    Environment environment =
        environment_new(planner, move_after(planner, move), clause->variable_count, move->slots);
    return translate_formula(environment, clause->leaving);
}

static bool moves_only_between(Planner *planner, SymbolicMove *move, Expr *from, Expr *to)
{
    Graph *graph = planner->graph;
    const SymbolicBoard *before = move->before;
    const SymbolicBoard *after = move_after(planner, move);
    Expr *own = before->all[OWNER_OWN];
    if (expr_and(graph, own, to) != graph->nowhere || expr_and(graph, own, from) != from ||
        after->touched != expr_or(graph, from, to))
        return false;
    return after->all[OWNER_OWN] == expr_or(graph, expr_minus(graph, own, from), to) &&
           after->all[OWNER_ENEMY] == expr_minus(graph, before->all[OWNER_ENEMY], to);
}

bool move_is_simple(Planner *planner, SymbolicMove *move, SimpleMove *simple)
{
    if (move_clause(move)->gathering == GATHER_CHAIN)
        return false;
    Graph *graph = planner->graph;
    for (int i = 0; i < move->slots.count; i++)
        for (int j = 0; j < move->slots.count; j++) {
            *simple = (SimpleMove){move->slots.items[i], move->slots.items[j]};
            if (i != j && simple->from->type == TYPE_SQUARE && simple->to->type == TYPE_SQUARE &&
                moves_only_between(planner, move, expr_only(graph, simple->from),
                                   expr_only(graph, simple->to)))
                return true;
        }
    return false;
}

bool move_keeps_piece(Planner *planner, SymbolicMove *move, SimpleMove simple)
{
    const Bits *arrivals = &move_after(planner, move)->arrivals;
    return bits_count(arrivals) == 1 &&
           expr_has(planner->graph, move->before->kinds[OWNER_OWN][bits_next(arrivals, 0)],
                    simple.from) == planner->graph->yes;
}

static Expr *range_of(Graph *graph, Join join, Expr *square)
{
    for (int i = 0; i < join.count; i++)
        if (join.ranges[i].variable == square)
            return join.ranges[i].set;
    return expr_only(graph, square);
}

static bool is_unobstructed_reach(Graph *graph, const Expr *set, Expr *from)
{
    bool clear =
        set->op == OP_STEP || (set->op == OP_RAY && set->operands[2] == expr_cells(graph, 1));
    return clear && set->operands[0] == expr_only(graph, from);
}

bool case_is_regular(Planner *planner, MoveCase *move, RegularMove *regular)
{
    Graph *graph = planner->graph;
    Join join = move->join;
    if (!move_is_simple(planner, &move->move, &regular->ends) ||
        regular->ends.to->op != OP_VARIABLE)
        return false;
    for (int i = 0; i < join.count; i++)
        if (join.ranges[i].set->type == TYPE_SET && join.ranges[i].variable != regular->ends.from &&
            join.ranges[i].variable != regular->ends.to)
            return false;
    SquareSolution destinations = solve_square(graph, regular->ends.to, join.condition);
    ExprList factors = expr_parts(
        graph, OP_AND, expr_and(graph, destinations.set, range_of(graph, join, regular->ends.to)));
    regular->sources = range_of(graph, join, regular->ends.from);
    regular->targets = graph->everywhere;
    regular->reach = NULL;
    for (int i = 0; i < factors.count; i++) {
        Expr *factor = factors.items[i];
        if (!regular->reach && is_unobstructed_reach(graph, factor, regular->ends.from))
            regular->reach = factor;
        else if (factor->op == OP_CELLS || factor->op == OP_CONSTANT)
            regular->targets = expr_and(graph, regular->targets, factor);
        else
            return false;
    }
    return destinations.exact && regular->reach;
}
