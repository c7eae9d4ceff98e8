/* Move generation for a reachability game, shared by the fixpoint and retrograde solvers. */
#ifndef WYL_INTERP_REACHABILITY_GAME_H
#define WYL_INTERP_REACHABILITY_GAME_H

#include "compiler/interp/step.h"

/* Visits once each move that the side to move may make: any legal one for the loser, and for the
 * winner one that matches `by`. True if the visitor ended the search. `list` is scratch space. */
bool reachability_each_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                            const Word *state, MoveList *list, StepVisitor visitor);

/* A goal that is about the last move is met only by a move of the winner, never by a position. */
static inline bool reachability_ends_on_move(const Program *program,
                                             const ReachabilityGame *reachability)
{
    return reachability->goal >= 0 && program->domain->goals[reachability->goal]->reads_last;
}

/* Does the winner's last move meet such a goal? */
static inline bool reachability_is_met_by(const Prover *prover,
                                          const ReachabilityGame *reachability, SearchNode next)
{
    if (!reachability_ends_on_move(prover->program, reachability))
        return false;
    return prover->reference
               ? reference_in_goal(prover->reference, next.state, next.last, reachability->goal)
               : prover->rules->in_goal(next.state, next.last, reachability->goal);
}

#endif
