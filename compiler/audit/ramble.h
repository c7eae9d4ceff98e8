/* A seeded tour of a game's valid positions. It plays random games by turns from the start, and
 * from a start that random edits have taken far from any real game. */
#ifndef WYL_AUDIT_RAMBLE_H
#define WYL_AUDIT_RAMBLE_H

#include "compiler/front/domain.h"
#include "runtime/moves.h"
#include "runtime/state.h"

typedef struct {
    const Rules *rules; /* with PART_MOVES */
    unsigned seed;
    int crowd; /* an edit adds no piece to a board that has this many */
    State start;
    int games, plies;

    State state;
    MoveList moves; /* the legal moves of `state` */
    bool reachable; /* legal play leads to `state` from the start */
} Ramble;

/* Stands at the start, which must be valid. */
void ramble_open(Ramble *ramble, const Domain *domain, const Rules *rules, const Word *start);
void ramble_on(Ramble *ramble);
void ramble_close(Ramble *ramble);

#endif
