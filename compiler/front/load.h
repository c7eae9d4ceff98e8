/* From the names on a command line to a checked program. Errors are reported, and the
 * result is then NULL. Warnings go there too. All that is returned lives in the arena. */
#ifndef WYL_FRONT_LOAD_H
#define WYL_FRONT_LOAD_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/host.h"

#include <stdio.h>

/* Each name is a built-in game or concept, the path of a `.wyl` file, or `FILE:NAME`. All must be
 * of one game. The concepts that they name become the targets. */
const Program *load_program(Arena *arena, const char *const *names, int count, const Host *host);

/* The same, but the domain may also be one of terms. */
const Program *load_either(Arena *arena, const char *const *names, int count, const Host *host);

/* That again, for text that is in no file yet. Its `use` lines are relative to `source->path`.
 * It prints no warnings: such text is made from files that have been loaded already. */
const Program *load_source(Arena *arena, const Source *source, const Host *host);

#endif
