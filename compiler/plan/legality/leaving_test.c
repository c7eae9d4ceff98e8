#include "compiler/plan/legality/leaving_test.h"
#include "compiler/plan/regression/move_function.h"

enum { CHEAP_TEST = 24 };

static Expr *as_call(Planner *planner, SymbolicMove *move, Expr *test)
{
    SymbolicMove general = move_generalize(planner, move, false);
    for (int i = 0; i < move->slots.count; i++)
        if (move->slots.items[i]->op == OP_VARIABLE)
            test =
                expr_substitute(planner->graph, test, move->slots.items[i], general.slots.items[i]);
    Expr *call = move_call(planner, "is_legal", &general, move, test);
    if (call->function)
        function_describe(call->function, "Would this move meet its `leaving`?")->per_side = true;
    return call;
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

/* Passing the turn clears stale flags, which the condition must still see. */
static bool reads_flags(Planner *planner, Expr *condition)
{
    for (int i = 0; i < planner->game->flag_count; i++)
        if (expr_contains(planner->graph, condition, planner->board->flags[i]))
            return true;
    return false;
}

Expr *leaving_test_when_made(Planner *planner, SymbolicMove *move)
{
    const Clause *clause = move_clause(move);
    if (move->before != planner->board || clause->leaving->kind == FORMULA_TRUE)
        return leaving_test(planner, move);
    const SymbolicBoard *after = board_flip(planner, board_opaque(planner));
    SymbolicMove general = move_generalize(planner, move, false);
    Expr *test = translate_formula(
        environment_new(planner, after, clause->variable_count, general.slots), clause->leaving);
    Graph *graph = planner->graph;
    if (reads_flags(planner, test) || test->free_count > 1 || test->op == OP_CONSTANT)
        return leaving_test(planner, move);
    Function *function = planner_function(planner, "meets_leaving", (ExprList){0}, test);
    function_describe(function, "Has the side that just moved met its `leaving`?");
    return expr_call(graph, function, EXPR_LIST(board_state(planner, move_next(planner, move))));
}
