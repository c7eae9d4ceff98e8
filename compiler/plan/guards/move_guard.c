/* After a simple move or a drop, the destination holds a known piece and the origin is empty. So
 * the conditions that follow the move simplify, and can be solved for either square: "the squares
 * from which a knight attacks two targets". That set is then weakened to one before the move. */
#include "compiler/plan/guards/move_guard.h"

#include "compiler/plan/guards/guard_path.h"
#include "compiler/plan/legality/move_shapes.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/query/widen.h"

static const double PASS_RATE_MAX = 0.7; /* high, since one set serves many moves */

/* An end of the move, and the variable that names it in the position after the move. */
typedef struct {
    Expr *square, *later;
} MoveEnd;

static MoveEnd name_end(GuardPath *path, const Step *step, const SymbolicMove *move, Expr *square,
                        Contents contents)
{
    Graph *graph = path->planner->graph;
    const SlotPattern *slots = step_slots(step, move->action_index);
    for (int i = 0; i < move->slots.count; i++)
        if (move->slots.items[i] == square && slots[i].variable) {
            const Variable *variable = slots[i].variable;
            Expr *later = expr_variable_within(graph, variable->name, expr_cells(graph, contents));
            path->variables.items[variable->index] = later;
            return (MoveEnd){square, later};
        }
    return (MoveEnd){0};
}

/* Variables that stand for sets of the position before the move. */
typedef struct {
    Expr *elsewhere; /* all squares but the destination */
    Expr *origin;    /* any empty square */
    ExprList variables, values;
} EarlierSets;

/* A piece that is not on the destination stood on its square before the move. */
static Expr *mark_unmoved(Graph *graph, Expr *node, void *context)
{
    EarlierSets *earlier = context;
    if (node->op != OP_AND || !list_has(expr_parts(graph, OP_AND, node), earlier->elsewhere))
        return NULL;
    ExprList factors = {0};
    for (int i = 0; i < node->count; i++) {
        Expr *factor = node->operands[i];
        if (factor->op == OP_CELLS && !(factor->may & 1)) {
            Expr *variable = expr_variable(graph, TYPE_SET, "earlier");
            list_push(graph, &earlier->variables, variable);
            list_push(graph, &earlier->values, factor);
            list_push(graph, &factors,
                      expr_minus(graph, variable, expr_only(graph, earlier->origin)));
        }
        list_push(graph, &factors, factor);
    }
    return expr_all(graph, TYPE_SET, factors);
}

/* A superset, before the move, of the squares on which one end lets the condition hold after it.
 * `arrival` is the variable of the destination, or NULL. */
static Expr *solve_for_end(const GuardPath *path, const ContentOrigins *origins, Expr *later,
                           Expr *arrival, Expr *condition)
{
    Graph *graph = path->planner->graph;
    EarlierSets earlier = {.origin = expr_variable_within(graph, "origin", expr_cells(graph, 1))};
    if (arrival && arrival != later) {
        earlier.elsewhere = expr_not(graph, expr_only(graph, arrival));
        condition = expr_rewrite(graph, condition, arrival, mark_unmoved, &earlier);
    }
    ExprList others = {0};
    for (int i = 0; i < path->variables.count; i++)
        if (path->variables.items[i] != later)
            list_push(graph, &others, path->variables.items[i]);
    condition = solve_exists(graph, others, weaken_for_square(graph, condition, later));
    Expr *squares = solve_square(graph, later, weaken(graph, condition, NULL)).set;
    squares = weaken(graph, squares, origins);
    for (int i = 0; i < earlier.variables.count; i++)
        squares =
            expr_substitute(graph, squares, earlier.variables.items[i], earlier.values.items[i]);
    return widen(graph, squares);
}

Expr *move_guard(Planner *planner, const Concept *concept, const Line *line, int index,
                 SymbolicMove *move)
{
    Graph *graph = planner->graph;
    const Step *step = &line->steps[index];
    SimpleMove simple;
    if (index + 1 == line->step_count || step[1].kind != STEP_HOLDS ||
        move->before != planner->board || !move_is_simple_or_drop(planner, move, &simple) ||
        bits_count(&move_after(planner, move)->arrivals) > 1) /* promotions are too few */
        return graph->yes;
    GuardPath path = guard_path_open(planner, concept, line, true);
    MoveEnd ends[] = {name_end(&path, step, move, simple.from, 1),
                      name_end(&path, step, move, simple.to, move_arriving(planner, move))};
    if (!ends[0].later && !ends[1].later)
        return graph->yes;
    ContentOrigins origins = {0};
    guard_path_add_origins(&path, &origins, move_after(planner, move));

    Expr *guard = graph->yes;
    for (step++; step < line->steps + line->step_count && step->kind == STEP_HOLDS; step++) {
        Expr *condition = guard_path_condition(&path, step);
        if (condition == graph->no) /* for this kind of piece */
            return condition;
        for (int i = 0; i < 2; i++) {
            if (!ends[i].later || !expr_depends(condition, ends[i].later))
                continue;
            Expr *squares = solve_for_end(&path, &origins, ends[i].later, ends[1].later, condition);
            if (squares->probability <= PASS_RATE_MAX)
                guard =
                    expr_and(graph, guard,
                             expr_has(graph, expr_named(graph, "useful", squares), ends[i].square));
        }
    }
    return guard;
}
