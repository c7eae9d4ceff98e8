/* The colour test: a quick check that picks the positions worth giving to the reference evaluator.
 *
 * Rules are written once for both sides, so a position and its image with the colours swapped must
 * get the same answers. Compiled code reaches those answers through different table entries, and
 * one wrong entry makes them disagree. This needs compiled code alone, and so can run on far more
 * positions than the reference can. A game that asks who is `playing` always passes. */
#ifndef WYL_VERIFY_COLOUR_TEST_H
#define WYL_VERIFY_COLOUR_TEST_H

#include "compiler/verify/queries.h"

/* Do a position and its image disagree? Writes the image. `thorough` adds the replies to each move,
 * the conditions and the facts. The state need not be settled or valid. */
bool colour_test_fails(const ProgramUnderTest *tested, const Word *state, bool thorough,
                       Word *image);

/* Looks for arguments on which a query disagrees between a valid position and its image. It finds
 * the same ones from either, and finds some whenever colour_test_fails() did. */
bool colour_test_query(const ProgramUnderTest *tested, const Word *state, int query,
                       uint16_t *arguments);

#endif
