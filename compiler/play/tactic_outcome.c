/* Each concept comes after those that it uses, so one pass in order finds every outcome. */
#include "compiler/play/tactic_outcome.h"

#include "compiler/play/criteria.h"
#include "runtime/memory.h"

#include <stdlib.h>

typedef struct {
    const char *obstacle; /* NULL if the outcome is known */
    TacticOutcome outcome;
} Finding;

static const Finding NO_GOAL_FOUND = {.obstacle = "ends in no goal, so it is not known who wins"};

static Finding found(TacticOutcome outcome)
{
    outcome.plies = outcome.plies < TACTIC_PLIES_MAX ? outcome.plies : TACTIC_PLIES_MAX;
    return (Finding){NULL, outcome};
}

/* A concept that is used as a goal is bad for the side to move, whatever its steps. */
static TacticOutcome outcome_of_goal(const Finding *findings, const Concept *concept, int goal)
{
    if (!concept)
        return (TacticOutcome){.goal = goal};
    const Finding *finding = &findings[concept->index];
    return finding->obstacle || finding->outcome.mover_wins ? (TacticOutcome){.goal = OTHER_GOAL}
                                                            : finding->outcome;
}

static Finding find_for_reachability(const Finding *findings, const Concept *concept)
{
    const ReachabilityGame *game = concept->reachability;
    TacticOutcome end =
        outcome_of_goal(findings, game->goal < 0 ? game->goal_concept : NULL, game->goal);
    int plies = concept->plies < TACTIC_PLIES_MAX ? concept->plies : TACTIC_PLIES_MAX;
    return found((TacticOutcome){concept->wins, end.goal, plies + end.plies, concept});
}

/* The outcome of its last step that has one, seen from its first. */
static Finding find_for_line(const Finding *findings, const Concept *concept, const Line *line)
{
    for (const Step *step = line->steps + line->step_count; step-- > line->steps;) {
        TacticOutcome end;
        if (step->kind == STEP_GOAL)
            end = outcome_of_goal(findings, concept->goals[step->index].concept, step->index);
        else if (step->kind == STEP_CONCEPT && !step->negated &&
                 !findings[step->concept->index].obstacle)
            end = findings[step->concept->index].outcome;
        else
            continue;
        return found((TacticOutcome){end.mover_wins != step->ply % 2, end.goal,
                                     end.plies + step->ply, step->ply ? NULL : end.reachability});
    }
    return NO_GOAL_FOUND;
}

static Finding either(Finding first, Finding second)
{
    if (first.obstacle || second.obstacle)
        return first.obstacle ? first : second;
    TacticOutcome a = first.outcome, b = second.outcome;
    if (a.mover_wins != b.mover_wins)
        return (Finding){.obstacle = "has lines that are won by different sides"};
    return found((TacticOutcome){a.mover_wins, a.goal > b.goal ? a.goal : b.goal,
                                 a.plies > b.plies ? a.plies : b.plies,
                                 a.reachability == b.reachability ? a.reachability : NULL});
}

/* A criterion that has been regressed to a condition is known by its name. */
static Finding find(const Finding *findings, const Criteria *criteria, const Concept *concept)
{
    if (concept->needs_line)
        return (Finding){.obstacle = "is about played moves, so it proves no outcome"};
    if (concept->reachability)
        return find_for_reachability(findings, concept);
    Finding finding = find_for_line(findings, concept, concept->lines);
    for (int i = 1; i < concept->line_count; i++)
        finding = either(finding, find_for_line(findings, concept, &concept->lines[i]));
    for (int n = 1; finding.obstacle && n < criteria->count; n++)
        if (criteria->wins[n] == concept && !findings[criteria->wins[0]->index].obstacle)
            finding = found((TacticOutcome){n % 2, findings[criteria->wins[0]->index].outcome.goal,
                                            .plies = n});
    return finding;
}

const char *tactic_outcome_of(const Program *program, const Concept *concept,
                              TacticOutcome *outcome)
{
    Criteria criteria = criteria_of(program);
    Finding *findings = memory_new((size_t)program->concept_count, sizeof *findings);
    for (int i = 0; i <= concept->index; i++)
        findings[i] = find(findings, &criteria, program->concepts[i]);
    Finding finding = findings[concept->index];
    free(findings);
    *outcome = finding.outcome;
    return finding.obstacle;
}
