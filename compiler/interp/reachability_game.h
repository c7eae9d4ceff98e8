/* The moves and the goal of a reachability game, which its solvers share. */
#ifndef WYL_INTERP_REACHABILITY_GAME_H
#define WYL_INTERP_REACHABILITY_GAME_H

#include "compiler/interp/step.h"

/* Visits once each move that the side to move may make: any legal one for the loser, and for the
 * winner one that matches `by`. True if the visitor ended the search. `list` is scratch space. */
bool reachability_each_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                            const Word *state, MoveList *list, StepVisitor visitor);

/* A goal that is about the last move, or about what that move gains, is met only by a move of the
 * winner, never by a position. */
static inline bool reachability_ends_on_move(const Program *program,
                                             const ReachabilityGame *reachability)
{
    const Domain *domain = program->domain;
    int goal = reachability->goal;
    return goal >= 0 && (domain->game.gains[goal] || domain->goals[goal]->reads_last);
}

/* Does the winner's last move meet such a goal? */
static inline bool reachability_is_met_by(Prover *prover, const ReachabilityGame *reachability,
                                          SearchNode next)
{
    return reachability_ends_on_move(prover->program, reachability) &&
           prover_meets_goal(prover, reachability->goal, next);
}

/* With the loser to move: is it in the goal? */
bool reachability_is_met_at(Prover *prover, const ReachabilityGame *reachability,
                            const Word *state);

/* Can the winner force the goal within so many plies? It is to move if they are odd. This searches
 * depth first, which is quicker than a fixpoint if they are few. The prover has a cache. */
bool reachability_is_won_within(Prover *prover, const ReachabilityGame *reachability,
                                const Word *state, int plies);

#endif
