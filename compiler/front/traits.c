/* Properties of a concept that follow from its lines and from the concepts that they name: what it
 * promises, and how deep its search is. */
#include "compiler/front/line.h"

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* The same end, seen from so many plies earlier. */
static ConceptOutcome earlier_by(ConceptOutcome end, int plies)
{
    bool mover_loses = (end.loser == LOSER_MOVER) == (plies % 2 == 0);
    int total = plies < OUTCOME_PLIES_MAX - end.plies ? end.plies + plies : OUTCOME_PLIES_MAX;
    return (ConceptOutcome){mover_loses ? LOSER_MOVER : LOSER_OPPONENT, end.goal, total,
                            plies > 0 ? NULL : end.reachability};
}

/* A concept that is used as a goal is bad for the side to move, whatever its steps. */
static ConceptOutcome goal_outcome(const Concept *concept, int goal)
{
    if (concept && concept->outcome.loser == LOSER_MOVER) {
        return concept->outcome;
    }
    return (ConceptOutcome){LOSER_MOVER, .goal = concept ? OTHER_GOAL : goal};
}

/* The last step that names a loser decides. */
static ConceptOutcome line_outcome(const Concept *concept, const Line *line)
{
    for (const Step *step = line->steps + line->step_count; step-- > line->steps;) {
        if (step->kind == STEP_GOAL && step->index >= 0)
            return earlier_by(goal_outcome(concept->goals[step->index].concept, step->index),
                              step->ply);
        if (step->concept && !step->negated && outcome_has_loser(step->concept->outcome))
            return earlier_by(step->concept->outcome, step->ply);
    }
    return (ConceptOutcome){LOSER_UNKNOWN, .goal = OTHER_GOAL};
}

static ConceptOutcome either(ConceptOutcome a, ConceptOutcome b)
{
    Loser loser = a.loser == b.loser                                 ? a.loser
                  : outcome_allows_goal(a) && outcome_allows_goal(b) ? LOSER_UNKNOWN
                                                                     : LOSER_EITHER;
    return (ConceptOutcome){loser, larger(a.goal, b.goal), larger(a.plies, b.plies),
                            a.reachability == b.reachability ? a.reachability : NULL};
}

static void add_named(Concept *concept, const Concept *named, int ply)
{
    if (!named)
        return;
    concept->depth = larger(concept->depth, ply + named->depth);
    concept->recursive |= named->recursive;
}

static void add_line(Concept *concept, const Line *line)
{
    ConceptOutcome outcome = line_outcome(concept, line);
    concept->outcome = line == concept->lines ? outcome : either(concept->outcome, outcome);
    concept->depth = larger(concept->depth, line->plies);
    for (const Step *step = line->steps; step < line->steps + line->step_count; step++) {
        bool is_goal = step->kind == STEP_GOAL && step->index >= 0;
        add_named(concept, is_goal ? concept->goals[step->index].concept : step->concept,
                  step->ply);
    }
}

void traits_derive(Concept *concept)
{
    const ReachabilityGame *game = concept->reachability;
    if (game) {
        concept->outcome = earlier_by(goal_outcome(game->goal_concept, game->goal), concept->plies);
        concept->outcome.loser = concept->wins ? LOSER_OPPONENT : LOSER_MOVER;
        concept->outcome.reachability = concept;
        concept->recursive = true;
    }
    for (int i = 0; i < concept->goal_count; i++)
        add_named(concept, concept->goals[i].concept, 0);
    for (int i = 0; i < concept->line_count; i++)
        add_line(concept, &concept->lines[i]);
}
