/* SIMD searches of text, sixteen bytes at a time. Each may read up to BYTES_PADDING bytes past the
 * end, so the text must be padded by bytes_pad, as that of a Chunk is. */
#ifndef WYL_RUNTIME_READ_BYTES_H
#define WYL_RUNTIME_READ_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { BYTES_WIDTH = 16, BYTES_PADDING = 128 };

typedef unsigned char Bytes __attribute__((vector_size(BYTES_WIDTH)));
typedef char ByteFlags __attribute__((vector_size(BYTES_WIDTH))); /* -1 or 0 for each byte */

/* Writes the padding after the end of a text: a line end, and then zeros. */
static inline void bytes_pad(char *end)
{
    memset(end, 0, BYTES_PADDING);
    *end = '\n';
}

static inline Bytes bytes_load(const char *at)
{
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* Bit i is flag i. */
static inline unsigned bytes_mask(ByteFlags flags)
{
#ifdef __SSE2__
    return (unsigned)__builtin_ia32_pmovmskb128(flags);
#else
    unsigned mask = 0;
    for (int i = 0; i < BYTES_WIDTH; i++)
        mask |= (unsigned)(flags[i] & 1) << i;
    return mask;
#endif
}

/* The first `a` or `b`, or else `end`. */
static inline const char *bytes_find(const char *at, const char *end, unsigned char a,
                                     unsigned char b)
{
    for (; at < end; at += BYTES_WIDTH) {
        Bytes bytes = bytes_load(at);
        unsigned found = bytes_mask((ByteFlags)((bytes == a) | (bytes == b)));
        if (found)
            return at + __builtin_ctz(found) < end ? at + __builtin_ctz(found) : end;
    }
    return end;
}

static inline const char *bytes_line_end(const char *at, const char *end)
{
    return bytes_find(at, end, '\n', '\n');
}

/* The start of the line that `at` is in. */
static inline const char *bytes_line_start(const char *text, const char *at)
{
    const char *before = memrchr(text, '\n', (size_t)(at - text));
    return before ? before + 1 : text;
}

static inline uint64_t bytes_count_lines(const char *at, const char *end)
{
    uint64_t count = 0;
    while (end - at >= BYTES_WIDTH) {
        Bytes counts = {0};
        for (int i = 0; i < UINT8_MAX && end - at >= BYTES_WIDTH; i++, at += BYTES_WIDTH)
            counts -= (Bytes)(bytes_load(at) == '\n');
        for (int i = 0; i < BYTES_WIDTH; i++)
            count += counts[i];
    }
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

static inline bool bytes_is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

/* The end of a text without the blanks at its end. */
static inline const char *bytes_trim(const char *start, const char *end)
{
    while (end > start && bytes_is_blank(end[-1]))
        end--;
    return end;
}

/* Skips blanks and byte order marks, which concatenated files also have in the middle. */
static inline const char *bytes_skip_blanks(const char *at, const char *end)
{
    while (at < end && (bytes_is_blank(*at) || memcmp(at, "\xef\xbb\xbf", 3) == 0))
        at += bytes_is_blank(*at) ? 1 : 3;
    return at < end ? at : end;
}

/* Does this character start a comment line? */
static inline bool bytes_opens_line_comment(char c)
{
    return c == '#' || c == ';' || c == '%';
}

#endif
