/* A seeded random walk over a game's valid positions. It plays random games, some from the start
 * position and some from a position that is made by many random edits of it. */
#ifndef WYL_VERIFY_RANDOM_WALK_H
#define WYL_VERIFY_RANDOM_WALK_H

#include "compiler/front/domain.h"
#include "runtime/moves.h"
#include "runtime/state.h"

typedef struct {
    const Rules *rules; /* with PART_MOVES */
    unsigned seed;
    int pieces_max; /* an edit adds no piece to a board that has this many */
    State start;
    int games, plies;

    State state;
    MoveList moves; /* the legal moves of `state` */
    bool reachable; /* legal play leads to `state` from the start */
} RandomWalk;

/* Begins at `start`, which must be valid. Release `moves` with moves_free. */
void random_walk_open(RandomWalk *walk, const Domain *domain, const Rules *rules,
                      const Word *start);
void random_walk_step(RandomWalk *walk);

/* Replaces `state` with the settled form of `edited`, if that is valid. */
void random_walk_try_edit(const Rules *rules, const Word *edited, Word *state);

#endif
