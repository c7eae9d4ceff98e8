/* How lines end, and which ends are worse than others. The test interpreter and the planner share
 * this order. Outcomes compare by goal, and then by ply, the later being less bad. */
#ifndef WYL_FRONT_OUTCOME_H
#define WYL_FRONT_OUTCOME_H

#include "compiler/front/program.h"

/* How a line ends for its loser: in `goals[goal]`, after `plies` more moves. */
typedef struct {
    const Goal *goals;
    int goal, plies;
} Outcome;

/* An outcome and all that are worse: goal `goal` with at least `spare` of the line's plies left, or
 * a worse goal at any ply. With a negative goal, there is none. */
typedef struct {
    int goal, spare;
} ForcedOutcome;

/* That of a line that ends in a goal, once the move of this step is made. */
static inline Outcome outcome_after(const Concept *concept, const Line *line, const Step *step)
{
    int goal = line->steps[line->step_count - 1].index;
    return (Outcome){concept->goals, goal, line->plies - step->ply - 1};
}

static inline Outcome outcome_one_ply_on(Outcome outcome)
{
    outcome.plies--;
    return outcome;
}

/* The net loss that one of a concept's goals asks for; 0 if it is no gain goal. */
static inline int outcome_gain(const Game *game, int goal)
{
    return goal < game->goal_count ? game->gains[goal] : 0;
}

/* The least bad goal that meets a fate when so many plies are left; negative if none does. */
static inline int forced_outcome_goal(ForcedOutcome forced_outcome, int plies)
{
    return plies >= forced_outcome.spare ? forced_outcome.goal : forced_outcome.goal - 1;
}

/* All that is strictly worse, after a move of the loser that leaves the line so many plies. */
static inline ForcedOutcome forced_outcome_worse(ForcedOutcome forced_outcome, int plies)
{
    return forced_outcome.spare + 2 < plies
               ? (ForcedOutcome){forced_outcome.goal, forced_outcome.spare + 2}
               : (ForcedOutcome){forced_outcome.goal - 1, 0};
}

/* What `unless` excuses, after such a move. */
static inline ForcedOutcome forced_outcome_excused(Outcome line, int unless)
{
    return unless < line.goal ? (ForcedOutcome){unless, 0}
                              : forced_outcome_worse((ForcedOutcome){line.goal, 0}, line.plies);
}

#endif
