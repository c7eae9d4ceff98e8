/* A seeded tour of a game's valid positions. It plays random games by turns from the start, and
 * from a start that random edits have taken far from any real game. */
#ifndef WYL_VERIFY_RANDOM_WALK_H
#define WYL_VERIFY_RANDOM_WALK_H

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
} RandomWalk;

/* Stands at the start, which must be valid. */
void random_walk_open(RandomWalk *random_walk, const Domain *domain, const Rules *rules,
                      const Word *start);
void random_walk_on(RandomWalk *random_walk);
void random_walk_close(RandomWalk *random_walk);

/* Replaces `state` with the settled form of `edited`, if that is valid. */
void random_walk_try_edit(const Rules *rules, const Word *edited, Word *state);

#endif
