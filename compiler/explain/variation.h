/* This folder presents proofs to people. It takes an Explanation from the test interpreter, and
 * gives a proof tree, prose (words.h), a board diagram (picture.h, svg.h), or a scan's matches as
 * HTML or PGN (match_formats.h). It assumes rules with INTERPRETER_PARTS, and knows no particular
 * game.
 *
 * A Variation is the main line of a proof, which is what a diagram can show. If the concept is
 * false, it is the line of the refutation. */
#ifndef WYL_EXPLAIN_VARIATION_H
#define WYL_EXPLAIN_VARIATION_H

#include "compiler/interp/explanation.h"
#include "runtime/text.h"

typedef enum { EVENT_MOVE, EVENT_REFUTATION, EVENT_NOTE } EventKind;

/* A move, or the answer to a note. */
typedef struct {
    EventKind kind;
    const Word *state; /* before it */
    const Move *move;
    int from, to; /* its squares; each is -1 where it has none */
} Event;

typedef struct Variation {
    int event_count;
    Event *events;

    /* These are found only for the page of matches. */
    Bits key_pieces; /* from key_pieces_of_proof() */
    int alternative_count;
    Move *alternatives; /* the other first moves that start a proof, if the solver moves first */
} Variation;

/* At a `forall` of the first ply, it follows the move that leads to the state `preferred`, if
 * any. Of played moves, it has those from the position at which the concept is asked. */
Variation variation_of(Arena *arena, const Rules *rules, const Explanation *explanation,
                       const Word *preferred);

/* A note's squares are its first two slots that hold one. */
Event variation_event(const Game *game, EventKind kind, const Word *state, const Move *move);

/* The line that holds, or else the one that gets furthest. NULL if there is none. */
const LineProof *variation_line(const Explanation *explanation);

/* A move in the game's notation. */
const char *variation_move(Arena *arena, const Rules *rules, const Word *state, const Move *move);

/* The side to move, and the moves: "White to move: (1) Kf1 (2) Nxd4". */
const char *variation_heading(Arena *arena, const Rules *rules, const Word *state,
                              const Variation *variation);

#endif
