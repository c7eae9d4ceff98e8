/* A copy of a lesson's files, for `undo`. */
#ifndef WYL_TEACH_SNAPSHOT_H
#define WYL_TEACH_SNAPSHOT_H

#include "compiler/support/span.h"
#include "runtime/arena.h"
#include "runtime/host.h"

#include <stdbool.h>

enum { SNAPSHOT_FILES = 3 }; /* the concept, its examples and its near misses */

typedef struct {
    const char *paths[SNAPSHOT_FILES];
    const Source *contents[SNAPSHOT_FILES]; /* NULL where there was no file */
} Snapshot;

Snapshot snapshot_take(Arena *arena, const char *const paths[SNAPSHOT_FILES]);

/* Do the files still hold these bytes? */
bool snapshot_is_current(const Snapshot *snapshot);

/* Puts the bytes back, and removes the files that were not there. Returns false after an error. */
bool snapshot_restore(const Snapshot *snapshot, const Host *host);

#endif
