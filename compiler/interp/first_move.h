/* How the proof of a concept begins, at the cost of about one test. */
#ifndef WYL_INTERP_FIRST_MOVE_H
#define WYL_INTERP_FIRST_MOVE_H

#include "compiler/interp/prover.h"

typedef struct {
    const Line *line; /* that holds; NULL for a reachability game, and if the budget ran out */
    const Concept *concept; /* whose line it is: one with no move gives way to one that it names */
    bool moves;             /* the line has a first move */
    bool as_wished;
    bool trusted; /* the line ends in a reachability game of any length, which was not played out */
    Move first;
} FirstMove;

/* The concept must be true of the state, and the prover must have a FixpointCache.
 * `wish` is the state after a move that is to be the first if it can be; or NULL. */
FirstMove first_move_find(Prover *prover, const Concept *concept, const Word *state,
                          const Word *wish);

#endif
