/* Files, ranks, distances and arithmetic on them: the IR form of compiler/front/measure.h. */
#ifndef WYL_PLAN_REGRESSION_COORDINATES_H
#define WYL_PLAN_REGRESSION_COORDINATES_H

#include "compiler/plan/regression/translate.h"

/* A square's NUMBER_FILE or NUMBER_RANK. */
Expr *coordinates_of(Environment environment, NumberKind axis, Expr *square);
/* Applies a number's operator to its operands, as measure_combine does. */
Expr *coordinates_combine(Planner *planner, const Number *number, Expr *left, Expr *right);

#endif
