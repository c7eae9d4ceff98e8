/* The helpers here give false, or NULL, with the cause in errno. */
#include "compiler/cli/output.h"

#include "compiler/base/embedded.h"
#include "compiler/cli/cli.h"
#include "runtime/memory.h"

#include <errno.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 };

FILE *output_open(Output *output, const char *path)
{
    *output = (Output){.path = path};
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
    if (output->executable)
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
    const char *path = follow_links(&arena, output->path);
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

bool output_replaces(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool output_spares_sources(const char *path, const Program *program)
{
    for (int i = 0; path && i < program->source_count; i++)
        if (!embedded_holds(program->sources[i]) &&
            output_replaces(path, program->sources[i]->path)) {
            cli_error("writing %s would overwrite a file that is being compiled", path);
            return false;
        }
    return true;
}

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || output_replaces(path, "/dev/stdout");
}

/* The caller reports a failure while errno still has its cause, so the frame must not. */
static bool print(const Output *output)
{
    if (fwrite(output->bytes, 1, output->size, stdout) == output->size && fflush(stdout) == 0)
        return true;
    clearerr(stdout);
    return false;
}

static bool store(const Output *output)
{
    if (is_standard_output(output->path))
        return print(output);
    struct stat old;
    if (stat(output->path, &old) != 0)
        return replace(output, mode_of_new_file());
    if (!S_ISREG(old.st_mode))
        return write_and_close(output, fopen(output->path, "w"));
    return access(output->path, W_OK) == 0 && replace(output, old.st_mode & ACCESSPERMS);
}

static bool is_of_wyl(const char *path)
{
    const char *dot = strrchr(path, '.');
    struct stat status;
    return dot && strcasecmp(dot, EXTENSION) == 0 && stat(path, &status) == 0 &&
           S_ISREG(status.st_mode);
}

/* The old file is searched, not parsed, since one with an error in it is as dear to its author. */
static bool keeps_examples(const Output *output)
{
    FILE *old = output->path && is_of_wyl(output->path) ? fopen(output->path, "re") : NULL;
    if (!old)
        return true;
    regex_t example;
    memory_check(
        regcomp(&example, "^[^#]*(example|near_miss)\\s*(\"[^\"]*\")", REG_EXTENDED) ? NULL : old);
    char *line = NULL;
    bool kept = true;
    regmatch_t at[3];
    for (size_t room = 0; kept && getline(&line, &room, old) >= 0;)
        kept = regexec(&example, line, COUNT_OF(at), at, 0) != 0 ||
               memmem(output->bytes, output->size, line + at[2].rm_so,
                      (size_t)(at[2].rm_eo - at[2].rm_so));
    free(line);
    regfree(&example);
    fclose(old);
    return kept;
}

bool output_commit(Output *output)
{
    bool whole = fflush(output->stream) == 0 && !ferror(output->stream);
    if (whole && !output->revises && !keeps_examples(output)) {
        cli_error("writing %s would lose the examples that it keeps; choose another file, or "
                  "remove that one",
                  output->path);
        output_discard(output);
        return false;
    }
    bool stored = whole && store(output);
    if (!stored)
        cli_error("cannot write %s: %s",
                  output->path && strcmp(output->path, "-") != 0 ? output->path : "standard output",
                  strerror(errno));
    output_discard(output);
    return stored;
}
