#include "compiler/front/disk.h"

#include "runtime/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

DiskFile *disk_find(Arena *arena, Disk *disk, const char *path)
{
    for (int i = 0; i < disk->count; i++)
        if (strcmp(disk->files[i]->path, path) == 0)
            return disk->files[i];
    errno = ENOENT;
    if (disk->is_frozen || access(path, F_OK) != 0)
        return NULL;
    char real[PATH_MAX];
    DiskFile *file = ARENA_NEW(arena, DiskFile);
    file->path = arena_format(arena, "%s", path);
    file->real_path = realpath(path, real) ? arena_format(arena, "%s", real) : file->path;
    ARENA_PUSH(arena, disk->files, disk->count, file);
    return file;
}

const DiskFile *disk_read(Arena *arena, Disk *disk, const char *path, size_t limit)
{
    DiskFile *file = disk_find(arena, disk, path);
    if (!file || file->text)
        return file;
    errno = ENOENT;
    FILE *in = disk->is_frozen ? NULL : fopen(path, "rbe");
    if (!in)
        return NULL;
    char *bytes = memory_new(limit, 1);
    file->length = fread(bytes, 1, limit, in);
    int error = ferror(in) ? errno : 0;
    if (!error)
        file->text = memcpy(arena_alloc(arena, file->length + 1), bytes, file->length);
    free(bytes);
    fclose(in);
    errno = error;
    return error ? NULL : file;
}
