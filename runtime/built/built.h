/* This folder has the entry points of what `wyl build` makes. It takes a compiled game through the
 * declarations below, and gives a program (program.c) or a library (library.c) that needs only
 * libc. It assumes that compiler/api/program_source.c has printed their definitions. */
#ifndef WYL_RUNTIME_BUILT_BUILT_H
#define WYL_RUNTIME_BUILT_BUILT_H

#include "runtime/scan/scan.h"

enum { BUILT_PARTS = SCAN_PARTS | PART_FIND | PART_BLOCKS | PART_TEST | PART_PERFT | PART_PROOF };

extern const Game built_game;

extern const int built_concept_count;
extern const char *const built_concepts[]; /* their names; the last is NULL */

/* All that the unit exports for BUILT_PARTS. The last has no name. */
extern const struct BuiltSymbol {
    const char *name;
    void *address;
} built_symbols[];

/* The table of its functions, whose arrays live in the arena. */
Rules built_rules(Arena *arena);

#endif
