/* Solving a condition for a square. A set that depends on the square through steps and rays meets
 * a fixed set just when the square lies in the fixed set's preimage, which is the same steps and
 * rays taken backwards. So a tree of joins is solved with no loop, from any of its variables. */
#include "compiler/plan/query/solve.h"

typedef struct {
    Graph *graph;
    Expr *variable;
} Solver;

static SquareSolution solve(const Solver *solver, Expr *condition);

static SquareSolution exactly(Expr *set)
{
    return (SquareSolution){set, true};
}

static SquareSolution unknown(const Solver *solver)
{
    return (SquareSolution){solver->graph->everywhere, false};
}

static SquareSolution both(const Solver *solver, SquareSolution a, SquareSolution b)
{
    return (SquareSolution){expr_and(solver->graph, a.set, b.set), a.exact && b.exact};
}

static SquareSolution either(const Solver *solver, SquareSolution a, SquareSolution b)
{
    return (SquareSolution){expr_or(solver->graph, a.set, b.set), a.exact && b.exact};
}

static SquareSolution opposite(const Solver *solver, SquareSolution a)
{
    return a.exact ? exactly(expr_not(solver->graph, a.set)) : unknown(solver);
}

static bool moves_with(const Solver *solver, const Expr *expr)
{
    return expr_depends(expr, solver->variable);
}

static SquareSolution meeting(const Solver *solver, Expr *set, Expr *fixed);

/* For a set that no law takes apart: by its offsets, or failing that, as `bound`. */
static SquareSolution by_offsets(const Solver *solver, Expr *set, Expr *fixed, SquareSolution bound)
{
    Graph *graph = solver->graph;
    Expr *solved = solve_by_offsets(graph, solver->variable, expr_and(graph, set, fixed));
    return solved ? exactly(solved) : (SquareSolution){bound.set, false};
}

static SquareSolution meeting_all(const Solver *solver, Expr *set, Expr *fixed)
{
    Graph *graph = solver->graph;
    ExprList moving = {0};
    for (int i = 0; i < set->count; i++)
        if (moves_with(solver, set->operands[i]))
            list_push(graph, &moving, set->operands[i]);
        else
            fixed = expr_and(graph, fixed, set->operands[i]);

    SquareSolution each = exactly(graph->everywhere);
    for (int i = 0; i < moving.count; i++)
        each = both(solver, each, meeting(solver, moving.items[i], fixed));
    if (moving.count == 1 || (each.exact && expr_single_factor(fixed)))
        return each;
    return by_offsets(solver, set, fixed, each);
}

static SquareSolution meeting_complement(const Solver *solver, Expr *set, Expr *fixed)
{
    Expr *single = expr_single_factor(fixed);
    if (!single)
        return by_offsets(solver, set, fixed, unknown(solver));
    return both(solver, solve(solver, expr_some(solver->graph, fixed)),
                opposite(solver, meeting(solver, set->operands[0], single)));
}

static SquareSolution meeting_reach(const Solver *solver, Expr *reach, Expr *fixed)
{
    Graph *graph = solver->graph;
    if (moves_with(solver, reach->operands[1]))
        return unknown(solver);
    if (reach->op != OP_STEP && moves_with(solver, reach->operands[2]))
        return unknown(solver);
    return meeting(solver, reach->operands[0], expr_reach_back(graph, reach, fixed));
}

/* Where `set` meets `fixed`, which does not depend on the variable. */
static SquareSolution meeting(const Solver *solver, Expr *set, Expr *fixed)
{
    Graph *graph = solver->graph;
    Expr *const *operands = set->operands;
    graph_spend(graph, 1);
    if (!moves_with(solver, set) || fixed == graph->nowhere)
        return solve(solver, expr_some(graph, expr_and(graph, set, fixed)));

    SquareSolution solution = exactly(graph->nowhere);
    switch (set->op) {
    case OP_ONLY:
        return operands[0] == solver->variable ? exactly(fixed) : unknown(solver);
    case OP_OR:
        for (int i = 0; i < set->count; i++)
            solution = either(solver, solution, meeting(solver, operands[i], fixed));
        return solution;
    case OP_AND:
        return meeting_all(solver, set, fixed);
    case OP_NOT:
        return meeting_complement(solver, set, fixed);
    case OP_IF:
        solution = both(solver, solve(solver, operands[0]), meeting(solver, operands[1], fixed));
        if (operands[2] == graph->nowhere)
            return solution;
        return either(solver, solution,
                      both(solver, solve(solver, expr_not(graph, operands[0])),
                           meeting(solver, operands[2], fixed)));
    default:
        return expr_is_reach(set) ? meeting_reach(solver, set, fixed) : unknown(solver);
    }
}

static SquareSolution solve(const Solver *solver, Expr *condition)
{
    Graph *graph = solver->graph;
    Expr *const *operands = condition->operands;
    graph_spend(graph, 1);
    if (!moves_with(solver, condition))
        return exactly(expr_when(graph, condition, graph->everywhere));

    SquareSolution solution = exactly(condition->op == OP_OR ? graph->nowhere : graph->everywhere);
    switch (condition->op) {
    case OP_NOT:
        return opposite(solver, solve(solver, operands[0]));
    case OP_AND:
    case OP_OR:
        for (int i = 0; i < condition->count; i++)
            solution = (condition->op == OP_AND ? both : either)(solver, solution,
                                                                 solve(solver, operands[i]));
        return solution;
    case OP_SOME:
        return meeting(solver, operands[0], graph->everywhere);
    case OP_MANY:
        return both(solver, unknown(solver), meeting(solver, operands[0], graph->everywhere));
    case OP_FOLD:
        if (operands[1]->type != TYPE_SET)
            return unknown(solver);
        return both(solver, unknown(solver), meeting(solver, operands[1], graph->everywhere));
    default:
        return unknown(solver);
    }
}

SquareSolution solve_square(Graph *graph, Expr *variable, Expr *condition)
{
    return solve(&(Solver){graph, variable}, condition);
}
