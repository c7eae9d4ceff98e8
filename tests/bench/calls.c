/* usage: calls
 *
 * Prints what `wyl test tactic.wyl` would for the positions on standard input, with a call for
 * each. It calls a header if HEADER is defined, a library from `wyl build` if BUILT is, or else
 * libwyl. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_MAX = 2048 };

#if defined HEADER
#include HEADER

static void *start(void)
{
    static POSITION position;
    return &position;
}

static bool holds(void *position, const char *text)
{
    return PARSE(position, text) && HOLDS(position);
}
#elif defined BUILT
#include "wyl.h"

static void *start(void)
{
    return wyl_game_open();
}

static bool holds(void *game, const char *text)
{
    return wyl_game_test(game, "tactic", text) == 1;
}
#else
#include "libwyl.h"

static void *start(void)
{
    return wyl_load(wyl_open(NULL), (const char *[]){"tactic.wyl"}, 1);
}

static bool holds(void *program, const char *text)
{
    return wyl_test(program, text) == WYL_TRUE;
}
#endif

int main(void)
{
    void *recognizer = start();
    for (char text[TEXT_MAX]; recognizer && fgets(text, sizeof text, stdin);) {
        text[strcspn(text, "\n")] = '\0';
        puts(holds(recognizer, text) ? "true" : "false");
    }
    return !recognizer;
}
