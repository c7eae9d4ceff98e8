#include "runtime/text.h"

#include "runtime/memory.h"
#include "runtime/protected_call.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* Lengthens the text, and returns where the new bytes go. Arena memory is zeroed, so a NUL follows
 * them already. */
static char *extend(Text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t capacity = needed < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * needed;
        text->bytes = memcpy(arena_alloc(text->arena, capacity), text_string(text), text->length);
        text->capacity = capacity;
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

typedef struct {
    Text *text;
    FILE *stream;
    Cleanup cleanup;
    const char *bytes; /* that are being written */
    size_t length;
    bool failed, abandoned;
} TextStream;

static void add_written(void *cookie)
{
    const TextStream *stream = cookie;
    text_add_bytes(stream->text, stream->bytes, stream->length);
}

/* A jump from here would leave the stream locked, so a lack of memory is raised when it is closed.
 */
static ssize_t write_to_text(void *cookie, const char *bytes, size_t length)
{
    TextStream *stream = cookie;
    stream->bytes = bytes;
    stream->length = length;
    stream->failed = stream->failed || stream->abandoned || protected_call(add_written, stream);
    return stream->failed ? 0 : (ssize_t)length;
}

static int close_text(void *cookie)
{
    TextStream *stream = cookie;
    bool failed = stream->failed && !stream->abandoned;
    cleanup_remove(&stream->cleanup);
    free(stream);
    if (failed)
        limit_raise(LIMIT_MEMORY);
    return 0;
}

/* A stream that was left open would be flushed at exit, when its text is gone. */
static void abandon(void *cookie)
{
    TextStream *stream = cookie;
    stream->abandoned = true;
    fclose(stream->stream);
}

FILE *text_stream(Text *text)
{
    TextStream *stream = memory_new(1, sizeof *stream);
    stream->text = text;
    stream->stream = memory_check(fopencookie(
        stream, "w", (cookie_io_functions_t){.write = write_to_text, .close = close_text}));
    cleanup_push(&stream->cleanup, abandon, stream);
    return stream->stream;
}
