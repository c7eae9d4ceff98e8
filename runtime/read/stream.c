/* A file as a Stream. Its first bytes are read ahead, since they tell how it is packed. */
#include "runtime/read/stream.h"

#include "runtime/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAGIC_SIZE = 4, AHEAD_SIZE = 4096 };

typedef struct {
    Stream stream;
    int descriptor;
    bool ended;
    char ahead[AHEAD_SIZE];
    size_t ahead_count;
} FileStream;

static const struct {
    const char *magic;
    Packing packing;
} magics[] = {{"\x28\xb5\x2f\xfd", PACKING_ZSTD},
              {"\x50\x2a\x4d\x18", PACKING_ZSTD}, /* as pzstd starts */
              {"\x1f\x8b", PACKING_GZIP},
              {"BZh", PACKING_BZIP2},
              {"\3757zX", PACKING_XZ},
              {"PK\3\4", PACKING_ZIP}};

const char *stream_packing_name(Packing packing)
{
    static const char *const names[] = {"plain", "zstd", "gzip", "bzip2", "xz", "zip"};
    return names[packing];
}

static ptrdiff_t read_descriptor(FileStream *file, char *bytes, size_t room, Cause *cause)
{
    ptrdiff_t count = 0;
    while (!file->ended && (count = read(file->descriptor, bytes, room)) < 0 && errno == EINTR)
        continue;
    if (count < 0)
        notation_refuse(cause, "cannot read: %s", strerror(errno));
    file->ended = count == 0;
    return count;
}

static ptrdiff_t read_file_stream(Stream *stream, char *bytes, size_t room, Cause *cause)
{
    FileStream *file = (FileStream *)stream;
    if (file->ahead_count == 0)
        return read_descriptor(file, bytes, room, cause);
    size_t count = file->ahead_count < room ? file->ahead_count : room;
    memcpy(bytes, file->ahead, count);
    file->ahead_count -= count;
    memmove(file->ahead, file->ahead + count, file->ahead_count);
    return (ptrdiff_t)count;
}

static void close_file_stream(Stream *stream)
{
    FileStream *file = (FileStream *)stream;
    if (file->descriptor != STDIN_FILENO)
        close(file->descriptor);
    free(file);
}

/* A line end stops the wait, so that a person who types a short line gets an answer. */
static bool read_ahead(FileStream *file, Cause *cause)
{
    while (file->ahead_count < MAGIC_SIZE && !file->ended &&
           !memchr(file->ahead, '\n', file->ahead_count)) {
        ptrdiff_t count = read_descriptor(file, file->ahead + file->ahead_count,
                                          AHEAD_SIZE - file->ahead_count, cause);
        if (count < 0)
            return false;
        file->ahead_count += (size_t)count;
    }
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (memcmp(file->ahead, magics[i].magic, strlen(magics[i].magic)) == 0)
            file->stream.packing = magics[i].packing;
    return true;
}

Stream *stream_open(const char *path, Unpacker *unpack, Cause *cause)
{
    int descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        notation_refuse(cause, "cannot open: %s", strerror(errno));
        return NULL;
    }
    FileStream *file = memory_new(1, sizeof *file);
    file->stream = (Stream){read_file_stream, close_file_stream, .packing = PACKING_NONE};
    file->descriptor = descriptor;
    if (read_ahead(file, cause)) {
        if (unpack)
            return unpack(&file->stream);
        if (file->stream.packing == PACKING_NONE)
            return &file->stream;
        notation_refuse(cause, "this program cannot read %s files; decompress it first",
                        stream_packing_name(file->stream.packing));
    }
    close_file_stream(&file->stream);
    return NULL;
}
