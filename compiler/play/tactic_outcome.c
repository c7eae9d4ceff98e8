#include "compiler/play/tactic_outcome.h"

#include "compiler/play/criteria.h"

/* A criterion that has been regressed to a condition is known by its name. */
static ConceptOutcome outcome_by_name(const Program *program, const Concept *concept)
{
    Criteria criteria = criteria_of(program);
    for (int n = 1; n < criteria.count; n++)
        if (criteria.wins[n] == concept && outcome_has_loser(criteria.wins[0]->outcome))
            return (ConceptOutcome){n % 2 ? LOSER_OPPONENT : LOSER_MOVER,
                                    criteria.wins[0]->outcome.goal, .plies = n};
    return concept->outcome;
}

const char *tactic_outcome_of(const Program *program, const Concept *concept,
                              ConceptOutcome *outcome)
{
    *outcome =
        outcome_has_loser(concept->outcome) ? concept->outcome : outcome_by_name(program, concept);
    return concept->needs_line               ? "is about played moves, so it proves no outcome"
           : outcome->loser == LOSER_UNKNOWN ? "ends in no goal, so it is not known who wins"
           : outcome->loser == LOSER_EITHER  ? "has lines that are won by different sides"
                                             : NULL;
}
