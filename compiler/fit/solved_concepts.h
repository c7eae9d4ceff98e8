/* The pass that solves recursive concepts, which the planner cannot compile. Each `forces` and
 * `suffers` is solved by retrograde analysis, and replaced with a table of its verdicts. */
#ifndef WYL_FIT_SOLVED_CONCEPTS_H
#define WYL_FIT_SOLVED_CONCEPTS_H

#include "compiler/front/program.h"
#include "compiler/jit/engine.h"
#include "runtime/arena.h"

/* Returns the program with a complete CompiledForm for each recursive concept that its targets
 * need. `check_tables` checks each table again without symmetry, which takes a few times as long.
 * Returns NULL after an error, if a tablebase is past a limit or fails that check. */
const Program *solved_concepts_install(Arena *arena, const Program *program, bool check_tables,
                                       const Host *host);

/* As jit_open, for a program that may have recursive concepts. */
Engine *solved_concepts_open(const Program *program, unsigned parts, const Host *host);

#endif
