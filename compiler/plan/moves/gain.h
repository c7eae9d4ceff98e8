/* Material gain. A search carries a balance: the material that the side to move has won since the
 * root, less what it has lost. Each move updates it, so the pieces are never counted. */
#ifndef WYL_PLAN_MOVES_GAIN_H
#define WYL_PLAN_MOVES_GAIN_H

#include "compiler/plan/moves/legal_moves.h"

/* The parameter in which a function receives the balance. */
Expr *gain_balance(Planner *planner);
/* The balance after the move, from the opponent's point of view. */
Expr *gain_balance_after(Planner *planner, SymbolicMove *move, Expr *balance);

/* Is the mover's balance at least `worth` after the move and the exchange that follows it? */
Expr *gain_wins(Planner *planner, SymbolicMove *move, Expr *balance, int worth);

/* The worth of the own side's pieces, less that of the enemy's. */
Expr *gain_material(Planner *planner, const SymbolicBoard *board);

/* Can the side to move net `threshold`, which is at least 1, by an exchange that starts with the
 * capture of an enemy piece on one of these squares? */
Expr *gain_wins_back(Planner *planner, Expr *squares, Expr *threshold);

#endif
