/* Being in a concept's goals, and being forced into them: the search behind `unless` and `best`.
 * Every `lead` is as gain.h says, or NULL in a line that has no use for one. */
#ifndef WYL_PLAN_FORCED_OUTCOME_H
#define WYL_PLAN_FORCED_OUTCOME_H

#include "compiler/front/outcome.h"
#include "compiler/plan/moves.h"

/* Does the line end in a gain goal, or does an `unless` of it take one in? */
bool forced_outcome_needs_lead(const Planner *planner, const Concept *concept, const Line *line);

/* Is a goal about the move that leads to it, and not about the state alone? */
bool forced_outcome_reads_last(const Planner *planner, int goal);

/* The goals that each suffice for this one. Only a gain goal has more than itself. */
Bits forced_outcome_ways(const Planner *planner, int goal);

/* Does a move put the other side into one of these goals? A gain goal means its net loss alone. */
Expr *forced_outcome_reached(Planner *planner, const Goal *goals, Bits ways, SymbolicMove *move,
                             Expr *lead);

/* What every such move must do. */
Need forced_outcome_need(Planner *planner, int goal);

/* Is the side that sees the board in a goal, where no move has led to it or the goal reads none? */
Expr *forced_outcome_stands(Planner *planner, const Goal *goals, int goal, const Board *board);

/* The loser makes this move. Is it then forced to meet the fate? `line` is as after the move. */
Expr *forced_outcome_follows(Planner *planner, Outcome line, ForcedOutcome forced_outcome,
                             SymbolicMove *move, Expr *lead);

/* Does the line's goal or worse follow from each move of the loser, which sees the board, and does
 * one of the least bad satisfy the visitor? `line` is as after such a move. */
Expr *forced_outcome_fold_best(Planner *planner, Outcome line, const Board *board, Expr *lead,
                               Visitor visitor);

#endif
