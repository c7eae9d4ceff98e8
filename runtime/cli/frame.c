#include "runtime/cli/frame.h"

#include "runtime/cli/options.h"

#include <signal.h>
#include <string.h>

static void print_overview(const Tool *tool, FILE *out)
{
    fprintf(out, "usage: %s COMMAND [ARGUMENT...]\n\n%s\n\nCommands:\n", CLI_PROGRAM,
            tool->summary);
    for (const Command *const *command = tool->commands; *command; command++)
        fprintf(out, "  %-11s %s\n", (*command)->name, (*command)->summary);
    tool->describe(out);
    fprintf(out, "\n'%s COMMAND --help' says more, and '%s --version' gives the version.\n",
            CLI_PROGRAM, CLI_PROGRAM);
}

static void print_help(const Command *command)
{
    printf("usage: %s %s %s\n\n%s\n\nOptions:\n", CLI_PROGRAM, command->name, command->usage,
           command->details);
    options_print(command, stdout);
    if (!command->example)
        return;
    printf("\nExample:\n");
    for (const char *line = command->example; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

static const Command *find_command(const Tool *tool, const char *name)
{
    for (const Command *const *command = tool->commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    const char *meant = tool->guess ? tool->guess(name) : NULL;
    if (meant)
        cli_error("unknown command '%s'; did you mean '%s'?", name, meant);
    else
        cli_error("unknown command '%s'; '%s --help' lists them", name, CLI_PROGRAM);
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

typedef struct {
    Call call;
    int count;
    char **words;
    Status status;
} CommandLine;

static void run_command_line(void *context)
{
    CommandLine *line = context;
    line->status = run_call(&line->call, line->count, line->words);
}

static Status run_command(const Tool *tool, int count, char **words)
{
    CommandLine line = {
        {.command = find_command(tool, words[0])}, count, words, .status = STATUS_ERROR};
    if (line.call.command && !protected_task(run_command_line, &line, &cli_host))
        line.status = STATUS_ERROR;
    if (tool->finish)
        tool->finish(&line.call);
    arena_free(&line.call.arena);
    return line.status;
}

static Status run(const Tool *tool, int count, char **words)
{
    if (count < 1) {
        print_overview(tool, stderr);
        return STATUS_ERROR;
    }
    if (strcmp(words[0], "help") == 0 && count > 1)
        return run_command(tool, 2, (char *[]){words[1], "--help", NULL});
    if (strcmp(words[0], "--version") == 0)
        puts("wyl " WYL_VERSION);
    else if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help"))
        print_overview(tool, stdout);
    else
        return run_command(tool, count, words);
    return STATUS_OK;
}

Status cli_main(const Tool *tool, int count, char **words)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails a write, as a full disk does */
    Status status = run(tool, count - 1, words + 1);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_error("cannot write standard output%s%s", errno ? ": " : "",
                         errno ? strerror(errno) : "");
    return status;
}
