/* Finds the first move of a concept's proof, at about the cost of testing the concept once. */
#ifndef WYL_INTERP_FIRST_MOVE_H
#define WYL_INTERP_FIRST_MOVE_H

#include "compiler/interp/prover.h"

typedef struct {
    const Line *line; /* that holds; NULL for a reachability game, and if the budget ran out */
    const Concept *concept; /* whose line it is; for a line with no move, a concept that it names */
    bool moves;             /* the line has a first move */
    bool is_preferred;      /* the move leads to `first_state` */
    bool
        trusted; /* the line ends in a reachability game of any length, which was assumed to hold */
    Move first;
} FirstMove;

/* The concept must be true of the state, and the prover must have a FixpointCache.
 * If `first_state` is not NULL, a first move that leads to it is preferred. */
FirstMove first_move_find(Prover *prover, const Concept *concept, const Word *state,
                          const Word *first_state);

/* The same, but only a move that leads to `first_state` will do, and only in one of the concept's
 * own lines. `moves` is false if there is none. */
FirstMove first_move_to(Prover *prover, const Concept *concept, const Word *state,
                        const Word *first_state);

typedef struct {
    void (*visit)(void *context, const FirstMove *first);
    void *context;
} FirstMoveVisitor;

/* Visits each first move of the concept's own lines, perhaps more than once. None of those lines
 * may open with a `forall`. */
void first_move_each(Prover *prover, const Concept *concept, const Word *state,
                     FirstMoveVisitor visitor);

#endif
