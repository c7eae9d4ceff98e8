/* Checks a program against the examples and near misses that its concepts keep. */
#ifndef WYL_VERIFY_EXAMPLES_H
#define WYL_VERIFY_EXAMPLES_H

#include "compiler/front/program.h"
#include "runtime/rules.h"

/* Sets a concept's verdict on one of them, or reports an error and returns false. */
typedef bool ExampleTest(const void *context, const Concept *concept, const Example *example,
                         Verdict *verdict, const Host *host);

/* Reports each that has the wrong verdict. True if there is none. */
bool examples_replay(const Program *program, ExampleTest *test, const void *context,
                     const Host *host);

/* The same in a game, with the test interpreter. */
bool examples_replay_in_game(const Program *program, const Rules *rules, const Host *host);

/* Compares the compiled code with the reference evaluator, first on them and then on random
 * positions, within a budget as for crosscheck_sample. Errors begin with `name`. */
bool examples_crosscheck(const Program *program, const Rules *rules, int64_t budget,
                         const char *name, const Host *host);

#endif
