/* A place in a `.wyl` file. */
#ifndef WYL_SUPPORT_SPAN_H
#define WYL_SUPPORT_SPAN_H

#include <stddef.h>

typedef struct {
    const char *path; /* as the user would name it: a file's path, or `chess/skewer` */
    const char *text;
    size_t length;
} Source;

typedef struct {
    const Source *source;
    size_t begin, end; /* in bytes */
} Span;

#endif
