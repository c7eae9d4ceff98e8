#include "compiler/teach/labels.h"

#include "compiler/output/output.h"
#include "compiler/support/contents.h"

#include <errno.h>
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

static bool restore(const char *path, const Source *contents, const Host *host)
{
    if (is_current(path, contents))
        return true;
    if (contents)
        return output_write(&(Destination){path, OUTPUT_REVISION, .force = true}, contents->text,
                            contents->length, host);
    return unlink(path) == 0 || report_error(host, "cannot remove %s: %s", path, strerror(errno));
}

bool snapshot_restore(const Snapshot *snapshot, const Host *host)
{
    for (int i = 0; i < SNAPSHOT_FILES; i++)
        if (!restore(snapshot->paths[i], snapshot->contents[i], host))
            return false;
    return true;
}
