/* Files that are built into the program: all of domains/, the C that generated code shares, the
 * parts of the HTML page, and, under prebuilt/, the objects that `wyl build` links. */
#ifndef WYL_SUPPORT_EMBEDDED_H
#define WYL_SUPPORT_EMBEDDED_H

#include "compiler/support/span.h"
#include "runtime/arena.h"

#include <stdbool.h>

#define BUILT_IN_ROOT "domains/"
#define EXTENSION ".wyl"

/* Each has its path in the source tree, and a NUL after its text. The last has a NULL path. */
extern const Source embedded_files[];

/* The file with this path, such as `domains/chess/chess.wyl`, or NULL. */
const Source *embedded_find(const char *path);

/* Is this the text of one of them? */
bool embedded_holds(const Source *source);

/* What a user calls the file with this path: `chess` for domains/chess/chess.wyl, `chess/skewer`
 * for skewer.wyl beside it, and NULL for a file that is no game or concept. */
const char *embedded_name(Arena *arena, const char *path);

#endif
