/* Searches for whether a side is in a goal, or can be forced into one: what `unless` and `best`
 * need. Each `balance` is that of compiler/plan/moves/gain.h, or NULL if the line needs none. */
#ifndef WYL_PLAN_SEARCH_FORCED_OUTCOME_H
#define WYL_PLAN_SEARCH_FORCED_OUTCOME_H

#include "compiler/front/outcome.h"
#include "compiler/plan/moves/legal_moves.h"

/* Does the line end in a gain goal, or does an `unless` of it cover one? */
bool forced_outcome_needs_balance(const Planner *planner, const Concept *concept, const Line *line);

/* Does the move put the opponent in one of the `alternatives`? Here a gain goal is met only by the
 * loss of material, and not by a worse goal. */
Expr *forced_outcome_reached(Planner *planner, const Goal *goals, Bits alternatives,
                             SymbolicMove *move, Expr *balance);

/* Is the board's own side in the goal? Either there is no last move, or the goal ignores it. */
Expr *forced_outcome_holds(Planner *planner, const Goal *goals, int goal,
                           const SymbolicBoard *board);

/* After this move of the loser, can the winner force the outcome? `line` is as of after the move.
 */
Expr *forced_outcome_follows(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                             SymbolicMove *move, Expr *balance);

/* The loser is to move. Does every move lead by force to the line's goal or worse, and does one of
 * the best defences satisfy the visitor? `line` is as of after such a move. */
Expr *forced_outcome_fold_best(Planner *planner, Outcome line, const SymbolicBoard *board,
                               Expr *balance, MoveVisitor visitor);

#endif
