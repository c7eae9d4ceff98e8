/* Squares by name, and the makings of messages. */
#include "runtime/game.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "runtime/notation/spelling_text.inc"

bool notation_refuse(Cause *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause->text, sizeof cause->text, format, arguments);
    va_end(arguments);
    return false;
}

const char *notation_excerpt(const char *text, size_t length, Name excerpt)
{
    enum { SHOWN = 40 };
    size_t shown = length > SHOWN ? SHOWN : length;
    while (shown > 0 && shown < length && (text[shown] & 0xc0) == 0x80)
        shown--; /* not inside a UTF-8 character */
    for (size_t i = 0; i < shown; i++)
        excerpt[i] = (char)((unsigned char)text[i] < ' ' || text[i] == 0x7f ? '?' : text[i]);
    snprintf(excerpt + shown, NAME_SIZE - shown, "%s", shown < length ? "..." : "");
    return excerpt;
}

void notation_square_name(const Game *game, int square, Name name)
{
    if (game->notation.spelling.numbered)
        snprintf(name, NAME_SIZE, "%d", game->notation.numbers[square]);
    else
        snprintf(name, NAME_SIZE, "%c%d", 'a' + square % game->files, square / game->files + 1);
}

int notation_take_square(const Game *game, const char **text)
{
    return spelling_square(&game->notation.spelling, text);
}

int notation_square(const Game *game, const char *name)
{
    int square = notation_take_square(game, &name);
    return *name ? -1 : square;
}
