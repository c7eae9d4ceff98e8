#include "compiler/support/embedded.h"

#include <string.h>

const Source *embedded_find(const char *path)
{
    for (const Source *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

bool embedded_holds(const Source *source)
{
    for (const Source *file = embedded_files; file->path; file++)
        if (file->text == source->text)
            return true;
    return false;
}

const char *embedded_name(Arena *arena, const char *path)
{
    const char *extension = strrchr(path, '.');
    if (strstr(path, BUILT_IN_ROOT) != path || !extension || strcmp(extension, EXTENSION) != 0)
        return NULL;
    path += strlen(BUILT_IN_ROOT);
    char *name = arena_format(arena, "%.*s", (int)(extension - path), path);
    char *slash = strchr(name, '/');
    if (slash && strlen(slash + 1) == (size_t)(slash - name) && strstr(name, slash + 1) == name)
        *slash = '\0';
    return name;
}
