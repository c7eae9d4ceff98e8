/* The C around a method's guesses, which makes them exact. It finds a position's lineup, or else
 * leaves the answer to the proof; turns the squares into a folded row; and reverses the guess for
 * each exception. */
#ifndef WYL_COMPACT_FRAME_H
#define WYL_COMPACT_FRAME_H

#include "compiler/compact/method.h"

Structure frame_structure(const Fit *fit);

/* A copy of the program in which a structure answers for this concept, beside any that it had. */
const Program *frame_install(Arena *arena, const Program *program, const Concept *concept,
                             Structure structure);

#endif
