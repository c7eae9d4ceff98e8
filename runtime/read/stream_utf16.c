/* UTF-16 as a Stream of UTF-8. */
#include "runtime/read/stream.h"

#include "runtime/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_SIZE = 1 << 15, OUTPUT_SIZE = 2 * INPUT_SIZE };

typedef struct {
    Stream stream;
    Stream *source;
    iconv_t converter;
    bool opened, invalid;
    size_t input_count; /* the start of a character, left over from the last read */
    size_t given, output_count;
    char input[INPUT_SIZE], output[OUTPUT_SIZE];
} Utf16Stream;

static void convert(Utf16Stream *u)
{
    char *in = u->input, *out = u->output;
    size_t capacity = OUTPUT_SIZE;
    u->invalid =
        iconv(u->converter, &in, &u->input_count, &out, &capacity) == (size_t)-1 && errno != EINVAL;
    memmove(u->input, in, u->input_count);
    u->given = 0;
    u->output_count = OUTPUT_SIZE - capacity;
}

static ptrdiff_t fail(ErrorText *error, const char *why)
{
    error_text_set(error, "the UTF-16 text %s", why);
    return -1;
}

static ptrdiff_t read_utf16(Stream *stream, char *bytes, size_t capacity, ErrorText *error)
{
    Utf16Stream *u = (Utf16Stream *)stream;
    while (u->given == u->output_count) {
        if (!u->opened || u->invalid)
            return fail(error, u->opened ? "is damaged" : "cannot be converted on this system");
        ptrdiff_t count = u->source->read(u->source, u->input + u->input_count,
                                          INPUT_SIZE - u->input_count, error);
        if (count <= 0)
            return count == 0 && u->input_count ? fail(error, "is truncated") : count;
        u->input_count += (size_t)count;
        convert(u);
    }
    size_t count = u->output_count - u->given < capacity ? u->output_count - u->given : capacity;
    memcpy(bytes, u->output + u->given, count);
    u->given += count;
    return (ptrdiff_t)count;
}

static void close_utf16(Stream *stream)
{
    Utf16Stream *u = (Utf16Stream *)stream;
    if (u->opened)
        iconv_close(u->converter);
    u->source->close(u->source);
    free(u);
}

Stream *stream_from_utf16(Stream *source)
{
    Utf16Stream *u = memory_new(1, sizeof *u);
    u->stream = (Stream){read_utf16, close_utf16};
    u->source = source;
    u->converter = iconv_open("UTF-8", "UTF-16");
    u->opened = (intptr_t)u->converter != -1;
    return &u->stream;
}
