#include "compiler/plan/legality/obstacles.h"

Span obstacles_leaving_span(const Clause *clause)
{
    const Formula *leaving = clause->leaving;
    while (leaving->kind == FORMULA_AND && leaving->span.begin == clause->span.begin)
        leaving = leaving->parts[leaving->count - 1];
    return leaving->span;
}

void obstacles_add(Planner *planner, Obstacles *obstacles, Span span, const char *reason)
{
    for (const Obstacle *known = obstacles->items; known < obstacles->items + obstacles->count;
         known++)
        if (known->reason == reason && known->span.source == span.source &&
            known->span.begin == span.begin)
            return;
    ARENA_PUSH(planner->graph->arena, obstacles->items, obstacles->count,
               ((Obstacle){span, reason}));
}
