/* Finds, reads and parses `.wyl` files, with all that they `use` or extend. */
#ifndef WYL_FRONT_FILES_H
#define WYL_FRONT_FILES_H

#include "compiler/front/ast.h"
#include "compiler/front/disk.h"
#include "runtime/host.h"

#include <stdbool.h>

typedef struct File {
    const Source *source;
    const Node *rules;
    const Node *header;        /* its `game` or `terms` rule, or NULL */
    const struct File *game;   /* the file that holds its game's rules; perhaps itself */
    const struct File *parent; /* the game that it extends */
    int use_count;
    const struct File **uses; /* including the parent */
} File;

/* Set `arena`, `host` and perhaps `disk`, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    const Host *host;
    Disk disk;
    int count;
    const File **files; /* without duplicates, each after the files that it uses */
    int visit_count;
    struct FileVisit **visits;
} Files;

/* Each returns NULL after reporting an error. A name is a path, or that of a built-in game or
 * concept. */
const File *files_open(Files *files, const char *name);
const File *files_open_source(Files *files, const Source *source);

/* 0 if two files are of one game, 1 if the game of `file` extends that of `other`, and so on; or
 * -1.
 */
int files_generations(const File *file, const File *other);

/* Is its domain one of terms, rather than a game? */
bool files_is_of_terms(const File *file);

/* Does files_open() take this name for a built-in file, rather than for a path? */
bool files_is_built_in(Arena *arena, const char *name);

#endif
