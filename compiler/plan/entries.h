/* Plans the entry points of a module: the functions that runtime/rules.h describes. */
#ifndef WYL_PLAN_ENTRIES_H
#define WYL_PLAN_ENTRIES_H

#include "compiler/plan/planner.h"

/* `settle` and `invalid`, which accept any state. Plan them before assuming that states are valid.
 */
void entries_plan_validity(Planner *planner);
/* The functions of these Parts, except for recognizers. */
void entries_plan_rules(Planner *planner, unsigned parts);

/* What a header needs to build a played line: `moves`, `apply`, and `moves_to`, which lists the
 * moves after which the bitboards of the pieces are those that it is given. */
void entries_plan_line(Planner *planner);

Function *entries_add(Planner *planner, const char *name, ExprList parameters, Expr *body);

typedef struct {
    Function *test;
    Function *guard;     /* a SIMD function that is true wherever `test` is, or NULL */
    bool exact;          /* the guard is equivalent to the test */
    bool is_deep;        /* it may search for long; set for a header */
    Function *skeleton;  /* for PART_SCAN: a skeleton_search that other plans share, or NULL */
    Function *pruner;    /* for PART_PRUNE */
    Function *line_test; /* for a concept about played moves: see played_function; or NULL */
    const struct GatedSearch *gated; /* for PART_GATED */
} RecognizerPlan;

/* The plan has a guard only if `for_blocks`. */
RecognizerPlan entries_plan_recognizer(Planner *planner, const Concept *concept, bool for_blocks);

/* Adds `guards`, which computes the guards of all these plans and shares their common
 * subexpressions. The separate guards remain entry points only if `keep_separate`. */
void entries_plan_combined_guards(Planner *planner, const RecognizerPlan *plans, int count,
                                  bool keep_separate);

/* Sets the `skeleton` of the plans, which are those of the program's targets. */
void entries_plan_shared_skeletons(Planner *planner, RecognizerPlan *plans, int count);

/* Recognizer.may_complete. */
Function *entries_plan_pruner(Planner *planner, const Concept *concept);

#endif
