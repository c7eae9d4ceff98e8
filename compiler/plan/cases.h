/* The shapes that an action's moves come in, before any test of what they leave behind. */
#ifndef WYL_PLAN_CASES_H
#define WYL_PLAN_CASES_H

#include "compiler/plan/translate.h"

/* A move, or an answer to a note, whose slots are expressions. */
typedef struct {
    const Action *action;
    int action_index, clause_index;
    ExprList slots;
    const Board *before;
    Expr *given;               /* is known to hold of it; may be NULL */
    const Board *after, *next; /* made when they are first asked for */
} SymbolicMove;

/* For a chain, this is the first hop, and the set slot is one square. */
typedef struct {
    SymbolicMove move;
    Join join;
} Case;

typedef struct {
    Case *items;
    int count;
} Cases;

/* `limits` is NULL, or for each slot a set that its value must be in, or NULL. */
Cases cases_find(Planner *planner, const Board *board, const Action *action, int index,
                 const Bits *const *limits);

/* Those of every action. */
Cases cases_of_board(Planner *planner, const Board *board);

const Clause *move_clause(const SymbolicMove *move);
const Board *move_after(Planner *planner, SymbolicMove *move);
const Board *move_next(Planner *planner, SymbolicMove *move);

/* Its clause's condition on the state after it. */
Expr *move_leaves_well(Planner *planner, SymbolicMove *move);

/* A simple move takes a piece off one square and stands a piece of its own side on another, where
 * its side had none, and changes no other square. */
typedef struct {
    Expr *from, *to;
} SimpleMove;

bool move_is_simple(Planner *planner, SymbolicMove *move, SimpleMove *simple);
/* Does it surely put down the kind of piece that it lifts? */
bool move_keeps_piece(Planner *planner, SymbolicMove *move, SimpleMove simple);

/* The simplest case: each piece of `sources` goes by one step or clear ray to each of `targets`. */
typedef struct {
    SimpleMove ends;
    Expr *reach; /* from `ends.from` */
    Expr *sources, *targets;
} Link;

bool case_is_link(Planner *planner, Case *move, Link *link);

#endif
