#include "runtime/notation/notation.h"

#include <stdio.h>

#include "runtime/notation/spelling_text.inc"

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

/* The length of the dash at `at`, or 0: U+2010 to U+2015, the minus sign, or a dash of Windows-1252
 * that cannot be the end of a UTF-8 character. */
static size_t dash_length(const unsigned char *at, size_t left, unsigned char before)
{
    if (*at == 0x96 || *at == 0x97)
        return before < 0x80 || before == 0xbd;
    bool dash =
        left >= 3 && at[0] == 0xe2 &&
        ((at[1] == 0x80 && at[2] >= 0x90 && at[2] <= 0x95) || (at[1] == 0x88 && at[2] == 0x92));
    return dash ? 3 : 0;
}

size_t notation_plain_dashes(const char *text, size_t length, char *plain)
{
    const unsigned char *bytes = (const unsigned char *)text;
    size_t count = 0;
    for (size_t i = 0, dash; i < length; i += dash ? dash : 1) {
        dash = bytes[i] < 0x80 ? 0 : dash_length(bytes + i, length - i, i ? bytes[i - 1] : 0);
        plain[count++] = (char)(dash ? '-' : text[i]);
    }
    plain[count] = '\0';
    return count;
}

const char *notation_file_name(const Game *game, int file, Name name)
{
    if (game->notation.spelling.usi_squares)
        snprintf(name, NAME_SIZE, "%d", game->files - file);
    else
        snprintf(name, NAME_SIZE, "%c", 'a' + file);
    return name;
}

const char *notation_rank_name(const Game *game, int rank, Name name)
{
    if (game->notation.spelling.usi_squares)
        snprintf(name, NAME_SIZE, "%c", 'a' + game->ranks - 1 - rank);
    else
        snprintf(name, NAME_SIZE, "%d", rank + game->notation.spelling.first_rank);
    return name;
}

void notation_square_name(const Game *game, int square, Name name)
{
    const Spelling *s = &game->notation.spelling;
    int file = square % game->files, rank = square / game->files;
    if (s->numbered)
        snprintf(name, NAME_SIZE, "%d", game->notation.numbers[square]);
    else if (s->usi_squares)
        snprintf(name, NAME_SIZE, "%d%c", game->files - file, 'a' + game->ranks - 1 - rank);
    else
        snprintf(name, NAME_SIZE, "%c%d", 'a' + file, rank + s->first_rank);
}

const char *notation_value_name(const Game *game, Sort sort, int value, Name buffer)
{
    if (sort == SORT_PIECE || sort == SORT_DIRECTION)
        return sort == SORT_PIECE ? game->pieces[value] : game->directions[value].name;
    notation_square_name(game, value, buffer);
    return buffer;
}

const char *notation_name_in_rules(const Game *game, Sort sort, int value, Name buffer)
{
    if (sort == SORT_PIECE || sort == SORT_DIRECTION || game->notation.spelling.numbered)
        return notation_value_name(game, sort, value, buffer);
    snprintf(buffer, NAME_SIZE, "%c%d", 'a' + value % game->files, value / game->files + 1);
    return buffer;
}

int notation_take_piece(const Game *game, const char **text)
{
    int piece = spelling_piece(&game->notation.spelling, text);
    return piece < 0 ? PIECE_NONE : piece / 2 + 1;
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
