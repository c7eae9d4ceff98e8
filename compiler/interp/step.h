/* Matches one step of a line: enumerates the ways to satisfy it, and binds the line's variables for
 * each. Nothing here looks at later steps. */
#ifndef WYL_INTERP_STEP_H
#define WYL_INTERP_STEP_H

#include "compiler/interp/prover.h"

enum { UNBOUND = -1 };

/* One line of a concept being tried on one position. */
typedef struct {
    Prover *prover;
    const Concept *concept;
    const Line *line;
    int side;    /* to move at the root; the line's constants are from its point of view */
    int *values; /* of each variable, on the board, or UNBOUND */
    const Word
        *first_state; /* if not NULL, a first `exists` or `best` may only lead to this state */
} LineSearch;

/* A callback for each way to satisfy a step. The variables are bound during the call. It gets the
 * move or the note's answer (or NULL), and the node at which the line continues. True ends the
 * search. */
typedef struct {
    bool (*visit)(void *context, const Move *move, SearchNode next);
    void *context;
} StepVisitor;

/* Visits every way to satisfy a step other than `forall`. True if the visitor ended the search. */
bool step_each_solution(LineSearch *search, const Step *step, SearchNode node, StepVisitor visitor);

/* The same for the ways in which one legal move, or one answer, matches a step. */
bool step_each_match(LineSearch *search, const Step *step, SearchNode node, const Move *move,
                     StepVisitor visitor);

/* True if this node has the search's `first_state`, or if the search has none. */
bool step_allows_first_state(const LineSearch *search, SearchNode next);

/* Does a `forall` step's `unless` excuse this legal move? */
bool step_excuses(LineSearch *search, const Step *step, SearchNode node, const Move *move);

/* The slots of a note or a move step. NULL for other steps, and for `any` with or without slots. */
const Signature *step_signature(const Game *game, const Step *step);

#endif
