/* The front end's entry point: loads and checks a program. Errors and warnings go to the host, and
 * after an error the result is NULL. Everything returned lives in the arena. */
#ifndef WYL_FRONT_LOAD_H
#define WYL_FRONT_LOAD_H

#include "compiler/front/files.h"
#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/host.h"

#include <stdio.h>

/* Checks the files of a domain of terms, and fills the program. Returns false after reporting
 * errors. */
typedef bool TermChecker(Program *program, const Files *files);

/* Each name is a built-in domain or concept, the path of a `.wyl` file, or `FILE:NAME`. All must be
 * of one domain. The concepts that they name become the targets. If `check` is NULL, the domain
 * must be a game. */
const Program *load_names(Arena *arena, const char *const *names, int count, TermChecker *check,
                          const Host *host);

/* All that a program is loaded from. */
typedef struct {
    const char *const *names;
    int name_count;
    const char *text; /* if not NULL, there is one name, and this is the text of that path */
    size_t length;
    const char *game; /* NULL, or a game that is or extends that of each of the names */
    bool is_quiet;    /* give no warnings */
    Disk disk;        /* gains the files that are found */
} Origin;

/* The general form of load_names and load_text. */
const Program *load_origin(Arena *arena, Origin *origin, TermChecker *check, const Host *host);

/* The same for a lesson in a game. The `use_count` names after the first are those that it uses,
 * and may be of games that the first one's extends. */
const Program *load_lesson(Arena *arena, const char *const *names, int count, int use_count,
                           const Host *host);

/* The same for text that is in no file yet. Its `use` lines are relative to `source->path`. */
const Program *load_text(Arena *arena, const Source *source, TermChecker *check, const Host *host);

/* load_names and load_text, for games alone. */
static inline const Program *load_program(Arena *arena, const char *const *names, int count,
                                          const Host *host)
{
    return load_names(arena, names, count, NULL, host);
}

static inline const Program *load_source(Arena *arena, const Source *source, const Host *host)
{
    return load_text(arena, source, NULL, host);
}

#endif
