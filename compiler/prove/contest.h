/* The moves of a contest, for whoever solves it. */
#ifndef WYL_PROVE_CONTEST_H
#define WYL_PROVE_CONTEST_H

#include "compiler/prove/step.h"

/* Visits once each move that the side to move may make: any legal one for the loser, and for the
 * winner one that fits `by`. True if the visitor ended the search. `list` is room to work in. */
bool contest_each_move(Prover *prover, const Contest *contest, bool wins, const Word *state,
                       MoveList *list, WayVisitor visitor);

/* A goal that is about the last move is met only by a move of the winner, never by a position. */
static inline bool contest_ends_on_move(const Program *program, const Contest *contest)
{
    return contest->goal >= 0 && program->domain->goals[contest->goal]->reads_last;
}

/* Does the winner's last move meet such a goal? */
static inline bool contest_is_met_by(const Prover *prover, const Contest *contest, Moment next)
{
    if (!contest_ends_on_move(prover->program, contest))
        return false;
    return prover->reference
               ? reference_in_goal(prover->reference, next.state, next.last, contest->goal)
               : prover->rules->in_goal(next.state, next.last, contest->goal);
}

#endif
