/* The functions that are called from outside a module: those of runtime/rules.h. */
#ifndef WYL_PLAN_ENTRIES_H
#define WYL_PLAN_ENTRIES_H

#include "compiler/plan/planner.h"

/* `settle` and `invalid`, which take any state. Plan them before planner_trust. */
void entries_plan_validity(Planner *planner);

/* The functions of these Parts, but for recognizers. Each has its name in runtime/rules.h. */
void entries_plan_rules(Planner *planner, unsigned parts);

void entries_plan_play(Planner *planner);
Function *entries_add(Planner *planner, const char *name, ExprList parameters, Expr *body);

typedef struct {
    Function *test;
    Function *guard;  /* runs in lanes; NULL if there is none */
    bool exact;       /* the guard is the whole answer */
    Function *pruner; /* for PART_PRUNE */
} RecognizerPlan;

RecognizerPlan entries_plan_recognizer(Planner *planner, const Concept *concept, bool for_blocks);

/* `guards`, which runs those of all these plans as one. Unless `also_apart`, it replaces them. */
void entries_plan_together(Planner *planner, const RecognizerPlan *plans, int count,
                           bool also_apart);

/* Recognizer.may_complete. */
Function *entries_plan_pruner(Planner *planner, const Concept *concept);

#endif
