#include "compiler/teach/snapshot.h"

#include "compiler/cli/output.h"
#include "compiler/support/contents.h"

#include <string.h>
#include <unistd.h>

Snapshot snapshot_take(Arena *arena, const char *const paths[SNAPSHOT_FILES])
{
    Snapshot snapshot;
    for (int i = 0; i < SNAPSHOT_FILES; i++) {
        snapshot.paths[i] = arena_format(arena, "%s", paths[i]);
        snapshot.contents[i] = contents_read(arena, paths[i]);
    }
    return snapshot;
}

static bool is_current(const char *path, const Source *contents)
{
    Arena arena = {0};
    bool same = contents_equal(contents_read(&arena, path), contents);
    arena_free(&arena);
    return same;
}

bool snapshot_is_current(const Snapshot *snapshot)
{
    for (int i = 0; i < SNAPSHOT_FILES; i++)
        if (!is_current(snapshot->paths[i], snapshot->contents[i]))
            return false;
    return true;
}

static bool restore(const char *path, const Source *contents)
{
    if (is_current(path, contents))
        return true;
    if (contents)
        return output_write(&(Destination){path, OUTPUT_REVISION, .force = true}, contents->text,
                            contents->length);
    return unlink(path) == 0 ||
           cli_error("cannot remove %s: %s", path, strerror(errno)) == STATUS_OK;
}

bool snapshot_restore(const Snapshot *snapshot)
{
    for (int i = 0; i < SNAPSHOT_FILES; i++)
        if (!restore(snapshot->paths[i], snapshot->contents[i]))
            return false;
    return true;
}
