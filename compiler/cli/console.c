/* libedit is loaded only here, since linking it would slow the start of every other command. */
#include "compiler/cli/console.h"

#include "runtime/terminal.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBEDIT "libedit.so.2"
#define UTF8_BOM "\xef\xbb\xbf"

Console console_open(void)
{
    Console console = {.interactive = isatty(STDIN_FILENO)};
    void *library =
        console.interactive && isatty(STDOUT_FILENO) ? dlopen(LIBEDIT, RTLD_LAZY) : NULL;
    if (!library)
        return console;
    setlocale(LC_CTYPE, ""); /* libedit drops what is not ASCII otherwise */
    console.add_history = (int (*)(const char *))dlsym(library, "add_history");
    if (console.add_history)
        console.read_line = (char *(*)(const char *))dlsym(library, "readline");
    return console;
}

static char *read_plainly(const char *prompt)
{
    char *line = NULL;
    size_t buffer = 0;
    fputs(prompt, stdout);
    fflush(stdout);
    if (getline(&line, &buffer, stdin) >= 0)
        return line;
    free(line);
    return NULL;
}

static char *trimmed(Arena *arena, const char *line)
{
    if (strncmp(line, UTF8_BOM, strlen(UTF8_BOM)) == 0)
        line += strlen(UTF8_BOM);
    line += strspn(line, " \t");
    size_t length = strlen(line);
    while (length && strchr(" \t\r\n", line[length - 1]))
        length--;
    return arena_format(arena, "%.*s", (int)length, line);
}

char *console_read(const Console *console, Arena *arena, const char *prompt)
{
    fflush(stdout);
    char *raw = console->read_line ? console->read_line(prompt) : read_plainly(prompt);
    char *line = raw ? trimmed(arena, raw) : NULL;
    free(raw);
    if (!line || !console->interactive)
        terminal_print_line(stdout, "%s", line ? line : "");
    if (line && *line && console->read_line)
        console->add_history(line);
    fflush(stdout);
    return line;
}
