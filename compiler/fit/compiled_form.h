/* The C around a method's guesses, which makes them exact. It finds a position's material, or else
 * leaves the answer to the proof; turns the squares into a folded row; and reverses the guess for
 * each exception. */
#ifndef WYL_FIT_COMPILED_FORM_H
#define WYL_FIT_COMPILED_FORM_H

#include "compiler/fit/method.h"

CompiledForm compiled_form_of(const Fit *fit);

/* A copy of the program in which a structure answers for this concept, beside any that it had. */
const Program *compiled_form_install(Arena *arena, const Program *program, const Concept *concept,
                                     CompiledForm structure);

#endif
