/* Prints the part of the man page that comes from the table of commands. manual.1 is the rest. */
#include "compiler/cli/commands.h"

#include <string.h>

/* Escapes the text, so that roff takes none of it for a request. */
static void print_text(const char *text)
{
    static const char special[] = "\\-'`~^";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ti", "\\(ha"};
    for (const char *next = text; *next; next++) {
        const char *found = strchr(special, *next);
        if (*next == '.' && (next == text || next[-1] == '\n'))
            fputs("\\&", stdout);
        if (found)
            fputs(escapes[found - special], stdout);
        else
            putchar(*next);
    }
}

static void print_lines(const char *text)
{
    print_text(text);
    putchar('\n');
}

static void print_option(const Option *option)
{
    fputs(".TP\n", stdout);
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    fputs("\\fB\\-\\-", stdout);
    print_text(option->name);
    fputs("\\fR ", stdout);
    print_lines(option->value ? option->value : "");
    print_lines(option->help);
}

static void print_command(const Command *command)
{
    printf(".SS \"wyl %s\"\n.B wyl %s\n", command->name, command->name);
    print_lines(command->usage);
    puts(".PP");
    print_lines(command->details);
    for (const Option *option = command->options; option && option->name; option++)
        print_option(option);
    puts(".PP\nExample:\n.RS\n.EX");
    print_lines(command->example);
    puts(".EE\n.RE");
}

int main(void)
{
    puts(".TH WYL 1 \"\" \"wyl " WYL_VERSION "\"\n.ad l\n.nh\n"
         ".SH NAME\nwyl \\- learn a board game's tactics, and compile them to C\n"
         ".SH SYNOPSIS\n.B wyl\nCOMMAND [ARGUMENT...]\n.br\n"
         ".B wyl\n[COMMAND] \\-\\-help\n.br\n.B wyl\n\\-\\-version\n"
         ".SH COMMANDS");
#define PRINT_COMMAND(name) print_command(&name##_command);
    COMMANDS(PRINT_COMMAND)
    return fflush(stdout) != 0;
}
