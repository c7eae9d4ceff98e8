#ifndef WYL_RUNTIME_READ_SLICE_H
#define WYL_RUNTIME_READ_SLICE_H

#include <stddef.h>
#include <string.h>

/* Bytes that need have no NUL after them. */
typedef struct {
    const char *start;
    size_t length;
} Slice;

static inline Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

static inline Slice slice_between(const char *start, const char *end)
{
    return (Slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(Slice slice)
{
    return slice.start + slice.length;
}

#endif
