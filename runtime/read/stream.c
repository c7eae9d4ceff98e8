/* A file as a Stream. */
#include "runtime/read/stream.h"

#include "runtime/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Stream stream;
    int descriptor;
    bool ended; /* a terminal would wait again after its end of file */
} FileStream;

static ptrdiff_t read_file_stream(Stream *stream, char *bytes, size_t capacity, ErrorText *error)
{
    FileStream *file = (FileStream *)stream;
    ptrdiff_t count = 0;
    while (!file->ended && (count = read(file->descriptor, bytes, capacity)) < 0 && errno == EINTR)
        continue;
    if (count < 0)
        error_text_set(error, "cannot read: %s", strerror(errno));
    file->ended = count == 0;
    return count;
}

static void close_file_stream(Stream *stream)
{
    FileStream *file = (FileStream *)stream;
    if (file->descriptor != STDIN_FILENO)
        close(file->descriptor);
    free(file);
}

Stream *stream_open(const char *path, ErrorText *error)
{
    int descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_text_set(error, "cannot open: %s", strerror(errno));
        return NULL;
    }
    FileStream *file = memory_new(1, sizeof *file);
    *file = (FileStream){{read_file_stream, close_file_stream}, descriptor, false};
    return &file->stream;
}
