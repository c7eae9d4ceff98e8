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

#endif
