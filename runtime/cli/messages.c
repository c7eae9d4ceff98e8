/* A command's Host, which prints on standard error. */
#include "runtime/cli/frame.h"

#include <unistd.h>

static void print_diagnostic(void *context, const Diagnostic *diagnostic)
{
    (void)context;
    fflush(stdout);
    diagnostic_print(diagnostic, CLI_PROGRAM, stderr);
}

/* Only on a terminal, and on a line that is erased when the task ends. */
static void print_progress(void *context, const char *task, double done)
{
    (void)context;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, done < 1 ? "\r%s: %d%%\033[K" : "\r\033[K", task, (int)(100 * done));
}

const Host cli_host = {print_diagnostic, print_progress, .finish_in_background = true};

Status cli_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_report_va(&cli_host, (Diagnostic){.severity = SEVERITY_ERROR}, format, arguments);
    va_end(arguments);
    return STATUS_ERROR;
}

Status cli_misuse(const Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_report_va(&cli_host, (Diagnostic){.severity = SEVERITY_ERROR}, format, arguments);
    va_end(arguments);
    return cli_print_usage(call);
}

Status cli_print_usage(const Call *call)
{
    const Command *command = call->command;
    fprintf(stderr, "usage: %s %s %s\n", CLI_PROGRAM, command->name, command->usage);
    fprintf(stderr, "See '%s %s --help'.\n", CLI_PROGRAM, command->name);
    return STATUS_ERROR;
}
