/* A source of bytes: a file, or what is unpacked from one. */
#ifndef WYL_RUNTIME_READ_STREAM_H
#define WYL_RUNTIME_READ_STREAM_H

#include "runtime/read/read.h"

typedef enum {
    PACKING_NONE,
    PACKING_ZSTD,
    PACKING_GZIP,
    PACKING_BZIP2,
    PACKING_XZ,
    PACKING_ZIP
} Packing;

typedef void FieldTaker(void *context, int place, Slice field);

/* Hands over each field of a row of CSV. False if a quote is left open. */
typedef bool Splitter(Slice row, char delimiter, FieldTaker *take, void *context);

struct Stream {
    /* Waits for at least one byte. Gives how many it read, 0 at the end, or -1 with a cause. */
    ptrdiff_t (*read)(Stream *stream, char *bytes, size_t room, Cause *cause);
    void (*close)(Stream *stream);
    Packing packing; /* of the bytes that it gives */
    Splitter *split; /* NULL unless it came through an Unpacker */
};

/* Opens a file, or standard input for `-`, and unpacks it if need be. NULL with a cause. */
Stream *stream_open(const char *path, Unpacker *unpack, Cause *cause);

const char *stream_packing_name(Packing packing);

#endif
