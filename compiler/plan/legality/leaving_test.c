#include "compiler/plan/legality/leaving_test.h"

enum { CHEAP_TEST = 24 };

static Expr *as_call(Planner *planner, const SymbolicMove *move, Expr *test)
{
    Graph *graph = planner->graph;
    ExprList parameters = {0}, slots = {0};
    for (int i = 0; i < move->slots.count; i++) {
        Expr *slot = move->slots.items[i];
        if (slot->op != OP_VARIABLE)
            continue;
        list_push(graph, &slots, slot);
        list_push(graph, &parameters, move_slot_variable(planner, i, slot->type, slot->name));
        test = expr_substitute(graph, test, slot, parameters.items[parameters.count - 1]);
    }
    Function *function = planner_function(planner, "is_legal", parameters, test);
    function->per_side = true;
    ExprList arguments = {0};
    list_push(graph, &arguments, graph->state);
    for (int i = 0; i < parameters.count; i++)
        if (list_has(function->parameters, parameters.items[i]))
            list_push(graph, &arguments, slots.items[i]);
    return expr_call(graph, function, arguments);
}

/* Can a join find all the legal destinations at once? */
static bool is_solvable(Planner *planner, SymbolicMove *move, Expr *test)
{
    SimpleMove ends;
    return move_is_simple_or_drop(planner, move, &ends) && !ends.from && !test->heavy &&
           solve_square(planner->graph, ends.to, test).exact;
}

Expr *leaving_test(Planner *planner, SymbolicMove *move)
{
    if (move->before != planner->board || move_clause(move)->leaving->kind == FORMULA_TRUE)
        return move_leaving_condition(planner, move);
    void **memo = planner_memo(planner, "leaving test", move, 0);
    if (!*memo) {
        Expr *test = move_leaving_condition(planner, move);
        bool stays_inline = test->cost <= CHEAP_TEST || is_solvable(planner, move, test);
        *memo = stays_inline ? test : as_call(planner, move, test);
    }
    return *memo;
}
