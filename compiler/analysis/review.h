/* Has a UCI engine confirm a tactic, judge the move that was made, and find the solution.
 *
 * Scores are compared as winning chances, from -1 to 1, by Lichess's formula. If the engine fails,
 * its channel has the error, and all results are meaningless. */
#ifndef WYL_ANALYSIS_REVIEW_H
#define WYL_ANALYSIS_REVIEW_H

#include "compiler/analysis/solution.h"
#include "compiler/analysis/uci.h"

/* The review of one position. Set the first four, and leave the rest zeroed. */
typedef struct {
    Uci *uci;
    Prover *prover;
    Arena *arena;
    bool unique; /* the winner must have only one good move */
    struct Analysis
        *latest; /* of all that the engine was asked, so that it is asked nothing twice */
} Review;

/* A tactic to confirm. Each pointer but `state` may be NULL. */
typedef struct {
    const Word *state;
    const Word *before; /* the position one move earlier */
    bool defends;       /* the side to move is the loser */
    const Move *first;  /* a first move; with NULL, any move is one */
    const Move *played;
    bool (*is_first_move)(void *context, const Move *move); /* is this one too? */
    void *context;
} Candidate;

/* Does the tactic win? If so, its first move is added to the empty solution: the played move if
 * that is a good first move, or else the engine's best if that is one. A defence gets its answer
 * too. */
bool review_confirm(Review *review, const Candidate *candidate, Solution *solution);

/* Is a move clearly worse than `first`? */
bool review_is_mistake(Review *review, const Word *state, const Move *move, const Move *first);

/* Extends a confirmed solution for as long as the winner has only one good move. Unless the review
 * asks for unique moves, it goes on to this length in any case. */
void review_extend(Review *review, Solution *solution, int length);

#endif
