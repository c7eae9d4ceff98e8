/* What is worked out once about a line before its search is planned. */
#ifndef WYL_PLAN_SEARCH_LINE_PLAN_H
#define WYL_PLAN_SEARCH_LINE_PLAN_H

#include "compiler/plan/regression/move_cases.h"

/* The parameters that follow the line's variables: the state and the material balance at the
 * probed step, the current balance, and the variable of the line's gate if it has one. */
typedef enum { EXTRA_ROOT, EXTRA_ROOT_BALANCE, EXTRA_BALANCE, EXTRA_GATE } ExtraParameter;

/* A condition on the moves of a line's first `exists`, which is tested just before the search after
 * each. The moves are then searched one at a time, and never in a batch. */
typedef struct MoveGate {
    int step;
    Expr *variable; /* of the line's caller, which the condition may use */
    Expr *(*admits)(Planner *planner, const struct MoveGate *gate, SymbolicMove *move);
    void *owner;
} MoveGate;

typedef struct {
    const Concept *concept;
    const Line *line;
    int *first_use;       /* for each variable, the first step that names it; -1 if it is given */
    int probed_step;      /* the first `forall`, if a global variable is unbound there; or -1 */
    bool ends_with_move;  /* the goal depends on the last move, and is tested as that is made */
    Bits goals;           /* if so, the goal_alternatives of that goal */
    ExprList parameters;  /* one for each variable, and then one for each ExtraParameter */
    const MoveGate *gate; /* or NULL */
} LinePlan;

/* `values` is as for line_proof. */
const LinePlan *line_plan_new(Planner *planner, const Concept *concept, const Line *line,
                              Expr *const *values, const MoveGate *gate);

/* The most plies that are searched after the move of a step, counting those of other concepts. */
int line_depth_after(const LinePlan *plan, int step);

/* A name for the function that decides a line from a step on, such as `knight_fork_ply2`. */
const char *line_step_name(const Planner *planner, const Concept *concept, const Line *line,
                           int step);
/* Gives a function the text of `count` steps as its rule, unless it has one. */
Function *line_quote_steps(Arena *arena, Function *function, const Step *steps, int count);

#endif
