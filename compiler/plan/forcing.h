/* Moves that must threaten the other side's royal piece: legality's regression, with the sides
 * swapped. A simple move threatens only if it lands on a post that bears on the royal piece, or
 * uncovers a ray.
 *
 * If it must also leave no move, every step of the royal piece must be attacked. A flight square
 * that no piece could attack from where it stands, even through its own side, has to be attacked by
 * the piece that moves; and if that piece lands beside the royal piece, another has to protect it.
 */
#ifndef WYL_PLAN_FORCING_H
#define WYL_PLAN_FORCING_H

#include "compiler/plan/moves.h"
#include "compiler/plan/threat.h"

typedef struct {
    const Board *other;       /* the state, as the other side sees it */
    const Threat *threat;     /* to the other side */
    Expr *clear;              /* what a ray could pass once any one piece has moved */
    Expr *attacks[PIECE_MAX]; /* where each kind of piece attacks, through that */
    Expr *steps;   /* where the royal piece can step, but for its own pieces and attacks */
    Expr *flights; /* those that the moved piece must attack */
    Expr *flight;  /* a variable over them */
    Expr *uncoverers;
} Forcing;

/* What an `exists` step can be sure of, if this must hold of the state after it. */
Need forcing_need(Planner *planner, Expr *condition);

/* The threat that every clause of every action forbids, or NULL. */
const Threat *forcing_common_threat(Planner *planner, const Board *board);
const Forcing *forcing_of(Planner *planner);

/* The kinds of piece that a simple move can put down. */
Contents forcing_arrivals(Planner *planner, Case *move);
/* The squares that it might reach, with no loop. */
Expr *forcing_reach(Planner *planner, Case *move, SimpleMove simple);
/* The squares on which the royal piece could not simply take it. */
Expr *forcing_safe(Planner *planner, SimpleMove simple);

/* Narrows a simple move to those that can meet a need, and adds the masks used to `shared`. */
Join forcing_narrow(Planner *planner, Case *move, SimpleMove simple, Need need, ExprList *shared);

/* finish.c: a guard, to run in lanes, for "some move meets NEED_FINAL_THREAT". */
Expr *finish_guard(Planner *planner);

/* tally.c: in lanes, the number of legal moves, or -1 where it is in doubt; or NULL. */
Expr *tally_moves(Planner *planner);

/* sample.c: a guard, to run in lanes, for "every move leads to a state that meets `guard`". */
Expr *sample_guard(Planner *planner, Expr *guard);

#endif
