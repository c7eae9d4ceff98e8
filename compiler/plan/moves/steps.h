/* What a concept's steps and goals ask of a move. Both guards and the search depend on this. */
#ifndef WYL_PLAN_MOVES_STEPS_H
#define WYL_PLAN_MOVES_STEPS_H

#include "compiler/plan/moves/legal_moves.h"

/* Is the goal one that the game declares, and not a concept? */
bool goal_is_of_game(const Planner *planner, int goal);
/* Does the goal depend on the move that led to the position? */
bool goal_reads_last_move(const Planner *planner, int goal);
/* The goals any of which satisfies this one: itself and, for a gain goal, some worse ones. */
Bits goal_alternatives(const Planner *planner, int goal);
/* What any move that puts the opponent in this goal must do. */
Requirement goal_requirement(Planner *planner, int goal);

/* The values that a step allows in a slot, in the orientation of the function's state. */
Bits step_allowed_values(const Planner *planner, const SymbolicBoard *board, const Step *step,
                         const SlotPattern *slot, Sort sort);
/* Does its pattern leave every slot free? */
bool step_allows_any_values(const Step *step);
/* What the move of step `index` must do, given the conditions between it and the next move. */
Requirement step_requirement(Planner *planner, const Concept *concept, const Line *line, int index);

/* Does a CompiledForm answer for the concept everywhere, so that its lines are not planned? */
bool concept_is_precompiled(const Planner *planner, const Concept *concept);

#endif
