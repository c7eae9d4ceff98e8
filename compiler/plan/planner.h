/* Planning: from checked rules and concepts to functions of the IR. The parts, from the bottom up:
 *
 *     board      a state as expressions; a move's effects give another, which is regression
 *     translate  a formula, on such a board
 *     cases      the shapes that an action's moves come in
 *     threat     what the condition on the state after a move forbids
 *     legality   that threat, regressed to masks; forcing is the same with the sides swapped
 *     moves      a fold over the legal moves; chain does so for moves of many hops
 *     proof      a concept's steps; fate is the search behind `unless` and `best`
 *     gain       what a move wins, and the exchange that follows it
 *     guard      one path of a concept, regressed to the root
 *     budget     which searches count their work
 *     entries    the functions that are called from outside */
#ifndef WYL_PLAN_PLANNER_H
#define WYL_PLAN_PLANNER_H

#include "compiler/front/program.h"
#include "compiler/ir/module.h"
#include "compiler/plan/query/solve.h"

typedef struct Board Board;

/* A function that has been planned, and what it was planned for. */
typedef struct {
    const char *role;
    const void *subject;
    int detail;
    void *result;
} Memo;

typedef struct {
    Module *module;
    Graph *graph;
    const Program *program;
    const Domain *domain;
    const Game *game;
    const Board *board; /* the state that every function is given */
    ExprList known;     /* conditions that hold of it, since it is valid */
    int memo_count;
    Memo **memos;
} Planner;

void planner_open(Planner *planner, Module *module, const Program *program);

/* Says whether the functions planned from now on may assume a valid state. At first they may not.
 */
void planner_trust(Planner *planner, bool valid);

/* The place for a result that is worked out once. It starts as NULL. */
void **planner_memo(Planner *planner, const char *role, const void *subject, int detail);

/* A function with this body, of the state and of those `parameters` that the body uses. An equal
 * function is used if there is one. */
Function *planner_function(Planner *planner, const char *stem, ExprList parameters, Expr *body);

/* A function's value for another state, with its other parameters passed on as they are. */
Expr *planner_call(Planner *planner, Function *function, const Board *board);

Type planner_value_type(Sort sort);
/* A square to solve for, or a symbolic choice. */
Expr *planner_unknown(Planner *planner, const Variable *variable);

#endif
