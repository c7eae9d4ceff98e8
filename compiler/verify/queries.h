/* The queries that compiled rules answer, as one list: a program's `holds` conditions, and then its
 * game's facts. */
#ifndef WYL_VERIFY_QUERIES_H
#define WYL_VERIFY_QUERIES_H

#include "compiler/front/program.h"
#include "compiler/interp/reference.h"
#include "runtime/random.h"

/* A program under test, in its compiled form and as the reference evaluator has it. */
typedef struct {
    const Program *program;
    const Rules *rules;
    Reference *reference;
} ProgramUnderTest;

int queries_count(const Program *program);
const Query *queries_at(const Program *program, int index);

/* What the compiled rules answer. */
int64_t queries_ask(const ProgramUnderTest *tested, const Word *state, int index,
                    const uint16_t *arguments);

/* Random arguments, with a bias to those that make a query true. */
void queries_choose_arguments(const ProgramUnderTest *tested, Random *random, const Word *state,
                              const Query *query, uint16_t *arguments);

/* Any value of a sort, each as likely as another. */
uint16_t queries_choose_value(const Game *game, Random *random, Sort sort);

/* colour_test.c: the colour test: a quick check that picks the positions worth giving to the
 * reference evaluator.
 *
 * Rules are written once for both sides, so a position and its image with the colours swapped must
 * get the same answers. Compiled code reaches those answers through different table entries, and
 * one wrong entry makes them disagree. This needs compiled code alone, and so can run on far more
 * positions than the reference can. A game that asks who is `playing` always passes. */

/* Do a position and its image disagree? Writes the image. `thorough` adds the replies to each move,
 * the conditions and the facts. The state need not be settled or valid. */
bool colour_test_fails(const ProgramUnderTest *tested, const Word *state, bool thorough,
                       Word *image);

/* Looks for arguments on which a query disagrees between a valid position and its image. It finds
 * the same ones from either, and finds some whenever colour_test_fails() did. */
bool colour_test_query(const ProgramUnderTest *tested, const Word *state, int query,
                       uint16_t *arguments);

#endif
