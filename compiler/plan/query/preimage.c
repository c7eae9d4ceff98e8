/* Solves a condition for a square. A set that depends on the square through steps and rays meets a
 * fixed set if and only if the square is in the fixed set's preimage, which is the same steps and
 * rays in reverse. So an acyclic join is solved with no loop, for any of its variables. */
#include "compiler/plan/query/solve.h"

#include "compiler/ir/geometry.h"

typedef struct {
    Graph *graph;
    Expr *variable;
} SquareSolver;

static SquareSolution solve(const SquareSolver *solver, Expr *condition);

static SquareSolution exactly(Expr *set)
{
    return (SquareSolution){set, true};
}

static SquareSolution unknown(const SquareSolver *solver)
{
    return (SquareSolution){solver->graph->everywhere, false};
}

static SquareSolution both(const SquareSolver *solver, SquareSolution a, SquareSolution b)
{
    return (SquareSolution){expr_and(solver->graph, a.set, b.set), a.exact && b.exact};
}

static SquareSolution either(const SquareSolver *solver, SquareSolution a, SquareSolution b)
{
    return (SquareSolution){expr_or(solver->graph, a.set, b.set), a.exact && b.exact};
}

static SquareSolution opposite(const SquareSolver *solver, SquareSolution a)
{
    return a.exact ? exactly(expr_not(solver->graph, a.set)) : unknown(solver);
}

static bool uses_variable(const SquareSolver *solver, const Expr *expr)
{
    return expr_depends(expr, solver->variable);
}

static SquareSolution preimage(const SquareSolver *solver, Expr *set, Expr *fixed);

/* For a set that no rule decomposes: solves by offsets, or else gives `bound` as a superset. */
static SquareSolution by_offsets(const SquareSolver *solver, Expr *set, Expr *fixed,
                                 SquareSolution bound)
{
    Graph *graph = solver->graph;
    Expr *solved = solve_by_offsets(graph, solver->variable, expr_and(graph, set, fixed));
    return solved ? exactly(solved) : (SquareSolution){bound.set, false};
}

static SquareSolution preimage_of_intersection(const SquareSolver *solver, Expr *set, Expr *fixed)
{
    Graph *graph = solver->graph;
    ExprList varying = {0};
    for (int i = 0; i < set->count; i++)
        if (uses_variable(solver, set->operands[i]))
            list_push(graph, &varying, set->operands[i]);
        else
            fixed = expr_and(graph, fixed, set->operands[i]);

    SquareSolution each = exactly(graph->everywhere);
    for (int i = 0; i < varying.count; i++)
        each = both(solver, each, preimage(solver, varying.items[i], fixed));
    if (varying.count == 1 || (each.exact && expr_single_factor(fixed)))
        return each;
    return by_offsets(solver, set, fixed, each);
}

static SquareSolution preimage_of_complement(const SquareSolver *solver, Expr *set, Expr *fixed)
{
    Expr *single = expr_single_factor(fixed);
    if (!single)
        return by_offsets(solver, set, fixed, unknown(solver));
    return both(solver, solve(solver, expr_some(solver->graph, fixed)),
                opposite(solver, preimage(solver, set->operands[0], single)));
}

/* A flood that may also pass the variable's square meets `fixed` if it does so already, or if that
 * square joins it to the reverse flood from `fixed`. */
static SquareSolution preimage_of_passage(const SquareSolver *solver, Expr *flood, Expr *fixed)
{
    Graph *graph = solver->graph;
    Expr *sources = flood->operands[0], *directions = flood->operands[1];
    ExprList parts = expr_parts(graph, OP_OR, flood->operands[2]), others = {0};
    for (int i = 0; i < parts.count; i++)
        if (parts.items[i] != expr_only(graph, solver->variable))
            list_push(graph, &others, parts.items[i]);
    Expr *through = expr_any(graph, TYPE_SET, others);
    if (flood->op != OP_FLOOD || !directions->bits || uses_variable(solver, sources) ||
        uses_variable(solver, through))
        return unknown(solver);
    Bits opposites = geometry_opposites(graph, directions->bits);
    Expr *back = expr_constant_set(graph, TYPE_DIRECTIONS, &opposites);
    Expr *near = expr_reach(graph, OP_FLOOD, sources, directions, through);
    Expr *far = expr_reach(graph, OP_FLOOD, fixed, back, through);
    Expr *joins =
        expr_and(graph, expr_or(graph, sources, expr_reach(graph, OP_STEP, near, directions, NULL)),
                 expr_or(graph, fixed, expr_reach(graph, OP_STEP, far, back, NULL)));
    Expr *meets = expr_some(graph, expr_and(graph, near, fixed));
    return exactly(expr_if(graph, meets, graph->everywhere, joins));
}

static SquareSolution preimage_of_reach(const SquareSolver *solver, Expr *reach, Expr *fixed)
{
    Graph *graph = solver->graph;
    if (uses_variable(solver, reach->operands[1]))
        return unknown(solver);
    if (reach->op != OP_STEP && uses_variable(solver, reach->operands[2]))
        return preimage_of_passage(solver, reach, fixed);
    return preimage(solver, reach->operands[0], expr_reach_back(graph, reach, fixed));
}

/* The variable's values for which `set` intersects `fixed`, which does not depend on the variable.
 */
static SquareSolution preimage(const SquareSolver *solver, Expr *set, Expr *fixed)
{
    Graph *graph = solver->graph;
    Expr *const *operands = set->operands;
    graph_spend(graph, 1);
    if (!uses_variable(solver, set) || fixed == graph->nowhere)
        return solve(solver, expr_some(graph, expr_and(graph, set, fixed)));

    SquareSolution solution = exactly(graph->nowhere);
    switch (set->op) {
    case OP_ONLY:
        return operands[0] == solver->variable ? exactly(fixed) : unknown(solver);
    case OP_OR:
        for (int i = 0; i < set->count; i++)
            solution = either(solver, solution, preimage(solver, operands[i], fixed));
        return solution;
    case OP_AND:
        return preimage_of_intersection(solver, set, fixed);
    case OP_NOT:
        return preimage_of_complement(solver, set, fixed);
    case OP_IF:
        solution = both(solver, solve(solver, operands[0]), preimage(solver, operands[1], fixed));
        if (operands[2] == graph->nowhere)
            return solution;
        return either(solver, solution,
                      both(solver, solve(solver, expr_not(graph, operands[0])),
                           preimage(solver, operands[2], fixed)));
    default:
        return expr_is_reach(set) ? preimage_of_reach(solver, set, fixed) : unknown(solver);
    }
}

/* The variable's values for which a set has two members. If it is a fixed set within a step or ray
 * from the variable, and each direction gives one member at most, two directions must give one. */
static SquareSolution solve_many(const SquareSolver *solver, Expr *set)
{
    Graph *graph = solver->graph;
    Conjuncts factors = conjuncts_split(graph, solver->variable, set);
    Expr *reach = factors.with, *fixed = factors.without;
    bool is_one_each = reach->op == OP_STEP ||
                       (reach->op == OP_RAY && !uses_variable(solver, reach->operands[2]) &&
                        !(reach->operands[2]->may & fixed->may));
    if (!is_one_each || !reach->operands[1]->bits ||
        reach->operands[0] != expr_only(graph, solver->variable))
        return both(solver, unknown(solver), preimage(solver, set, graph->everywhere));
    Expr *once = graph->nowhere, *twice = graph->nowhere;
    BITS_EACH (direction, reach->operands[1]->bits) {
        Expr *operands[] = {reach->operands[0], expr_constant(graph, TYPE_DIRECTION, direction),
                            reach->operands[reach->count - 1]};
        Expr *back = expr_reach_back(graph, expr_reach_like(graph, reach, operands), fixed);
        back = expr_named(graph, "reaching", back);
        twice = expr_or(graph, twice, expr_and(graph, once, back));
        once = expr_named(graph, "once", expr_or(graph, once, back));
    }
    return (SquareSolution){twice, false};
}

static SquareSolution solve(const SquareSolver *solver, Expr *condition)
{
    Graph *graph = solver->graph;
    Expr *const *operands = condition->operands;
    graph_spend(graph, 1);
    if (!uses_variable(solver, condition))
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
        return preimage(solver, operands[0], graph->everywhere);
    case OP_MANY:
        return solve_many(solver, operands[0]);
    case OP_FOLD:
        if (operands[1]->type != TYPE_SET)
            return unknown(solver);
        return both(solver, unknown(solver), preimage(solver, operands[1], graph->everywhere));
    default:
        return unknown(solver);
    }
}

SquareSolution solve_square(Graph *graph, Expr *variable, Expr *condition)
{
    return solve(&(SquareSolver){graph, variable}, condition);
}
