/* Says which fast paths the planner finds for a program, and which rules keep it from others. */
#ifndef WYL_PLAN_SPEED_REPORT_H
#define WYL_PLAN_SPEED_REPORT_H

#include "compiler/plan/entries.h"

/* The planner must assume valid states. `plans` has one plan for each of the program's targets. */
void speed_report_print(Planner *planner, const RecognizerPlan *plans, FILE *out);

#endif
