/* Reads the lines that a person types. A terminal gets libedit's editing and history. Anything else
 * is read as a script, and each line is echoed after its prompt, so that the output reads as a
 * dialogue. */
#ifndef WYL_CLI_CONSOLE_H
#define WYL_CLI_CONSOLE_H

#include "runtime/arena.h"

#include <stdbool.h>

typedef struct {
    bool interactive;
    char *(*read_line)(const char *prompt); /* NULL without libedit */
    int (*add_history)(const char *line);
} Console;

Console console_open(void);

/* The next line, with no blanks around it, or NULL at the end. */
char *console_read(const Console *console, Arena *arena, const char *prompt);

#endif
