#include "runtime/host.h"

#include "runtime/memory.h"
#include "runtime/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_on_stream(void *stream, const Diagnostic *diagnostic)
{
    diagnostic_print(diagnostic, "wyl", stream);
}

Host host_printing(FILE *stream)
{
    return (Host){.diagnostic = print_on_stream, .context = stream};
}

const char *host_compiler(const Host *host)
{
    const char *name = host->compiler ? host->compiler : getenv("WYL_CC");
    return name && *name ? name : NULL;
}

bool host_report_va(const Host *host, Diagnostic diagnostic, const char *format, va_list arguments)
{
    if (!host->diagnostic)
        return false;
    char *message;
    diagnostic.message = memory_check(vasprintf(&message, format, arguments) < 0 ? NULL : message);
    host->diagnostic(host->context, &diagnostic);
    free(message);
    return false;
}

bool host_report(const Host *host, Diagnostic diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_report_va(host, diagnostic, format, arguments);
    va_end(arguments);
    return false;
}

static void print_lines(const char *text, FILE *stream)
{
    do {
        size_t length = strcspn(text, "\n");
        terminal_write(stream, text, length);
        fputc('\n', stream);
        text += length;
    } while (*text++);
}

static void print_place(const Diagnostic *diagnostic, const char *program, FILE *stream)
{
    terminal_printf(stream, "%s", diagnostic->path ? diagnostic->path : program);
    if (diagnostic->line)
        fprintf(stream, ":%" PRIu64, diagnostic->line);
    if (diagnostic->column)
        fprintf(stream, ":%d", diagnostic->column);
    fputs(": ", stream);
}

void diagnostic_print(const Diagnostic *diagnostic, const char *program, FILE *stream)
{
    static const char *const severities[] = {"error", "warning", "note", "hint"};
    if (diagnostic->severity != SEVERITY_HINT)
        print_place(diagnostic, program, stream);
    bool red = diagnostic->severity == SEVERITY_ERROR && terminal_has_colour(stream);
    fprintf(stream, red ? "\033[1;31m%s:\033[0m " : "%s: ", severities[diagnostic->severity]);
    terminal_print_line(stream, "%s", diagnostic->message);
    if (diagnostic->excerpt)
        print_lines(diagnostic->excerpt, stream);
    if (diagnostic->hint) {
        fputs("hint: ", stream);
        print_lines(diagnostic->hint, stream);
    }
}
