/* Answers many questions about a program's concepts, each by the fastest exact form that has repaid
 * its cost. A concept starts in the test interpreter. Once that has taken about as long as
 * compiling would, it is compiled: a `forces` or `suffers` to a tablebase, and any other to its
 * recognizer. Two kinds stay interpreted, with a transposition table: a concept that searches on
 * through others, each of which is answered in this way too; and a deep one in a position with few
 * pieces, where the table saves more than compiled code does.
 *
 * The choice depends on counts of nodes, never on time. One thread uses an evaluator. */
#ifndef WYL_ENUMERATE_EVALUATOR_H
#define WYL_ENUMERATE_EVALUATOR_H

#include "compiler/interp/verdict_cache.h"
#include "compiler/jit/engine.h"

typedef struct Evaluator Evaluator;

/* As jit_open, for a program that may have recursive concepts. */
typedef Engine *EngineOpener(const Program *program, unsigned parts, const Host *host);

typedef struct {
    const Program *program;
    RulesSource rules;  /* with INTERPRETER_PARTS */
    EngineOpener *open; /* if it fails, the concept stays interpreted and nothing is reported */
    const Host *host;
} EvaluatorSetup;

Evaluator *evaluator_open(EvaluatorSetup setup);

/* Takes an Evaluator, in the form that a cleanup handler takes. */
void evaluator_close(void *pointer);

/* Its transposition table, which other searches of the same program may share. */
VerdictCache *evaluator_cache(Evaluator *evaluator);

/* The work is taken from `*budget`, in nodes of the interpreter, apart from solving tablebases. The
 * verdict is unknown if that runs out. */
Verdict evaluator_test(Evaluator *evaluator, const Concept *concept, const Word *state,
                       uint64_t *budget);

#endif
