/* The meaning of `forces` and `suffers`, by plain means: list every position that play can reach,
 * and work out from the goals upwards how long each takes. */
#ifndef WYL_PROVE_RECALL_H
#define WYL_PROVE_RECALL_H

#include "compiler/prove/prover.h"

/* Is a concept that has a contest true of this state? */
bool recall_holds(Prover *prover, const Concept *concept, const Word *state);

/* The first of the best moves for the side to move, or false at the end of play or at the goal.
 * The state must lie on the best play from the one that recall_holds was last asked about. */
bool recall_best_move(Prover *prover, const Contest *contest, bool wins, const Word *state,
                      Move *best);

#endif
