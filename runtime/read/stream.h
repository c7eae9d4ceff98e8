/* A source of bytes: a file, a member of an archive, or what is decoded from another stream. */
#ifndef WYL_RUNTIME_READ_STREAM_H
#define WYL_RUNTIME_READ_STREAM_H

#include "runtime/notation/notation.h"

typedef struct Stream Stream;

struct Stream {
    /* Waits for at least one byte. Returns how many it read, 0 at the end, or -1 with an error. */
    ptrdiff_t (*read)(Stream *stream, char *bytes, size_t capacity, ErrorText *error);
    /* Also closes the stream that this one reads from, if any. */
    void (*close)(Stream *stream);
};

/* How the bytes of a stream are encoded, according to their magic number. */
typedef enum {
    ENCODING_PLAIN,
    ENCODING_UTF16,
    ENCODING_ZSTD,
    ENCODING_GZIP,
    ENCODING_BZIP2,
    ENCODING_XZ,
    ENCODING_ZIP,
    ENCODING_TAR,
    ENCODING_UNSUPPORTED
} Encoding;

typedef struct {
    Encoding encoding;
    const char *name; /* for messages: `gzip`, or `a PNG image` */
} FileType;

/* Opens a file, or standard input for `-`. Returns NULL with an error if it cannot. */
Stream *stream_open(const char *path, ErrorText *error);

/* Reads as far ahead as it takes to tell the type. The result gives all the bytes of `source`, and
 * then any error that was met on the way. */
Stream *stream_identify(Stream *source, FileType *type);

/* Converts UTF-16 that starts with a byte order mark to UTF-8. */
Stream *stream_from_utf16(Stream *source);

#endif
