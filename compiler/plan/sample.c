/* What must hold after every move must hold after any one. This picks a move that is surely legal,
 * by set algebra alone, and asks a guard of the state after it: the royal piece's first safe step,
 * or failing that the first move of a piece that is not attacked, and so is not pinned. */
#include "compiler/plan/forcing.h"

#include "compiler/plan/proof.h"

/* The state after a sample move, and whether there is one. */
typedef struct {
    Expr *found;
    Expr *state;
    int directions; /* of its step; the fewer, the cheaper */
} Sample;

static Expr *with_square(Graph *graph, Expr *state, Expr *square, Expr *set)
{
    return square->op == OP_VARIABLE
               ? expr_substitute(graph, state, square, expr_member(graph, set))
               : state;
}

static Sample first_move(Planner *planner, Case *move, Link link, Expr *sources, Expr *targets)
{
    Graph *graph = planner->graph;
    sources = expr_and(graph, link.sources, sources);
    targets =
        expr_all(graph, TYPE_SET,
                 EXPR_LIST(link.targets, targets, expr_reach_from(graph, link.reach, sources)));
    Expr *to = expr_least(graph, targets);
    Expr *from =
        expr_least(graph, expr_and(graph, sources, expr_reach_back(graph, link.reach, to)));
    Expr *state = board_spelled_out(planner, move_next(planner, &move->move));
    state = with_square(graph, with_square(graph, state, link.ends.to, to), link.ends.from, from);
    return (Sample){fits_lanes(graph, state) ? expr_some(graph, targets) : graph->no, state,
                    bits_count(link.reach->operands[1]->bits)};
}

static Sample either(Graph *graph, Sample first, Sample second)
{
    if (first.found == graph->no || second.found == graph->no)
        return first.found == graph->no ? second : first;
    Expr *state = board_either(graph, first.found, first.state, second.state);
    return (Sample){expr_or(graph, first.found, second.found), state, 0};
}

Expr *sample_guard(Planner *planner, Expr *guard)
{
    Graph *graph = planner->graph;
    const Threat *threat = forcing_common_threat(planner, planner->board);
    if (!threat || guard == graph->yes)
        return graph->yes;
    Expr *lifted = expr_or(graph, expr_cells(graph, 1), threat->royal);
    Expr *safe =
        expr_not(graph, expr_named(graph, "danger",
                                   threat_attacked(graph, threat, graph->contents, lifted)));
    Expr *calm = expr_some(graph, expr_and(graph, safe, threat->royal));

    Sample step = {graph->no, NULL, 0};
    Sample other = step;
    Cases cases = cases_of_board(planner, planner->board);
    for (int i = 0; i < cases.count; i++) {
        Case *move = &cases.items[i];
        Link link;
        if (move->move.action->tier > 0 || move->move.action->longest ||
            !case_is_link(planner, move, &link) || link.reach->op != OP_STEP)
            continue;
        Role role = threat_role(planner, threat, &move->move, link.ends);
        Sample sample =
            role == ROLE_ROYAL
                ? first_move(planner, move, link, graph->everywhere, safe)
                : first_move(planner, move, link, safe, expr_when(graph, calm, graph->everywhere));
        Sample *best = role == ROLE_ROYAL ? &step : role == ROLE_OTHER ? &other : NULL;
        if (best && sample.found != graph->no &&
            (best->found == graph->no || sample.directions < best->directions))
            *best = sample;
    }
    Sample sample = either(graph, step, other);
    if (sample.found == graph->no)
        return graph->yes;
    return expr_or(graph, expr_not(graph, sample.found),
                   EXPR_NODE(graph, OP_AFTER, TYPE_BOOL, 0, sample.state, guard));
}
