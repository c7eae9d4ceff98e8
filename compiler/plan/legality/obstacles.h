/* The rules that keep a game from a fast path, as the planner finds them. */
#ifndef WYL_PLAN_LEGALITY_OBSTACLES_H
#define WYL_PLAN_LEGALITY_OBSTACLES_H

#include "compiler/plan/regression/regression.h"

typedef struct {
    Span span; /* it has no source if no one rule is the cause */
    const char *reason;
} Obstacle;

typedef struct {
    Obstacle *items;
    int count;
} Obstacles;

/* The place of a clause's `leaving`, or of the last of several. */
Span obstacles_leaving_span(const Clause *clause);

/* Ignores an obstacle that is listed already. */
void obstacles_add(Planner *planner, Obstacles *obstacles, Span span, const char *reason);

#endif
