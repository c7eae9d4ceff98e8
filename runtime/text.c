#include "runtime/text.h"

#include "runtime/memory.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* Lengthens the text, and returns where the new bytes go. Arena memory is zeroed, so a NUL follows
 * them already. */
static char *extend(Text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        text->capacity = needed < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * needed;
        text->bytes =
            memcpy(arena_alloc(text->arena, text->capacity), text_string(text), text->length);
    }
    text->length += length;
    return text->bytes + text->length - length;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    vsnprintf(extend(text, length), length + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_separate(Text *text, const char *separator)
{
    if (text->length > 0)
        text_add(text, separator);
}

static ssize_t write_to_text(void *text, const char *bytes, size_t length)
{
    text_add_bytes(text, bytes, length);
    return (ssize_t)length;
}

FILE *text_stream(Text *text)
{
    return memory_check(fopencookie(text, "w", (cookie_io_functions_t){.write = write_to_text}));
}
