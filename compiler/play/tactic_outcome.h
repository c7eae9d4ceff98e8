/* What a concept promises: which side loses, into which goal, and how soon. */
#ifndef WYL_PLAY_TACTIC_OUTCOME_H
#define WYL_PLAY_TACTIC_OUTCOME_H

#include "compiler/front/program.h"

enum { OTHER_GOAL = GOAL_MAX, TACTIC_PLIES_MAX = 999 };

/* Of several lines, it has the least bad goal and the most plies. */
typedef struct {
    bool mover_wins;
    int goal;  /* of the game; or OTHER_GOAL, which is less bad than any of those */
    int plies; /* at most TACTIC_PLIES_MAX */
    /* If not NULL, the concept is this `forces` or `suffers`, with some conditions. */
    const Concept *reachability;
} TacticOutcome;

/* Returns NULL; or if the player cannot use the concept, the reason, as words that follow "it". */
const char *tactic_outcome_of(const Program *program, const Concept *concept,
                              TacticOutcome *outcome);

#endif
