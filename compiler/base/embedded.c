#include "compiler/base/embedded.h"

#include <string.h>

const Source *embedded_find(const char *path)
{
    for (const Source *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}
