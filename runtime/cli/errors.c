/* Errors that have no place in a file. */
#include "runtime/cli/frame.h"

#include "runtime/terminal.h"

#include <stdarg.h>

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "%s: %s ", CLI_PROGRAM,
            terminal_has_colour(stderr) ? "\033[1;31merror:\033[0m" : "error:");
    terminal_vprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

Status cli_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return STATUS_ERROR;
}

Status cli_misuse(const Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    const Command *command = call->command;
    fprintf(stderr, "usage: %s %s %s\n", CLI_PROGRAM, command->name, command->usage);
    fprintf(stderr, "See '%s %s --help'.\n", CLI_PROGRAM, command->name);
    return STATUS_ERROR;
}
