/* A file as a Stream. */
#include "runtime/read/stream.h"

#include "runtime/memory.h"
#include "runtime/protected_call.h"
#include "runtime/task_thread.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Stream stream;
    int descriptor;
    bool ended; /* a terminal would wait again after its end of file */
} FileStream;

/* As read(), but it fails with ECANCELED once the task is cancelled, even while it waits. */
static ptrdiff_t read_unless_cancelled(int descriptor, char *bytes, size_t capacity)
{
    struct pollfd source = {.fd = descriptor, .events = POLLIN};
    while (!task_cancelled()) {
        if (task_is_cancellable() && poll(&source, 1, TASK_POLL_MS) <= 0)
            continue;
        ptrdiff_t count = read(descriptor, bytes, capacity);
        if (count >= 0 || errno != EINTR)
            return count;
    }
    errno = ECANCELED;
    return -1;
}

static ptrdiff_t read_file_stream(Stream *stream, char *bytes, size_t capacity, ErrorText *error)
{
    FileStream *file = (FileStream *)stream;
    ptrdiff_t count = file->ended ? 0 : read_unless_cancelled(file->descriptor, bytes, capacity);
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

/* Opening a named pipe would wait for a writer. A task that can be cancelled waits in poll(). */
static int open_file(const char *path)
{
    if (!task_is_cancellable())
        return open(path, O_RDONLY | O_CLOEXEC);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETFL, 0);
    return descriptor;
}

Stream *stream_open(const char *path, ErrorText *error)
{
    int descriptor = strcmp(path, "-") == 0 ? STDIN_FILENO : open_file(path);
    if (descriptor < 0) {
        error_text_set(error, "cannot open: %s", strerror(errno));
        return NULL;
    }
    FileStream *file = memory_new(1, sizeof *file);
    *file = (FileStream){{read_file_stream, close_file_stream}, descriptor, false};
    return &file->stream;
}
