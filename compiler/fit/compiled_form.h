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

#endif
