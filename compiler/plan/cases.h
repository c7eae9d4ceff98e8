/* The planner and its move cases, for analyses of the rules that generate no code. */
#ifndef WYL_PLAN_CASES_H
#define WYL_PLAN_CASES_H

#include "compiler/plan/planner.h"
#include "compiler/plan/regression/move_cases.h"

typedef MoveCase Case;
typedef MoveCases Cases;

#endif
