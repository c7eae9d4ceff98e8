/* Splits an action's pseudo-legal moves into disjoint cases, such as "a knight's move" or "a pawn's
 * capture". Each case is one symbolic move and the loops over its variables. */
#ifndef WYL_PLAN_REGRESSION_MOVE_CASES_H
#define WYL_PLAN_REGRESSION_MOVE_CASES_H

#include "compiler/plan/regression/translate.h"

/* A move, or an answer to a note, whose slots are expressions. */
typedef struct {
    const Action *action;
    int action_index, clause_index;
    ExprList slots;
    const SymbolicBoard *before;
    Expr *given;                       /* a condition that is known to hold, or NULL */
    const SymbolicBoard *after, *next; /* cached by move_after and move_next */
} SymbolicMove;

/* The case of a chain describes its first hop, in which the set slot is one square. */
typedef struct {
    SymbolicMove move;
    Join join;
} MoveCase;

typedef struct {
    MoveCase *items;
    int count;
} MoveCases;

/* `limits` may be NULL. Otherwise it has, for each slot, NULL or the values that are allowed. */
MoveCases cases_find(Planner *planner, const SymbolicBoard *board, const Action *action, int index,
                     const Bits *const *limits);
/* The cases of every action. */
MoveCases cases_of_board(Planner *planner, const SymbolicBoard *board);

const Clause *move_clause(const SymbolicMove *move);

/* One variable that stands for a slot of any move, so that equal conditions on it are one node. */
Expr *move_slot_variable(Planner *planner, int slot, Type type, const char *name);

/* The position after the move's effects, and the same once the turn has passed. */
const SymbolicBoard *move_after(Planner *planner, SymbolicMove *move);
const SymbolicBoard *move_next(Planner *planner, SymbolicMove *move);
/* The `leaving` condition of the move's clause, regressed through the move. */
Expr *move_leaving_condition(Planner *planner, SymbolicMove *move);

/* A simple move takes an own piece off one square, puts an own piece on another that had none, and
 * changes no other square. Captures and promotions are simple; castling and en passant are not. */
typedef struct {
    Expr *from, *to;
} SimpleMove;

bool move_is_simple(Planner *planner, SymbolicMove *move, SimpleMove *simple);
/* Is the move certain not to be a promotion? */
bool move_keeps_piece(Planner *planner, SymbolicMove *move, SimpleMove simple);

/* A regular case is a simple move with no other condition than this: a piece of `sources` goes by
 * one step or an unobstructed ray to a square of `targets`. */
typedef struct {
    SimpleMove ends;
    Expr *reach; /* the step or ray from `ends.from` */
    Expr *sources, *targets;
} RegularMove;

bool case_is_regular(Planner *planner, MoveCase *move, RegularMove *regular);

#endif
