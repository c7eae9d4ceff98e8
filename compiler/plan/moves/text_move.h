/* Finds a move that is given as text. A Pattern (runtime/notation/pattern.h) fixes two slots, so
 * the move is found backwards from its destination, and no other move is generated. */
#ifndef WYL_PLAN_MOVES_TEXT_MOVE_H
#define WYL_PLAN_MOVES_TEXT_MOVE_H

#include "compiler/plan/moves/legal_moves.h"

/* The fields of a Pattern, as expressions. */
typedef struct {
    Expr *slots[2]; /* the values of the notation's `find_slots` */
    Expr *mask, *key;
} TextMove;

Expr *text_move_has_slots(Planner *planner, const TextMove *wanted, const SymbolicMove *move);
/* The sum of what the visitor gives for each legal move that matches. */
Expr *text_move_fold(Planner *planner, TextMove wanted, MoveVisitor visitor);

#endif
