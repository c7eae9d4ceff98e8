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

/* The set of outcomes at least as bad as a given one: goal `goal` with at least `spare` of the
 * line's plies left, or a worse goal at any ply. A negative goal makes it empty. */
typedef struct {
    int goal, spare;
} ForcedOutcome;

/* The outcome of a line that ends in a goal, counted from after this step's move. */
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

/* The net loss of material that a goal requires; 0 for a goal that has no `worth`. */
static inline int outcome_gain(const Game *game, int goal)
{
    return goal < game->goal_count ? game->gains[goal] : 0;
}

/* The least bad goal that is in the set when so many plies are left; negative if none is. */
static inline int forced_outcome_goal(ForcedOutcome forced_outcome, int plies)
{
    return plies >= forced_outcome.spare ? forced_outcome.goal : forced_outcome.goal - 1;
}

/* The outcomes that are strictly worse, after a move of the loser that leaves the line so many
 * plies. */
static inline ForcedOutcome forced_outcome_worse(ForcedOutcome forced_outcome, int plies)
{
    return forced_outcome.spare + 2 < plies
               ? (ForcedOutcome){forced_outcome.goal, forced_outcome.spare + 2}
               : (ForcedOutcome){forced_outcome.goal - 1, 0};
}

/* The outcomes that `unless` excuses, after such a move. */
static inline ForcedOutcome forced_outcome_excused(Outcome line, int unless)
{
    return unless < line.goal ? (ForcedOutcome){unless, 0}
                              : forced_outcome_worse((ForcedOutcome){line.goal, 0}, line.plies);
}

#endif
