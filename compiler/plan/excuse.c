/* The search behind `unless`: can the other side force the mover into an outcome that is bad enough
 * for the step, and worse than the line's own? */
#include "compiler/plan/proof.h"

typedef struct {
    const Concept *concept;
    const Step *step;
    int line_goal;
    int plies; /* that the line has left */
} Search;

static bool excuses(Search search, int goal)
{
    return goal <= search.step->unless &&
           (goal < search.line_goal || (goal == search.line_goal && search.plies > 0));
}

static Expr *in_excusing_goal(Planner *planner, Search search, const Board *board,
                              bool of_last_move)
{
    Expr *in_one = planner->graph->no;
    for (int goal = 0; goal < search.concept->goal_count; goal++)
        if (excuses(search, goal) &&
            proof_goal_reads_last(planner, search.concept, goal) == of_last_move)
            in_one = expr_or(planner->graph, in_one,
                             proof_in_goal(planner, board, search.concept, goal));
    return in_one;
}

static Expr *call_search(Planner *planner, Search search, SymbolicMove *move);

static Expr *visit_punishing(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Search search = *(const Search *)visitor->context;
    search.plies--;
    Expr *at_once = in_excusing_goal(planner, search, move_next(planner, move), true);
    return expr_or(planner->graph, at_once, call_search(planner, search, move));
}

static Expr *visit_escaping(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Search search = *(const Search *)visitor->context;
    search.plies--;
    return expr_not(planner->graph, call_search(planner, search, move));
}

/* The mover is to move when an even number of plies is left. */
static Expr *plan_search(Planner *planner, Search search)
{
    Graph *graph = planner->graph;
    const Board *board = planner->board;
    if (search.plies % 2 == 1)
        return moves_fold(planner, board,
                          (Visitor){FOLD_ANY, visit_punishing, &search, NEED_NOTHING});
    Expr *lost = in_excusing_goal(planner, search, board, false);
    if (search.plies == 0)
        return lost;
    Expr *escapes =
        moves_fold(planner, board, (Visitor){FOLD_ANY, visit_escaping, &search, NEED_NOTHING});
    return expr_or(graph, lost,
                   expr_and(graph, expr_not(graph, escapes), moves_exist(planner, board, -1)));
}

static Expr *call_search(Planner *planner, Search search, SymbolicMove *move)
{
    void **memo = planner_memo(planner, "excuse", search.step, search.plies);
    if (!*memo) {
        const char *name = arena_format(planner->graph->arena, "%s_within_%d",
                                        search.plies % 2 ? "punishes" : "falls", search.plies);
        *memo = planner_function(planner, name, (ExprList){0}, plan_search(planner, search));
    }
    return planner_call(planner, *memo, move_next(planner, move));
}

Expr *excuse_of(Planner *planner, const Concept *concept, const Line *line, const Step *step,
                SymbolicMove *move)
{
    if (step->unless < 0)
        return planner->graph->no;
    int goal = line->steps[line->step_count - 1].index;
    return call_search(planner, (Search){concept, step, goal, line->plies - step->ply - 1}, move);
}
