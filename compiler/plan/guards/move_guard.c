/* After a simple move or a drop, the destination holds a known piece and the origin is empty. So
 * the conditions that follow the move simplify, and can be solved for either square: "the squares
 * from which a knight attacks two targets". That set is then weakened to one before the move. */
#include "compiler/plan/guards/move_guard.h"

#include "compiler/plan/guards/guard_path.h"
#include "compiler/plan/legality/move_shapes.h"
#include "compiler/plan/moves/steps.h"
#include "compiler/plan/query/widen.h"

static const double PASS_RATE_MAX =
    0.7; /* higher than for a position, since a set serves many moves */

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

/* A superset of the squares on which one end lets the condition hold, after the move. */
static Expr *solve_for_end(const GuardPath *path, Expr *later, Expr *condition)
{
    Graph *graph = path->planner->graph;
    ExprList others = {0};
    for (int i = 0; i < path->variables.count; i++)
        if (path->variables.items[i] != later)
            list_push(graph, &others, path->variables.items[i]);
    condition = solve_exists(graph, others, weaken_for_square(graph, condition, later));
    return solve_square(graph, later, weaken(graph, condition, NULL)).set;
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
        for (int i = 0; i < 2; i++) {
            if (!ends[i].later || !expr_depends(condition, ends[i].later))
                continue;
            Expr *squares = weaken(graph, solve_for_end(&path, ends[i].later, condition), &origins);
            squares = widen(graph, squares);
            if (squares->probability <= PASS_RATE_MAX)
                guard =
                    expr_and(graph, guard,
                             expr_has(graph, expr_named(graph, "useful", squares), ends[i].square));
        }
    }
    return guard;
}
