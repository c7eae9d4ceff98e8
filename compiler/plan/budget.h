/* Finds the searches that could run for too long, and gives each a budget. */
#ifndef WYL_PLAN_BUDGET_H
#define WYL_PLAN_BUDGET_H

#include "compiler/plan/entries.h"

/* Sets `budget` in the functions of each deep entry, and gives each deep plan a `test` that owns a
 * budget. Where nothing is deep, nothing changes. Call it before lowering. */
void budget_assign(Planner *planner, RecognizerPlan *plans, int count);

#endif
