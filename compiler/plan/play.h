/* Playing a move from its text. A pattern (runtime/notation/pattern.h) binds two slots, so the move
 * is found backwards from where it lands, and only that move is tested and made. */
#ifndef WYL_PLAN_PLAY_H
#define WYL_PLAN_PLAY_H

#include "compiler/plan/moves.h"

typedef struct {
    Expr *slots[2]; /* the values of the notation's find_slots */
    Expr *mask, *key;
    Expr *next; /* where the state after the move goes */
} Wanted;

/* Has the move those two slots? */
Expr *play_has_slots(Planner *planner, const Wanted *wanted, const SymbolicMove *move);

/* usual.c: in lanes, stores the state after the move of a Pattern, which is given as one word, and
 * tells whether that move is of the usual kind. NULL for a game that has no such moves. */
Expr *usual_play(Planner *planner, Expr *pattern, Expr *next);

#endif
