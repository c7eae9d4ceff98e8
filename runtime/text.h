/* A string that grows at its end, in amortized constant time for each byte. */
#ifndef WYL_RUNTIME_TEXT_H
#define WYL_RUNTIME_TEXT_H

#include "runtime/arena.h"

#include <stdarg.h>
#include <stdio.h>

/* Set `arena`, and leave the rest zeroed. The bytes live as long as the arena. */
typedef struct {
    Arena *arena;
    char *bytes; /* NULL until something is added; then a NUL follows them */
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
__attribute__((format(printf, 2, 3))) void text_printf(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vprintf(Text *text, const char *format,
                                                        va_list arguments);

/* Adds the separator unless the text is empty. Call it before each item of a list. */
void text_separate(Text *text, const char *separator);

/* A stream that appends to the text. The text is complete once the stream is flushed or closed.
 * A limit that ends the protected call closes the stream. */
FILE *text_stream(Text *text);

/* Never NULL. It is valid until the text grows. */
static inline const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

#endif
