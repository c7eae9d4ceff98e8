/* Wraps a method's predictors in C that makes them exact. That code finds the position's material,
 * or else leaves the answer to the proof. It then folds the squares into a row, and reverses the
 * prediction if the row is among the exceptions. */
#ifndef WYL_FIT_COMPILED_FORM_H
#define WYL_FIT_COMPILED_FORM_H

#include "compiler/fit/method.h"

CompiledForm compiled_form_of(const Fit *fit);

/* A copy of the program in which this concept also has a compiled form. */
const Program *compiled_form_install(Arena *arena, const Program *program, const Concept *concept,
                                     CompiledForm form);

/* exhaustive_check.c: the check that emitted C must pass before it is written. */

/* Compiles a form of the enumeration's target, and runs it on each valid position of the scope and
 * on the dataset's flagged positions. It must agree with the compiled proof, and with the test
 * interpreter on a seeded sample. The check uses no symmetry, so a false `symmetry` rule cannot
 * pass. The enumeration's rules need EXHAUSTIVE_CHECK_PARTS. Returns false after an error that
 * names a position on which they differ. */
bool exhaustive_check(const Enumeration *enumeration, const Scope *scope, const Dataset *dataset,
                      CompiledForm form, const Host *host);

enum { EXHAUSTIVE_CHECK_PARTS = VERDICTS_PARTS | PART_MOVES | PART_PROOF };

#endif
