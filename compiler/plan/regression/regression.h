/* Regression: the rules of a game, evaluated on symbolic positions.
 *
 * This folder takes checked formulas and effects, and gives IR expressions over the state that the
 * current function receives. A move's effects give another symbolic position, and a condition
 * translated on that one has been regressed through the move. It assumes that the graph's
 * `too_large` is set, since any function may jump there.
 *
 * This header has the context that every part of the planner shares. */
#ifndef WYL_PLAN_REGRESSION_REGRESSION_H
#define WYL_PLAN_REGRESSION_REGRESSION_H

#include "compiler/front/program.h"
#include "compiler/ir/module.h"
#include "compiler/plan/query/solve.h"

typedef struct SymbolicBoard SymbolicBoard;
typedef struct Planner Planner;

typedef struct {
    const char *kind;
    const void *subject;
    int detail;
    void *result;
} Memo;

/* How the planner trades speed for size. Each level adds to the one before it. */
typedef enum {
    ECONOMY_NONE,    /* the fastest code */
    ECONOMY_CALLS,   /* each case of a move is made by a function; rare conditions are calls */
    ECONOMY_GENERIC, /* a clause's cases share that function; moves are tested, and not masked */
    ECONOMY_SCALAR,  /* there is no SIMD code */
    ECONOMY_PLAIN    /* there are no guards, forcing moves or regressed plies */
} Economy;

struct Planner {
    Module *module;
    Graph *graph;
    const Program *program;
    const Domain *domain;
    const Game *game;
    const SymbolicBoard *board; /* the state that every function receives */
    ExprList known;             /* conditions that hold in that state, because it is valid */
    int memo_count;
    Memo **memos;
    /* These plan FORMULA_CAN, without and with a query. They are callbacks because legal moves are
     * in turn defined by formulas. */
    Expr *(*plan_can)(Planner *planner, const SymbolicBoard *board, int action);
    Expr *(*plan_reaches)(Planner *planner, const SymbolicBoard *board, const Formula *can);
    Economy economy;
    const Concept *subject; /* if the module is for one concept, its names need not repeat that */
};

/* The cache entry with this three-part key. It is NULL until the caller fills it. */
void **planner_memo(Planner *planner, const char *kind, const void *subject, int detail);

/* A function with this body, whose parameters are the state and those of `parameters` that the
 * body uses. An existing function with the same body is reused. */
Function *planner_function(Planner *planner, const char *stem, ExprList parameters, Expr *body);

Type planner_value_type(Sort sort);
/* A new IR variable to solve for: a square, or a symbolic choice of pieces or directions. */
Expr *planner_unknown(Planner *planner, const Variable *variable);

#endif
