/* The file system as the front end sees it. A Disk remembers what was found in it, so a program can
 * be loaded again from that alone, whatever has become of the files. */
#ifndef WYL_FRONT_DISK_H
#define WYL_FRONT_DISK_H

#include "runtime/arena.h"

#include <stdbool.h>

typedef struct {
    const char *path, *real_path;
    const char *text; /* NULL until it is read */
    size_t length;
} DiskFile;

/* A zeroed one has found nothing yet. */
typedef struct {
    bool is_frozen; /* no file exists but these */
    int count;
    DiskFile **files;
} Disk;

/* NULL, with errno set, if there is no such file. */
DiskFile *disk_find(Arena *arena, Disk *disk, const char *path);

/* The same, with its text, of which it reads at most `limit` bytes. */
const DiskFile *disk_read(Arena *arena, Disk *disk, const char *path, size_t limit);

#endif
