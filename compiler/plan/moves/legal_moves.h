/* All the legal moves of a position, and what a move achieves.
 *
 * This folder takes a symbolic position and a visitor, and gives the visitor's values combined over
 * every legal move, with priority between actions and the end of the game applied. Counting,
 * listing, playing a move from text and searching differ only in the visitor. It assumes, like
 * compiler/plan/legality/, a valid state once the planner has been told to. */
#ifndef WYL_PLAN_MOVES_LEGAL_MOVES_H
#define WYL_PLAN_MOVES_LEGAL_MOVES_H

#include "compiler/plan/legality/legality.h"

Expr *moves_fold(Planner *planner, const SymbolicBoard *board, MoveVisitor visitor);

/* Has every action one clause, and at most one slot? */
bool moves_only_place(const Planner *planner);
/* Is it among the condition's conjuncts that no action has a move? */
bool moves_are_ruled_out(Planner *planner, const SymbolicBoard *board, Expr *condition);
/* Has the game ended, or been drawn? It may be false if no action has a move anyway. */
Expr *moves_are_over(Planner *planner, const SymbolicBoard *board);
/* Has this action a legal move, ignoring priority? For action -1: has the side any legal move? */
Expr *moves_exist(Planner *planner, const SymbolicBoard *board, int action);
Expr *moves_count(Planner *planner, const SymbolicBoard *board);

/* The same for the answers to a note. */
Expr *moves_fold_answers(Planner *planner, const SymbolicBoard *board, int note,
                         MoveVisitor visitor);
Expr *moves_answer_exists(Planner *planner, const SymbolicBoard *board, int note);

#endif
