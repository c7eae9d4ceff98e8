/* The numbers of compiler/front/measure.h, as arithmetic on squares. */
#ifndef WYL_PLAN_MEASURE_H
#define WYL_PLAN_MEASURE_H

#include "compiler/plan/translate.h"

/* A square's NUMBER_FILE or NUMBER_RANK. */
Expr *measure_plan_coordinate(Environment environment, NumberKind axis, Expr *square);

/* As measure_combine. */
Expr *measure_plan_join(Planner *planner, const Number *number, Expr *left, Expr *right);

#endif
