/* Move ordering for a defender, who needs only one move that refutes a line. */
#ifndef WYL_PLAN_SEARCH_REFUTATION_H
#define WYL_PLAN_SEARCH_REFUTATION_H

#include "compiler/plan/moves/legal_moves.h"

typedef struct {
    const char *name; /* for a function that tries some of the moves */
    Expr *balance;    /* as in compiler/plan/moves/gain.h; NULL if material does not count */
    int depth;        /* the plies that are searched after each move */
} Defence;

/* As moves_fold with FOLD_ANY on the function's state, with the likeliest moves tried first. */
Expr *refutation_search(Planner *planner, Defence defence, MoveVisitor refutes);

#endif
