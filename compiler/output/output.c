/* The static functions here return false, or NULL, with the reason in errno. */
#include "compiler/output/output.h"

#include "runtime/memory.h"
#include "runtime/protected_call.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 };

bool output_allowed(const Destination *destination, const Host *host)
{
    static const char *const reasons[] = {
        [OVERWRITE_FOREIGN] = "this command did not write it",
        [OVERWRITE_EDITED] = "it has been edited since wyl wrote it",
        [OVERWRITE_UNVERIFIED] = "it differs from what wyl writes, so it may have been edited"};
    const char *path = destination->path;
    switch (destination->verdict) {
    case OVERWRITE_ALLOWED:
        return true;
    case OVERWRITE_SOURCE:
        report_error(host, "writing %s would overwrite a file that is being compiled", path);
        return false;
    case OVERWRITE_INPUT:
        report_error(
            host, "writing %s would overwrite an input of this command; choose another file", path);
        return false;
    case OVERWRITE_CHANGED:
        report_error(
            host, "%s changed while wyl was working, and was left as it is; run the command again",
            path);
        return false;
    default:
        report_error(host, "%s was not replaced: %s; %s, or add --force to replace it", path,
                     reasons[destination->verdict],
                     destination->unnamed ? "rename it" : "choose another file");
        return false;
    }
}

bool output_check(Arena *arena, Destination *destination, const Host *host)
{
    overwrite_inspect(arena, destination);
    return destination->verdict == OVERWRITE_UNVERIFIED || output_allowed(destination, host);
}

static void discard(void *output)
{
    output_discard(output);
}

FILE *output_open(Output *output, const Destination *destination)
{
    *output = (Output){.destination = *destination, .text.arena = &output->arena};
    output->stream = text_stream(&output->text);
    cleanup_push(&output->cleanup, discard, output);
    return output->stream;
}

/* The stream can fail only for lack of memory. */
const char *output_text(Output *output)
{
    memory_check(fflush(output->stream) == 0 && !ferror(output->stream) ? output : NULL);
    return text_string(&output->text);
}

void output_discard(Output *output)
{
    cleanup_remove(&output->cleanup);
    __fpurge(output->stream);
    fclose(output->stream);
    arena_free(&output->arena);
}

static bool write_text(const Text *text, FILE *file)
{
    return fwrite(text_string(text), 1, text->length, file) == text->length;
}

static bool write_and_close(const Text *text, FILE *file)
{
    if (!file)
        return false;
    bool written = write_text(text, file);
    return fclose(file) == 0 && written;
}

static char *beside(Arena *arena, const char *path, const char *name)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    return arena_format(arena, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* Unlike realpath, this also finds where a link leads to a file that is not there yet. */
static const char *follow_links(Arena *arena, const char *path)
{
    for (int i = 0; i < LINKS_MAX; i++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0)
            return path;
        path = beside(arena, path, target);
    }
    errno = ELOOP;
    return NULL;
}

/* `old` is NULL for a new file. That gets its permissions from open(), since the umask cannot be
 * read without changing it for every thread. */
static bool write_and_rename(const Output *output, const char *temporary, const char *path,
                             const struct stat *old)
{
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    old ? S_IRUSR | S_IWUSR : DEFFILEMODE);
    if (file < 0)
        return false;
    struct stat created;
    mode_t mode = old ? old->st_mode : fstat(file, &created) == 0 ? created.st_mode : S_IRWXU;
    if (output->destination.kind == OUTPUT_PROGRAM)
        mode |= (mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2; /* whoever may read it may run it */
    fchmod(file, mode & ACCESSPERMS); /* this fails on a file system that has no permissions */
    if (write_and_close(&output->text, fdopen(file, "w")) && rename(temporary, path) == 0)
        return true;
    int error = errno;
    unlink(temporary);
    errno = error;
    return false;
}

/* Signals are blocked while the temporary file exists, so that none can leave it behind. */
static bool replace(Output *output, const struct stat *old)
{
    Arena *arena = &output->arena;
    const char *path = follow_links(arena, output->destination.path);
    uint64_t random;
    if (!path || getentropy(&random, sizeof random) != 0)
        return false;
    const char *temporary = beside(arena, path, arena_format(arena, ".wyl-%" PRIx64, random));
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool done = write_and_rename(output, temporary, path, old);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return done;
}

bool output_collides(const char *path, const char *other)
{
    Arena arena = {0};
    const char *a = follow_links(&arena, path), *b = follow_links(&arena, other);
    bool same = overwrite_same_file(path, other) || strcmp(path, other) == 0 ||
                (a && b && strcmp(basename(a), basename(b)) == 0 &&
                 overwrite_same_file(beside(&arena, a, "."), beside(&arena, b, ".")));
    arena_free(&arena);
    return same;
}

/* The failure is reported here, so the stream's owner must not find it again. */
static bool print(const Text *text, FILE *stream)
{
    if (write_text(text, stream) && fflush(stream) == 0)
        return true;
    clearerr(stream);
    return false;
}

static bool store(Output *output)
{
    const Destination *destination = &output->destination;
    struct stat old;
    if (overwrite_is_stream(destination))
        return print(&output->text, destination->stream);
    if (stat(destination->path, &old) != 0)
        return replace(output, NULL);
    if (!S_ISREG(old.st_mode))
        return write_and_close(&output->text, fopen(destination->path, "we"));
    return access(destination->path, W_OK) == 0 && replace(output, &old);
}

/* A header is the same wherever it goes. Rules on a stream get no checksum, since a person is
 * likely to edit them. */
static void add_checksum(Output *output)
{
    const Destination *destination = &output->destination;
    const char *text = output_text(output);
    if (destination->kind == OUTPUT_HEADER || !overwrite_is_stream(destination))
        text_add(&output->text,
                 overwrite_trailer(&output->arena, destination->kind, text, output->text.length));
}

/* The results of a task that was cancelled cannot be trusted, and are dropped. */
bool output_commit(Output *output, const Host *host)
{
    const char *path = output->destination.path;
    add_checksum(output);
    overwrite_recheck(&output->arena, &output->destination);
    bool allowed = !task_cancelled() && output_allowed(&output->destination, host);
    bool stored = allowed && store(output);
    if (allowed && !stored)
        report_error(host, "cannot write %s: %s",
                     path && strcmp(path, "-") != 0 ? path : "standard output", strerror(errno));
    output_discard(output);
    return stored;
}

bool output_finish(Output *output, bool complete, const Host *host)
{
    if (complete)
        return output_commit(output, host);
    output_discard(output);
    return false;
}

bool output_write(const Destination *destination, const char *text, size_t length, const Host *host)
{
    Output output;
    output_open(&output, destination);
    text_add_bytes(&output.text, text, length);
    return output_commit(&output, host);
}
