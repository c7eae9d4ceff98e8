/* Hashes of the parts of a program, which change when a part's meaning may have. They are taken
 * from the syntax trees, so comments, layout and paths do not count. A part includes every
 * definition whose name occurs in it, directly or through other definitions. */
#ifndef WYL_JIT_FINGERPRINT_H
#define WYL_JIT_FINGERPRINT_H

#include "compiler/front/program.h"
#include "compiler/jit/cache.h"

typedef struct {
    Fingerprint game;     /* its rules, without concepts or the definitions that only they use */
    Fingerprint program;  /* everything, including the order of concepts and queries */
    Fingerprint *targets; /* each with all that it uses besides the game's rules */
} Fingerprints;

Fingerprints fingerprints_take(Arena *arena, const Program *program);

#endif
