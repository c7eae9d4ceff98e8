/* Errors that have no place in a file. */
#include "compiler/cli/cli.h"

#include "runtime/terminal.h"

#include <stdarg.h>

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list arguments)
{
    fflush(stdout);
    fputs(terminal_has_colour(stderr) ? "wyl: \033[1;31merror:\033[0m " : "wyl: error: ", stderr);
    vfprintf(stderr, format, arguments);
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
    fprintf(stderr, "usage: wyl %s %s\n", command->name, command->usage);
    fprintf(stderr, "See 'wyl %s --help'.\n", command->name);
    return STATUS_ERROR;
}
