/* Finds the command that the first word names, and runs it. */
#include "compiler/base/diagnostic.h"
#include "compiler/base/embedded.h"
#include "compiler/cli/commands.h"
#include "compiler/cli/options.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#define VERSION "0.1.0"

#define LIST_COMMAND(name) &name##_command,
static const Command *const commands[] = {COMMANDS(LIST_COMMAND) NULL};

enum { LINE_WIDTH = 80 };

static void list_built_in(FILE *out, bool games)
{
    Arena arena = {0};
    int column = 0;
    for (const Source *file = embedded_files; file->path; file++) {
        const char *name = embedded_name(&arena, file->path);
        if (!name || games == (strchr(name, '/') != NULL))
            continue;
        if (column + strlen(name) + 2 > LINE_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "  %s", name);
    }
    fputc('\n', out);
    arena_free(&arena);
}

static void print_overview(FILE *out)
{
    fputs("usage: wyl COMMAND [ARGUMENT...]\n\n"
          "Learns a board game's tactics from a few positions, and compiles them to C.\n\n"
          "Commands:\n",
          out);
    for (const Command *const *command = commands; *command; command++)
        fprintf(out, "  %-11s %s\n", (*command)->name, (*command)->summary);
    fputs("\nA DOMAIN is a .wyl file, or one of these games:\n", out);
    list_built_in(out, true);
    fputs("\nA CONCEPT is a .wyl file, FILE:NAME, or one of these:\n", out);
    list_built_in(out, false);
    fputs("\n'wyl COMMAND --help' says more, and 'wyl --version' gives the version.\n", out);
}

static void print_help(const Command *command)
{
    printf("usage: wyl %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->details);
    options_print(command, stdout);
    printf("\nExample:\n");
    for (const char *line = command->example; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

static const Command *find_command(const char *name)
{
    Guess guess = {.typed = name};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        diagnostic_offer(&guess, (*command)->name);
    }
    if (guess.best)
        cli_error("unknown command '%s'; did you mean '%s'?", name, guess.best);
    else
        cli_error("unknown command '%s'; 'wyl --help' lists them", name);
    return NULL;
}

static Status run_call(Call *call, int count, char **words)
{
    const Command *command = call->command;
    if (!options_parse(call, count, words))
        return STATUS_ERROR;
    if (cli_flag(call, "help")) {
        print_help(command);
        return STATUS_OK;
    }
    if (call->operands.count < command->operands_min)
        return cli_misuse(call, "too few arguments");
    if (call->operands.count > command->operands_max)
        return cli_misuse(call, "unexpected argument '%s' (a position needs quotes around it)",
                          call->operands.items[command->operands_max]);
    return command->run(call);
}

static Status run_command(int count, char **words)
{
    Call call = {.command = find_command(words[0])};
    Status status = call.command ? run_call(&call, count, words) : STATUS_ERROR;
    engine_close(call.engine);
    arena_free(&call.arena);
    return status;
}

static Status run(int count, char **words)
{
    if (count < 1) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    if (strcmp(words[0], "help") == 0 && count > 1)
        return run_command(2, (char *[]){words[1], "--help", NULL});
    if (strcmp(words[0], "--version") == 0)
        puts("wyl " VERSION);
    else if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help"))
        print_overview(stdout);
    else
        return run_command(count, words);
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails a write, as a full disk does */
    Status status = run(argc - 1, argv + 1);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_error("cannot write standard output%s%s", errno ? ": " : "",
                         errno ? strerror(errno) : "");
    return status;
}
