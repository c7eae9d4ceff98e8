/* Generates only the moves that may give check, or checkmate.
 *
 * A simple move or a drop gives check only if it lands on a square that attacks the enemy's royal
 * piece, or discovers a ray. To mate, it must also leave every flight square attacked. A flight
 * square that no piece attacks now, even through its own side, must be attacked by the piece that
 * moves; and if that piece lands next to the royal piece, another must protect it. */
#ifndef WYL_PLAN_LEGALITY_CHECKS_H
#define WYL_PLAN_LEGALITY_CHECKS_H

#include "compiler/plan/legality/legality.h"
#include "compiler/plan/legality/threat.h"

typedef struct {
    const SymbolicBoard *other; /* the position, flipped to the defender's side */
    const Threat *threat; /* to the defender; NULL if there is none, and then so is the rest */
    Expr
        *is_unusual; /* the defender is in check already, or has too many or too few royal pieces */
    Expr *clear;     /* the squares that a ray might pass after any one move */
    Expr *attacks[PIECE_MAX]; /* what each kind of piece attacks, with rays passing `clear` */
    Expr *steps;       /* the royal piece's destinations, ignoring its own pieces and attacks */
    Expr *flights;     /* those of them that the moved piece must attack */
    Expr *flight;      /* a variable that ranges over `flights` */
    Expr *discoverers; /* the pieces that may give a discovered check by moving */
} CheckInfo;

const CheckInfo *checks_of(Planner *planner);

/* Is it a regular move of the defender, whose legality the threat's masks decide? */
bool checks_is_defence(Planner *planner, MoveCase *move, Mover mover, RegularMove *regular);
/* The squares that the set would have if each held one of these contents. Empty if that is unknown.
 */
Expr *checks_if_holding(Graph *graph, Expr *set, Contents contents);

/* A superset of a case's destinations. */
Expr *checks_destinations(Planner *planner, MoveCase *move, SimpleMove simple);
/* The squares on which the royal piece might be unable to capture the moved piece. */
Expr *checks_protected_squares(Planner *planner, SimpleMove simple);

/* A condition without which a move of any shape, such as castling, gives no check. */
Expr *checks_may_be_given(Planner *planner, SymbolicMove *move);

/* Restricts a case to the moves that may meet the requirement. Adds the masks used to `shared`. */
Join checks_restrict(Planner *planner, MoveCase *move, SimpleMove simple, Requirement requirement,
                     ExprList *shared);

#endif
