/* Prints the words that completion.bash offers, from the commands and the built-in names. */
#include "compiler/cli/commands.h"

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

static void print_built_in(void *out, const char *name)
{
    fprintf(out, "    built_in+=' %s'\n", name);
}

int main(void)
{
    puts("_wyl_words() {");
#define PRINT_COMMAND(name) print_command(&name##_command);
    COMMANDS(PRINT_COMMAND)
    WylContext *context = wyl_open(NULL);
    bool listed = context && wyl_list_built_in(context, print_built_in, stdout) == WYL_OK;
    wyl_close(context);
    puts("}");
    return !listed || fflush(stdout) != 0;
}
