/* The helpers here give false, or NULL, with the cause in errno. */
#include "compiler/output/output.h"

#include "runtime/memory.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 };

bool output_allowed(const Destination *destination, const Host *host)
{
    static const char *const causes[] = {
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
                     causes[destination->verdict],
                     destination->unnamed ? "rename it" : "choose another file");
        return false;
    }
}

bool output_check(Arena *arena, Destination *destination, const Host *host)
{
    overwrite_inspect(arena, destination);
    return destination->verdict == OVERWRITE_UNVERIFIED || output_allowed(destination, host);
}

FILE *output_open(Output *output, const Destination *destination)
{
    *output = (Output){.destination = *destination};
    output->stream = memory_check(open_memstream(&output->bytes, &output->size));
    return output->stream;
}

void output_discard(Output *output)
{
    fclose(output->stream);
    free(output->bytes);
}

static bool write_and_close(const Output *output, FILE *file)
{
    if (!file)
        return false;
    bool written = fwrite(output->bytes, 1, output->size, file) == output->size;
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

static bool write_and_rename(const Output *output, char *draft, const char *path, mode_t mode)
{
    int file = mkstemp(draft);
    if (file < 0)
        return false;
    if (output->destination.kind == OUTPUT_PROGRAM)
        mode |= (mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2; /* whoever may read it may run it */
    fchmod(file, mode); /* a file system that has no permissions may refuse */
    if (write_and_close(output, fdopen(file, "w")) && rename(draft, path) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

/* Signals wait for as long as the draft has a name, so that none can leave it behind. */
static bool replace(const Output *output, mode_t mode)
{
    Arena arena = {0};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const char *path = follow_links(&arena, output->destination.path);
    bool done = path && write_and_rename(output, beside(&arena, path, ".wyl-XXXXXX"), path, mode);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    arena_free(&arena);
    return done;
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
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

/* The caller reports a failure while errno still has its cause, so the frame must not. */
static bool print(const Output *output)
{
    FILE *stream = output->destination.stream;
    if (fwrite(output->bytes, 1, output->size, stream) == output->size && fflush(stream) == 0)
        return true;
    clearerr(stream);
    return false;
}

static bool store(const Output *output)
{
    const char *path = output->destination.path;
    if (overwrite_is_stream(&output->destination))
        return print(output);
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(output, mode_of_new_file());
    if (!S_ISREG(old.st_mode))
        return write_and_close(output, fopen(path, "w"));
    return access(path, W_OK) == 0 && replace(output, old.st_mode & ACCESSPERMS);
}

/* A header is the same wherever it goes. Rules on standard output are left for a person to use. */
static bool finish(Arena *arena, Output *output)
{
    const Destination *destination = &output->destination;
    if (fflush(output->stream) == 0 &&
        (destination->kind == OUTPUT_HEADER || !overwrite_is_stream(destination)))
        fputs(overwrite_trailer(arena, destination->kind, output->bytes, output->size),
              output->stream);
    return fflush(output->stream) == 0 && !ferror(output->stream);
}

bool output_commit(Output *output, const Host *host)
{
    Arena arena = {0};
    const char *path = output->destination.path;
    overwrite_recheck(&arena, &output->destination);
    bool allowed = output_allowed(&output->destination, host);
    bool stored = allowed && finish(&arena, output) && store(output);
    if (allowed && !stored)
        report_error(host, "cannot write %s: %s",
                     path && strcmp(path, "-") != 0 ? path : "standard output", strerror(errno));
    output_discard(output);
    arena_free(&arena);
    return stored;
}

bool output_write(const Destination *destination, const char *text, size_t length, const Host *host)
{
    Output output;
    fwrite(text, 1, length, output_open(&output, destination));
    return output_commit(&output, host);
}
