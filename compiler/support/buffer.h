/* A stream that collects what is printed on it in memory. */
#ifndef WYL_SUPPORT_BUFFER_H
#define WYL_SUPPORT_BUFFER_H

#include "runtime/arena.h"

#include <stdio.h>

/* It must stay where it is while it is open. */
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Buffer;

FILE *buffer_open(Buffer *buffer);

/* Closes the stream and returns a copy of its text, whose length stays in `size`. */
char *buffer_close(Buffer *buffer, Arena *arena);

#endif
