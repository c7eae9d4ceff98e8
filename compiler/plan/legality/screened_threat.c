#include "compiler/plan/legality/screened_threat.h"

#include "compiler/ir/geometry.h"

static Expr *passable(Graph *graph, const ScreenedThreat *threat)
{
    return expr_or(graph, expr_cells(graph, 1), threat->open.royals);
}

static Expr *reach_inward(Graph *graph, Op op, Expr *sources, int direction, Expr *through)
{
    Vector outward = graph->vectors[direction];
    int inward = geometry_direction(graph, (Vector){-outward.files, -outward.ranks});
    return expr_reach(graph, op, sources, expr_constant(graph, TYPE_DIRECTION, inward), through);
}

Expr *screened_before_screen(Graph *graph, const ScreenedThreat *threat, int direction)
{
    return reach_inward(graph, OP_RAY, expr_cells(graph, threat->reaches.screened[direction]),
                        direction, passable(graph, threat));
}

Expr *screened_past_screen(Graph *graph, const ScreenedThreat *threat, int direction)
{
    Expr *through = passable(graph, threat);
    Expr *screens = expr_minus(graph, screened_before_screen(graph, threat, direction), through);
    return reach_inward(graph, OP_RAY, screens, direction, through);
}

/* The squares that the enemy's leaps reach over a leg in `through`. */
static Expr *leap_targets(Graph *graph, const ScreenedThreat *threat, Expr *through)
{
    Expr *targets = graph->nowhere;
    for (int i = 0; i < graph->vector_count; i++) {
        if (!threat->reaches.lame[i])
            continue;
        Expr *leapers = expr_cells(graph, threat->reaches.lame[i]);
        Expr *open = reach_inward(graph, OP_STEP, through, threat->reaches.legs[i], NULL);
        targets = expr_or(graph, targets,
                          expr_and(graph, reach_inward(graph, OP_STEP, leapers, i, NULL), open));
    }
    return targets;
}

Expr *screened_leap_targets(Graph *graph, const ScreenedThreat *threat)
{
    return leap_targets(graph, threat, graph->everywhere);
}

Expr *screened_danger(Graph *graph, const ScreenedThreat *threat)
{
    Expr *through = passable(graph, threat);
    Expr *danger = expr_or(graph, threat_attacked(graph, &threat->open, graph->contents, through),
                           leap_targets(graph, threat, through));
    for (int i = 0; i < graph->vector_count; i++)
        danger = expr_or(graph, danger, screened_past_screen(graph, threat, i));
    return danger;
}
