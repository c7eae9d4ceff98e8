/* Recursive concepts for the back end, which plans no recursion: each `forces` and `suffers` is
 * solved, and a table of its verdicts answers for it. */
#ifndef WYL_FIT_SOLVED_CONCEPTS_H
#define WYL_FIT_SOLVED_CONCEPTS_H

#include "compiler/front/program.h"
#include "compiler/jit/engine.h"
#include "runtime/arena.h"
#include "runtime/host.h"

/* The program, with a complete CompiledForm for each reachability game that its targets need. NULL
 * after a message, where play reaches an tablebase that is past a limit. */
const Program *solved_concepts_install(Arena *arena, const Program *program, const Host *host);

/* The same, and each table is then checked with no use of symmetry, which takes a few times as
 * long. Also NULL after a message where a symmetry has made a table wrong. */
const Program *solved_concepts_install_checked(Arena *arena, const Program *program,
                                               const Host *host);

/* The UnitPrinter that solves first, and jit_open with it. */
bool solved_concepts_print_unit(const void *program, unsigned parts, FILE *out, const Host *host);
Engine *solved_concepts_open(const Program *program, unsigned parts, const Host *host);

#endif
