/* Prints the words that completion.bash offers, from the table of commands and the built-in files.
 */
#include "compiler/cli/commands.h"
#include "compiler/support/embedded.h"

#include <string.h>

/* With `files_only`, just those that have a value which cannot be a built-in name. */
static void print_options(const Command *command, bool files_only)
{
    for (const Option *option = command->options; option && option->name; option++) {
        if (files_only && (!option->value || strstr(option->value, "CONCEPT")))
            continue;
        printf(" --%s", option->name);
        if (option->letter)
            printf(" -%c", option->letter);
    }
}

static void print_command(const Command *command)
{
    printf("    commands+=' %s'\n    options[%s]='--help", command->name, command->name);
    print_options(command, false);
    printf("'\n    file_options[%s]='", command->name);
    print_options(command, true);
    puts("'");
}

static void print_built_in(void)
{
    Arena arena = {0};
    for (const Source *file = embedded_files; file->path; file++) {
        const char *name = embedded_name(&arena, file->path);
        if (name)
            printf("    built_in+=' %s'\n", name);
    }
    arena_free(&arena);
}

int main(void)
{
    puts("_wyl_words() {");
#define PRINT_COMMAND(name) print_command(&name##_command);
    COMMANDS(PRINT_COMMAND)
    print_built_in();
    puts("}");
    return fflush(stdout) != 0;
}
