/* wyl as a Tool of the frame. */
#include "compiler/cli/commands.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/embedded.h"

#include <string.h>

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

static void describe(FILE *out)
{
    fputs("\nA DOMAIN is a .wyl file, or one of these:\n", out);
    list_built_in(out, true);
    fputs("\nA CONCEPT is a .wyl file, FILE:NAME, or one of these:\n", out);
    list_built_in(out, false);
}

static const char *guess_command(const char *typed)
{
    Guess guess = {.typed = typed};
    for (const Command *const *command = commands; *command; command++)
        diagnostic_offer(&guess, (*command)->name);
    return guess.best;
}

static void finish(Call *call)
{
    engine_close(call->engine);
    wyl_close(call->context);
}

int main(int argc, char **argv)
{
    static const Tool wyl = {
        .summary = "Learns a board game's tactics from a few positions, and compiles them to C.",
        .commands = commands,
        .describe = describe,
        .guess = guess_command,
        .finish = finish,
    };
    return (int)cli_main(&wyl, argc, argv);
}
