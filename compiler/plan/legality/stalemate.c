/* A spare piece has a step that touches no sensitive square, and that stays open whatever lands on
 * its destination. One simple move or drop can take that step away only by capturing the piece. So
 * a side with two spare pieces will have a move, unless it is in check. */
#include "compiler/plan/legality/stalemate.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/checks.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/legality/sensitivity.h"
#include "compiler/plan/query/weaken.h"

enum { CHEAP_TEST = 16 };

static bool find_sensitivity(Planner *planner, SymbolicMove *reply, SimpleMove ends,
                             Expr *forbidden, Sensitivity *sensitivity)
{
    Graph *graph = planner->graph;
    const Threat *threat = forbidden_threat(planner, reply);
    if (!threat || threat->condition != forbidden)
        return forbidden_condition(planner, reply) == forbidden &&
               sensitivity_of_reply(planner, reply, ends, forbidden, sensitivity);
    Expr *may_be_pinned = expr_reach(graph, OP_RAY, threat->royal, threat->rays, graph->everywhere);
    *sensitivity = (Sensitivity){may_be_pinned, graph->nowhere};
    return threat_mover(planner, threat, reply, ends) == MOVER_OTHER;
}

/* `avoided` has more squares to which the step must not go. */
static Expr *spare_pieces(Planner *planner, MoveCase *reply, Expr *forbidden, Expr *avoided)
{
    Graph *graph = planner->graph;
    RegularMove regular;
    Sensitivity sensitivity;
    if (!case_is_regular(planner, reply, &regular) ||
        !find_sensitivity(planner, &reply->move, regular.ends, forbidden, &sensitivity))
        return graph->nowhere;
    Contents open = contents_of_side(graph->game, false) | 1;
    Expr *targets =
        expr_and(graph, checks_if_holding(graph, regular.targets, open), expr_cells(graph, open));
    targets = expr_minus(
        graph, targets, expr_named(graph, "avoided", expr_or(graph, sensitivity.targets, avoided)));
    Expr *step = expr_reach(graph, OP_STEP, expr_only(graph, regular.ends.from),
                            regular.reach->operands[1], NULL);
    if (step->op != OP_STEP)
        return graph->nowhere;
    return expr_all(graph, TYPE_SET,
                    EXPR_LIST(expr_cells(graph, regular.sources->may),
                              checks_if_holding(graph, regular.sources, regular.sources->may),
                              expr_reach_back(graph, step, targets),
                              expr_not(graph, expr_named(graph, "unsafe", sensitivity.origins))));
}

Expr *stalemate_is_possible(Planner *planner, Expr *forbidden)
{
    Graph *graph = planner->graph;
    MoveCases moves = shaped_cases_of_board(planner, planner->board);
    Expr *has_other_move = graph->no, *unique_arrivals = graph->nowhere;
    for (int i = 0; i < moves.count; i++) {
        MoveCase *move = &moves.items[i];
        SimpleMove ends;
        if (!move_is_simple_or_drop(planner, &move->move, &ends))
            has_other_move =
                expr_or(graph, has_other_move,
                        join_fold(graph, FOLD_ANY, case_relaxed(graph, move->join, CHEAP_TEST),
                                  graph->yes));
        else if (move_arriving(planner, &move->move) & graph->unique)
            unique_arrivals =
                expr_or(graph, unique_arrivals, join_image(graph, move->join, ends.to).set);
    }
    MoveCases replies = shaped_cases_of_board(planner, forbidden_other_board(planner));
    Expr *spare = graph->nowhere;
    for (int i = 0; i < replies.count; i++)
        spare = expr_or(graph, spare,
                        spare_pieces(planner, &replies.items[i], forbidden, unique_arrivals));
    return weaken(graph, expr_or(graph, has_other_move, expr_not(graph, expr_many(graph, spare))),
                  NULL);
}
