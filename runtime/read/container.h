/* A folder or an archive, which gives named members one after another. */
#ifndef WYL_RUNTIME_READ_CONTAINER_H
#define WYL_RUNTIME_READ_CONTAINER_H

#include "runtime/read/problem.h"
#include "runtime/read/stream.h"

typedef struct Container Container;

/* It has a stream, or a container, or else an error. */
typedef struct {
    const char *name; /* NULL if the error is about the container itself */
    Stream *stream;
    Container *container;
    Severity severity;
    ErrorText error;
} ContainerEntry;

struct Container {
    /* Fills a zeroed entry, or returns false at the end. The entry before it must be closed. */
    bool (*next)(Container *container, ContainerEntry *entry);
    void (*close)(Container *container);
};

/* Opens a file, a folder, or standard input for `-`. A folder's members come in order of name. */
void container_open_path(const char *path, ContainerEntry *entry);

/* Is this a hidden member: a dot file, or part of `__MACOSX`? */
bool container_hides(const char *name);

/* `folder/name`. Release it with free(). */
char *container_join(const char *folder, const char *name);

#endif
