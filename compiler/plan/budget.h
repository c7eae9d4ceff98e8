/* Finds the searches that could run for too long, and gives each a budget of work. */
#ifndef WYL_PLAN_BUDGET_H
#define WYL_PLAN_BUDGET_H

#include "compiler/plan/entries.h"

/* Sets `budget` in every function that a deep entry point calls, and gives each deep recognizer a
 * `test` that owns a budget. If nothing is deep, nothing changes. Call it before lowering. */
void budget_assign(Planner *planner, RecognizerPlan *plans, int count);

bool budget_is_needed(Planner *planner, RecognizerPlan plan);

#endif
