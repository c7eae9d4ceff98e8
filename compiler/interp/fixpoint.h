/* The meaning of `forces` and `suffers`, by plain means: list every position that play can reach,
 * and work out from the goals upwards how long each takes. */
#ifndef WYL_INTERP_FIXPOINT_H
#define WYL_INTERP_FIXPOINT_H

#include "compiler/interp/prover.h"

/* Is a concept that has a reachability game true of this state? */
bool fixpoint_holds(Prover *prover, const Concept *concept, const Word *state);

/* The first of the best moves for the side to move, or false at the end of play or at the goal.
 * The state must lie on the best play from the one that fixpoint_holds was last asked about. */
bool fixpoint_best_move(Prover *prover, const ReachabilityGame *reachability, bool wins,
                        const Word *state, Move *best);

#endif
