/* Formulas and effects as expressions, on any board. Calls are inlined, and each variable that a
 * formula binds is solved away as soon as its scope ends. */
#ifndef WYL_PLAN_TRANSLATE_H
#define WYL_PLAN_TRANSLATE_H

#include "compiler/plan/board.h"

typedef struct {
    Planner *planner;
    const Board *board;
    Expr **values; /* of the variables, by index */
} Environment;

/* A scope in which the first `given` of `count` variables have these values. */
Environment environment_open(Planner *planner, const Board *board, int count, ExprList given);

Expr *translate_formula(Environment environment, const Formula *formula);
Expr *translate_term(Environment environment, Term term);
Expr *translate_number(Environment environment, const Number *number);
Expr *translate_selection(Environment environment, Selection selection);
Expr *translate_query(Planner *planner, const Board *board, const Query *query,
                      Expr *const *arguments);

/* Is the side that sees the board in one of the game's goals? */
Expr *translate_goal(Planner *planner, const Board *board, int goal);

/* The slots of a Move that is known only when the code runs. */
Expr **translate_slots(Planner *planner, Expr *move, const Signature *signature);

/* effects.c: the board after a clause's effects, still seen by the mover; and once the turn has
 * passed and the flags that cannot stand have fallen. `given` is known to hold before the move. */
Board *effects_apply(Planner *planner, const Board *board, const Clause *clause, ExprList slots,
                     Expr *given);
Board *effects_pass_turn(Planner *planner, const Board *after);

/* The function that lowers the flags that cannot stand in a state. It can work in place. */
Function *effects_settler(Planner *planner);

#endif
