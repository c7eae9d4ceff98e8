/* The check that emitted C must pass before it is written. */
#ifndef WYL_FIT_EXHAUSTIVE_CHECK_H
#define WYL_FIT_EXHAUSTIVE_CHECK_H

#include "compiler/fit/dataset.h"
#include "runtime/host.h"

/* Compiles a structure for the enumeration's target, and runs it on each valid position of the
 * scope and on the dataset's flagged ones. It must agree with the compiled proof, and on a seeded
 * sample with the test interpreter. No verdict of the proof is taken from a reflection of the
 * position, so a false symmetry cannot pass. The enumeration's rules need EXHAUSTIVE_CHECK_PARTS.
 * False after a message, which names a position on which they differ. */
bool exhaustive_check(const Enumeration *enumeration, const Scope *scope, const Dataset *dataset,
                      CompiledForm structure, const Host *host);

enum { EXHAUSTIVE_CHECK_PARTS = VERDICTS_PARTS | PART_MOVES | PART_PROOF };

#endif
