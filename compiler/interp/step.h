/* One step of a line at a time: the ways in which it can be met, and the values that each way gives
 * to the line's variables. Nothing here looks past the step. */
#ifndef WYL_INTERP_STEP_H
#define WYL_INTERP_STEP_H

#include "compiler/interp/prover.h"

enum { UNBOUND = -1 };

/* One line of a concept being tried on one position. */
typedef struct {
    Prover *prover;
    const Concept *concept;
    const Line *line;
    int side;         /* to move at the root; it sees the line's constants */
    int *values;      /* of each variable, on the board, or UNBOUND */
    const Word *wish; /* if not NULL, a first `exists` or `best` may only lead to this state */
} LineSearch;

/* Is shown a way to meet a step, with the variables bound for as long as the call lasts: the move
 * or the note's answer (or NULL), and the moment at which the line goes on. True ends the search.
 */
typedef struct {
    bool (*visit)(void *context, const Move *move, SearchNode next);
    void *context;
} WayVisitor;

/* Visits every way to meet a step other than `forall`. True if the visitor ended the search. */
bool step_each_way(LineSearch *attempt, const Step *step, SearchNode moment, WayVisitor visitor);

/* The same for the ways in which one legal move, or one answer, fits a step. */
bool step_each_fit(LineSearch *attempt, const Step *step, SearchNode moment, const Move *move,
                   WayVisitor visitor);

/* Is this the moment that the attempt wishes for, if it has a wish? */
bool step_is_wished(const LineSearch *attempt, SearchNode next);

/* Does a `forall` step's `unless` excuse this legal move? */
bool step_excuses(LineSearch *attempt, const Step *step, SearchNode moment, const Move *move);

/* The slots of a note or a move step. NULL for other steps, and for a move of any action. */
const Signature *step_signature(const Game *game, const Step *step);

#endif
