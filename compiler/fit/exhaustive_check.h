/* The check that emitted C must pass before it is written. */
#ifndef WYL_FIT_EXHAUSTIVE_CHECK_H
#define WYL_FIT_EXHAUSTIVE_CHECK_H

#include "compiler/fit/dataset.h"
#include "runtime/host.h"

/* Compiles a form of the enumeration's target, and runs it on each valid position of the scope and
 * on the dataset's flagged positions. It must agree with the compiled proof, and with the test
 * interpreter on a seeded sample. The check uses no symmetry, so a false `symmetry` rule cannot
 * pass. The enumeration's rules need EXHAUSTIVE_CHECK_PARTS. Returns false after an error that
 * names a position on which they differ. */
bool exhaustive_check(const Enumeration *enumeration, const Scope *scope, const Dataset *dataset,
                      CompiledForm form, const Host *host);

enum { EXHAUSTIVE_CHECK_PARTS = VERDICTS_PARTS | PART_MOVES | PART_PROOF };

#endif
