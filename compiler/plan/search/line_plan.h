/* What is worked out once about a line before its search is planned. */
#ifndef WYL_PLAN_SEARCH_LINE_PLAN_H
#define WYL_PLAN_SEARCH_LINE_PLAN_H

#include "compiler/plan/regression/regression.h"

/* The parameters that follow the line's variables: the state and the material balance at the
 * probed step, and the current balance. */
typedef enum { EXTRA_ROOT, EXTRA_ROOT_BALANCE, EXTRA_BALANCE } ExtraParameter;

typedef struct {
    const Concept *concept;
    const Line *line;
    int *first_use;      /* for each variable, the first step that names it; -1 if it is given */
    int probed_step;     /* the first `forall`, if a global variable is unbound there; or -1 */
    bool ends_with_move; /* the goal depends on the last move, and is tested as that is made */
    Bits goals;          /* if so, the goal_alternatives of that goal */
    ExprList parameters; /* one for each variable, and then one for each ExtraParameter */
} LinePlan;

/* `values` is as for line_proof. */
const LinePlan *line_plan_new(Planner *planner, const Concept *concept, const Line *line,
                              Expr *const *values);

#endif
