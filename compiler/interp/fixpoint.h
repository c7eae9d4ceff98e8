/* Evaluates `forces` and `suffers` in the simplest way: it lists every reachable position, and
 * iterates to a fixed point to find each one's distance to the goal. */
#ifndef WYL_INTERP_FIXPOINT_H
#define WYL_INTERP_FIXPOINT_H

#include "compiler/interp/prover.h"

/* Is a concept that has a reachability game true of this state? */
bool fixpoint_holds(Prover *prover, const Concept *concept, const Word *state);

/* Can the winner, who is to move if `wins`, force the goal within `horizon` plies? If so, `plies`
 * gets the fewest. */
bool fixpoint_distance(Prover *prover, const ReachabilityGame *reachability, bool wins,
                       const Word *state, int horizon, int *plies);

/* The first of the best moves for the side to move, or false at the end of play or at the goal.
 * The state must be on an optimal line from the state that fixpoint_holds was last called with. */
bool fixpoint_best_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                        const Word *state, Move *best);

#endif
