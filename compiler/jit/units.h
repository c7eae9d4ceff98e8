/* Incremental compilation: divides an engine's functions among units of C, so that the units of
 * earlier runs serve where they can, and no unit is too large. A program of a few concepts is
 * always one unit, in which they share the most code. */
#ifndef WYL_JIT_UNITS_H
#define WYL_JIT_UNITS_H

#include "compiler/jit/engine.h"
#include "compiler/jit/system_compiler.h"
#include "runtime/rules_table.h"

typedef struct {
    /* The key of its rules, which is zero if it has none, and then that of each recognizer. */
    const Fingerprint *keys;
    UnitContents contents; /* what the engine takes from it */
    CompileJob job;        /* has the library, if the cache did */
    Arena arena;           /* holds the C */
    void *tcc_code;
} Unit;

typedef struct {
    Unit **items;
    int count;
    bool in_cache; /* each job has its compiler and its entry */
} Units;

/* Adds the units to an empty list. `compiler` is the path of the system compiler, or NULL to use no
 * cache. A unit without a library has only recognizers that the request wants. */
void units_choose(Arena *arena, Units *units, const EngineRequest *request, const char *compiler);

#endif
