#include "compiler/output/output.h"

#include "compiler/support/embedded.h"

#include <string.h>

/* Quotes a path as make and ninja read it. A few characters cannot be quoted. */
static bool print_path(const char *before, const char *path, const char *after, FILE *out,
                       const Host *host)
{
    if (strpbrk(path, "\n\r\t\\;=|%*?[()"))
        return report_error(host, "a depfile cannot name '%s', since make would misread it", path);
    fputs(before, out);
    for (const char *next = path; *next; next++) {
        if (strchr(" #:$", *next))
            fputc(*next == '$' ? '$' : '\\', out);
        fputc(*next, out);
    }
    fputs(after, out);
    return true;
}

static bool print_sources(const Program *program, const char *before, const char *after, FILE *out,
                          const Host *host)
{
    for (int i = 0; i < program->source_count; i++) {
        const Source *source = program->sources[i];
        if (!embedded_holds(source) && !print_path(before, source->path, after, out, host))
            return false;
    }
    return true;
}

/* Each source gets an empty rule too, so that make goes on when it has been deleted. */
bool depfile_print(const Program *program, const char *target, FILE *out, const Host *host)
{
    if (!print_path("", target, ":", out, host) || !print_sources(program, " ", "", out, host))
        return false;
    fputc('\n', out);
    return print_sources(program, "", ":\n", out, host);
}
