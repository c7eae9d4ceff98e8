/* One table of Options drives getopt_long, the help and the look-ups. Options and operands may come
 * in any order, and `--` ends the options. */
#include "runtime/cli/options.h"

#include "runtime/choice.h"
#include "runtime/text.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_OPERAND = 1, CODE_FIRST_LONG = 256, HELP_COLUMN = 26 };

static const Option help_option = {"help", 'h', NULL, "print this help"};

/* The command's own options, then `help`, then NULL. */
static const Option *option_at(const Command *command, int index)
{
    int own = 0;
    while (command->options && command->options[own].name)
        own++;
    if (index < own)
        return &command->options[index];
    return index == own ? &help_option : NULL;
}

static int option_count(const Command *command)
{
    int count = 0;
    while (option_at(command, count))
        count++;
    return count;
}

/* The index of the option for which getopt_long returns this code, or -1. */
static int index_of_code(const Command *command, int code)
{
    if (code >= CODE_FIRST_LONG)
        return code - CODE_FIRST_LONG;
    for (int i = 0; code && option_at(command, i); i++)
        if (option_at(command, i)->letter == code)
            return i;
    return -1;
}

static const char *short_forms(Call *call)
{
    Text forms = {.arena = &call->arena};
    text_add(&forms, "-:");
    for (int i = 0; option_at(call->command, i); i++) {
        const Option *option = option_at(call->command, i);
        if (option->letter)
            text_printf(&forms, "%c%s", option->letter, option->value ? ":" : "");
    }
    return forms.bytes;
}

static const struct option *long_forms(Call *call)
{
    int count = option_count(call->command);
    struct option *forms = ARENA_ARRAY(&call->arena, struct option, count + 1);
    for (int i = 0; i < count; i++) {
        const Option *option = option_at(call->command, i);
        int argument = option->value ? required_argument : no_argument;
        forms[i] = (struct option){option->name, argument, NULL, CODE_FIRST_LONG + i};
    }
    return forms;
}

static void report_bad_option(const Call *call, const char *word)
{
    int index = index_of_code(call->command, optopt);
    const Option *option = index < 0 ? NULL : option_at(call->command, index);
    if (option && option->value)
        cli_misuse(call, "--%s needs a value (%s)", option->name, option->value);
    else if (option)
        cli_misuse(call, "--%s takes no value", option->name);
    else if (optopt)
        cli_misuse(call, "unknown option '-%c'", optopt);
    else
        cli_misuse(call, "unknown option '%s'", word);
}

static void append(Call *call, Strings *strings, const char *item)
{
    ARENA_PUSH(&call->arena, strings->items, strings->count, item);
}

bool options_parse(Call *call, int count, char **words)
{
    const char *shorts = short_forms(call);
    const struct option *longs = long_forms(call);
    call->values = ARENA_ARRAY(&call->arena, Strings, option_count(call->command));
    optind = 0;
    for (int code; (code = getopt_long(count, words, shorts, longs, NULL)) != -1;) {
        int index = index_of_code(call->command, code);
        if (code != CODE_OPERAND && index < 0) {
            report_bad_option(call, words[optind - 1]);
            return false;
        }
        append(call, index < 0 ? &call->operands : &call->values[index], optarg);
    }
    for (int i = optind; i < count; i++)
        append(call, &call->operands, words[i]);
    return true;
}

void options_print(const Command *command, FILE *out)
{
    for (int i = 0; option_at(command, i); i++) {
        const Option *option = option_at(command, i);
        int width =
            option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
        width += fprintf(out, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(out, "%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
    }
}

Strings cli_values(const Call *call, const char *option)
{
    for (int i = 0;; i++) {
        const Option *known = option_at(call->command, i);
        assert(known);
        if (strcmp(known->name, option) == 0)
            return call->values[i];
    }
}

bool cli_flag(const Call *call, const char *option)
{
    return cli_values(call, option).count > 0;
}

const char *cli_value(const Call *call, const char *option)
{
    Strings values = cli_values(call, option);
    return values.count ? values.items[values.count - 1] : NULL;
}

bool cli_parse_number(const char *what, const char *text, int min, int max, int *number)
{
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno || end == text || *end || value < min || value > max) {
        cli_error("%s must be a whole number from %d to %d, not '%s'", what, min, max, text);
        return false;
    }
    *number = (int)value;
    return true;
}

bool cli_number(const Call *call, const char *option, int min, int max, int *number)
{
    const char *text = cli_value(call, option);
    Name what;
    snprintf(what, sizeof what, "--%s", option);
    return !text || cli_parse_number(what, text, min, max, number);
}

bool cli_choice(const Call *call, const char *option, const char *const *names, int *choice)
{
    return choice_parse(&cli_host, option, cli_value(call, option), names, choice);
}
