/* wyl as a Tool of the frame: its table of commands, and the end of its `--help`. */
#include "compiler/cli/commands.h"

#include <string.h>

#define LIST_COMMAND(name) &name##_command,
static const Command *const commands[] = {COMMANDS(LIST_COMMAND) NULL};

enum { LINE_WIDTH = 80 };

typedef struct {
    FILE *out;
    bool of_concepts;
    int column;
} NameList;

static void print_name(void *user, const char *name)
{
    NameList *list = user;
    if (list->of_concepts != (strchr(name, '/') != NULL))
        return;
    if (list->column + strlen(name) + 2 > LINE_WIDTH) {
        fputc('\n', list->out);
        list->column = 0;
    }
    list->column += fprintf(list->out, "  %s", name);
}

static void describe(FILE *out)
{
    WylContext *context = wyl_open(NULL);
    if (!context)
        return;
    fputs("\nA DOMAIN is a .wyl file, or one of these:\n", out);
    wyl_list_built_in(context, print_name, &(NameList){out, .of_concepts = false});
    fputs("\n\nA CONCEPT is a .wyl file, FILE:NAME, or one of these:\n", out);
    wyl_list_built_in(context, print_name, &(NameList){out, .of_concepts = true});
    fputc('\n', out);
    wyl_close(context);
}

static const char *guess_command(const char *typed)
{
#define COMMAND_NAME(name) #name,
    static const char *const names[] = {COMMANDS(COMMAND_NAME)};
    return wyl_suggest(typed, names, COUNT_OF(names));
}

static void finish(Call *call)
{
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
