/* Compares a position with its image under a declared symmetry. */
#ifndef WYL_VERIFY_SYMMETRY_CHECK_H
#define WYL_VERIFY_SYMMETRY_CHECK_H

#include "runtime/arena.h"
#include "runtime/moves.h"

/* How a valid state, with these legal moves, differs from its image: in validity, goals or moves.
 * The text gives both positions. NULL if they do not differ. `rules` need PART_MOVES, PART_PLAY
 * and PART_PROOF. */
const char *symmetry_difference(Arena *arena, const Rules *rules, Transform transform,
                                const Word *state, const MoveList *moves);

#endif
