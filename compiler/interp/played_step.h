/* The test interpreter's steps about played moves. */
#ifndef WYL_INTERP_PLAYED_STEP_H
#define WYL_INTERP_PLAYED_STEP_H

#include "compiler/interp/step.h"

/* The root of a search at the position after `index` moves of a line. */
SearchNode played_step_root(const Game *game, const PlayedLine *line, int index);

/* The node after the next played move. */
SearchNode played_step_forward(const Game *game, SearchNode node);

/* step_each_solution, for the kinds from STEP_PLAYED on. */
bool played_step_each_solution(LineSearch *search, const Step *step, SearchNode node,
                               StepVisitor visitor);

/* The gain that a STEP_GAIN compares. False if the line has too few earlier moves. */
bool played_step_gain(const LineSearch *search, const Step *step, SearchNode node, int *gain);

/* The values to try for an unbound variable of a `holds` step. If a later `played` names it, they
 * are only those that the played moves can give it. */
Bits played_step_candidates(const LineSearch *search, const Step *step, SearchNode node,
                            const Variable *variable);

#endif
