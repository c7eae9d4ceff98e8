/* A quick test that picks the positions worth giving to the reference evaluator.
 *
 * Rules are written once for both sides, so a position and its image with the colours swapped must
 * get the same answers. Compiled code reaches those answers through different table entries, and
 * one wrong entry makes them disagree. This needs compiled code alone, and so can be asked of far
 * more positions than the reference can. A game that asks who is `playing` is never suspected. */
#ifndef WYL_VERIFY_SCREEN_H
#define WYL_VERIFY_SCREEN_H

#include "compiler/verify/queries.h"

/* Do a position and its image disagree? Writes the image. `thorough` adds the replies to each move,
 * the conditions and the facts. The state need not be settled or valid. */
bool screen_position(const Subject *subject, const Word *state, bool thorough, Word *image);

/* Looks for arguments on which a query disagrees between a valid position and its image. It finds
 * the same ones from either, and whenever screen_position() did. */
bool screen_query(const Subject *subject, const Word *state, int query, uint16_t *arguments);

#endif
