/* The interface of a library that `wyl build --shared` has made: one game and its concepts.
 * Positions and moves are text, as wyl's commands take them. A WylGame serves one thread at a time,
 * and any number can be open. A call that fails returns -1, and wyl_game_error then says why.
 * That includes a position with more moves than the limit. */
#ifndef WYL_H
#define WYL_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct WylGame WylGame;

/* A callback. Both strings last until it returns. */
typedef void WylVisitor(void *context, const char *text, const char *position);

/* NULL if memory runs out. */
WylGame *wyl_game_open(void);
void wyl_game_close(WylGame *game);

/* Why the last call failed; empty if it did not. It lasts until the next call. */
const char *wyl_game_error(WylGame *game);

/* The name of concept `index`, from 0; NULL past the last. */
const char *wyl_game_concept(const WylGame *game, int index);

/* In these three, a `position` of NULL is the game's start. */

/* 1 if the concept called `name` is true of the position, and 0 if not. It fails if the
 * search of a deep concept stops at its budget. The position may be followed by the moves that were
 * played from it, as in UCI: `POSITION moves M1 M2 ...` or `startpos moves ...`. */
int wyl_game_test(WylGame *game, const char *name, const char *position);

/* The number of legal moves. `visit`, unless NULL, gets each move and the position after it. */
int wyl_game_moves(WylGame *game, const char *position, WylVisitor *visit, void *context);

/* The number of sequences of `depth` legal moves. */
int64_t wyl_game_perft(WylGame *game, const char *position, int depth);

/* Tags a puzzle, given as Lichess's FEN and Moves columns, and returns how many concepts it has.
 * For each concept, `plies` gets the first ply at which it holds with the solver to move, or -1. */
int wyl_game_tag(WylGame *game, const char *position, const char *moves, int *plies);

/* The number of positions in an uncompressed file of which the concept is true. It uses `threads`
 * threads, or all cores for 0. `visit`, unless NULL, gets each match in order, on one of those
 * threads, after `LINE:GAME:PLY`. A bad game fails the call, once the rest has been visited. */
int64_t wyl_game_scan(WylGame *game, const char *name, const char *path, int threads,
                      WylVisitor *visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
