/* Tells a stream's type by its magic number. */
#include "runtime/read/stream.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAGIC_MIN = 4, MAGIC_END = 262, AHEAD_SIZE = 4096, ZIP_FIRST_NAME = 30 };

#define MAGIC(offset, bytes) offset, sizeof(bytes) - 1, bytes

/* The first entry that matches holds. */
static const struct {
    size_t offset, length;
    const char *bytes;
    FileType type;
} magics[] = {
    {MAGIC(0, "\x28\xb5\x2f\xfd"), {ENCODING_ZSTD, "zstd"}},
    {MAGIC(0, "\x50\x2a\x4d\x18"), {ENCODING_ZSTD, "zstd"}}, /* as pzstd starts */
    {MAGIC(0, "\x1f\x8b"), {ENCODING_GZIP, "gzip"}},
    {MAGIC(0, "BZh"), {ENCODING_BZIP2, "bzip2"}},
    {MAGIC(0, "\3757zX"), {ENCODING_XZ, "xz"}},
    {MAGIC(ZIP_FIRST_NAME, "[Content_Types].xml"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(ZIP_FIRST_NAME, "docProps/"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(ZIP_FIRST_NAME, "_rels/"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(ZIP_FIRST_NAME, "xl/"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(ZIP_FIRST_NAME, "mimetypeapplication/"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(0, "PK\3\4"), {ENCODING_ZIP, "zip"}},
    {MAGIC(0, "PK\5\6"), {ENCODING_ZIP, "zip"}}, /* with no member */
    {MAGIC(257, "ustar"), {ENCODING_TAR, "tar"}},
    {MAGIC(0, "\xff\xfe\0\0"), {ENCODING_UNSUPPORTED, "UTF-32 text"}},
    {MAGIC(0, "\0\0\xfe\xff"), {ENCODING_UNSUPPORTED, "UTF-32 text"}},
    {MAGIC(0, "\xff\xfe"), {ENCODING_UTF16, "UTF-16"}},
    {MAGIC(0, "\xfe\xff"), {ENCODING_UTF16, "UTF-16"}},
    {MAGIC(0, "7z\xbc\xaf"), {ENCODING_UNSUPPORTED, "a 7z archive"}},
    {MAGIC(0, "Rar!\x1a"), {ENCODING_UNSUPPORTED, "a RAR archive"}},
    {MAGIC(0, "\x04\x22\x4d\x18"), {ENCODING_UNSUPPORTED, "lz4 data"}},
    {MAGIC(0, "%PDF-"), {ENCODING_UNSUPPORTED, "a PDF document"}},
    {MAGIC(0, "{\\rtf"), {ENCODING_UNSUPPORTED, "an RTF document"}},
    {MAGIC(0, "\xd0\xcf\x11\xe0"), {ENCODING_UNSUPPORTED, "an Office document"}},
    {MAGIC(0, "PAR1\x15"), {ENCODING_UNSUPPORTED, "a Parquet table"}},
    {MAGIC(0, "SQLite format 3"), {ENCODING_UNSUPPORTED, "an SQLite database"}},
    {MAGIC(0, "\x89PNG"), {ENCODING_UNSUPPORTED, "a PNG image"}},
    {MAGIC(0, "\xff\xd8\xff"), {ENCODING_UNSUPPORTED, "a JPEG image"}},
    {MAGIC(0, "GIF8"), {ENCODING_UNSUPPORTED, "a GIF image"}}};

typedef struct {
    Stream stream;
    Stream *source;
    bool ended, failed; /* while reading ahead */
    ErrorText failure;
    size_t given, count;
    char ahead[AHEAD_SIZE];
} PeekedStream;

static FileType type_of(const PeekedStream *p)
{
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (magics[i].offset + magics[i].length <= p->count &&
            memcmp(p->ahead + magics[i].offset, magics[i].bytes, magics[i].length) == 0 &&
            (magics[i].offset != ZIP_FIRST_NAME || memcmp(p->ahead, "PK\3\4", 4) == 0) &&
            (magics[i].type.encoding != ENCODING_TAR || memchr(p->ahead, 0, magics[i].offset)))
            return magics[i].type;
    return (FileType){ENCODING_PLAIN, "text"};
}

/* No magic number comes after a line end, so a short line on a pipe is not kept waiting. */
static bool needs_more(const PeekedStream *p)
{
    if (p->ended || p->count >= MAGIC_END)
        return false;
    Encoding encoding = type_of(p).encoding;
    if (encoding == ENCODING_PLAIN)
        return !memchr(p->ahead, '\n', p->count);
    return encoding == ENCODING_ZIP || p->count < MAGIC_MIN;
}

static ptrdiff_t read_peeked(Stream *stream, char *bytes, size_t capacity, ErrorText *error)
{
    PeekedStream *p = (PeekedStream *)stream;
    size_t count = p->count - p->given < capacity ? p->count - p->given : capacity;
    if (count == 0 && p->failed) {
        *error = p->failure;
        return -1;
    }
    if (count == 0 && !p->ended)
        return p->source->read(p->source, bytes, capacity, error);
    memcpy(bytes, p->ahead + p->given, count);
    p->given += count;
    return (ptrdiff_t)count;
}

static void close_peeked(Stream *stream)
{
    PeekedStream *p = (PeekedStream *)stream;
    p->source->close(p->source);
    free(p);
}

Stream *stream_identify(Stream *source, FileType *type)
{
    PeekedStream *p = memory_new(1, sizeof *p);
    p->stream = (Stream){read_peeked, close_peeked};
    p->source = source;
    while (needs_more(p)) {
        ptrdiff_t count =
            source->read(source, p->ahead + p->count, AHEAD_SIZE - p->count, &p->failure);
        p->ended = count <= 0;
        p->failed = count < 0;
        p->count += p->ended ? 0 : (size_t)count;
    }
    *type = type_of(p);
    return &p->stream;
}
