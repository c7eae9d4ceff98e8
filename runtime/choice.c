#include "runtime/choice.h"

#include "runtime/text.h"

#include <string.h>

bool choice_parse(const Host *host, const char *option, const char *text, const char *const *names,
                  int *choice)
{
    if (!text)
        return true;
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], text) == 0) {
            *choice = i;
            return true;
        }
    Arena arena = {0};
    Text list = {.arena = &arena};
    for (int i = 0; names[i]; i++) {
        text_separate(&list, names[i + 1] ? ", " : " or ");
        text_add(&list, names[i]);
    }
    report_error(host, "--%s must be %s, not '%s'", option, text_string(&list), text);
    arena_free(&arena);
    return false;
}
