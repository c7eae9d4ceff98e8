/* Translates formulas to IR on a symbolic position. Calls are inlined, and each variable that a
 * formula binds is eliminated where its scope ends. */
#ifndef WYL_PLAN_REGRESSION_TRANSLATE_H
#define WYL_PLAN_REGRESSION_TRANSLATE_H

#include "compiler/plan/regression/symbolic_board.h"

typedef struct {
    Planner *planner;
    const SymbolicBoard *board;
    Expr **values; /* of the variables, by index */
} Environment;

/* An environment of `count` variables, the first of which have the `given` values. */
Environment environment_new(Planner *planner, const SymbolicBoard *board, int count,
                            ExprList given);

Expr *translate_formula(Environment environment, const Formula *formula);
Expr *translate_term(Environment environment, Term term);
Expr *translate_number(Environment environment, const Number *number);
Expr *translate_selection(Environment environment, Selection selection);
Expr *translate_query(Planner *planner, const SymbolicBoard *board, const Query *query,
                      Expr *const *arguments);

/* Is the own side in this goal of the game, with the game not drawn or won? The goal after the
 * last asks whether it has won, in a game that has a `win` rule. */
Expr *translate_goal(Planner *planner, const SymbolicBoard *board, int goal);

/* The slots of a Move that is known only at run time. */
Expr **translate_slots(Planner *planner, Expr *move, const Signature *signature);

#endif
