#ifndef WYL_RUNTIME_READ_SLICE_H
#define WYL_RUNTIME_READ_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

/* A view of some bytes, which need not end with a NUL. */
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

static inline bool slice_equals(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static inline bool slice_is_any_case(Slice slice, const char *text)
{
    return slice.length == strlen(text) && strncasecmp(slice.start, text, slice.length) == 0;
}

#endif
