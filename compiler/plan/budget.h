/* Which recognizers could search for too long, and so must count their work. */
#ifndef WYL_PLAN_BUDGET_H
#define WYL_PLAN_BUDGET_H

#include "compiler/plan/entries.h"

/* Marks as metered the searches of each deep recognizer, and all that call them. Where none is
 * deep, nothing changes. Call it before lowering. */
void budget_meter(Module *module, const RecognizerPlan *plans, int count);

#endif
