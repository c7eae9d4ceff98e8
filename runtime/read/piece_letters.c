#include "runtime/read/pgn_lexer.h"

#include "runtime/notation/move.h"

#include <stdio.h>
#include <string.h>

/* The piece letters of other languages, but for those that English writes. */
#define FOREIGN_LETTERS "ACDFGHJLMOPSTVW"

static int piece_with_letter(const Game *game, char letter)
{
    int piece = game->piece_count - 1;
    while (piece > PIECE_NONE && game->notation.symbols[piece][0][0] != letter)
        piece--;
    return piece;
}

/* The length of the foreign letter at `at`, or 0. Greek and Cyrillic are all foreign; the bytes of
 * a figurine start with 0xe2. */
static size_t foreign_length(const Game *game, const char *at)
{
    size_t length = 0;
    while ((unsigned char)*at >= 0xc0 && *at != '\xe2' && at[length] & 0x80)
        length++;
    if (length || !*at || !strchr(FOREIGN_LETTERS, *at))
        return length;
    int piece = piece_with_letter(game, *at);
    return piece == PIECE_NONE || piece == game->notation.unlettered;
}

/* Parses a move with one of the game's own letters in place of `length` bytes at `at`. */
static bool parse_translated(const Game *game, const char *move, const char *at, size_t length,
                             ParsedMove *parsed)
{
    MoveText text;
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - move), move,
             game->notation.symbols[game->piece_count - 1][0], at + length);
    return pattern_parse(game, text, parsed);
}

bool piece_letter_is_foreign(const Game *game, const char *move)
{
    ParsedMove parsed;
    if (game->notation.style != MOVES_AS_SAN)
        return false;
    size_t length = foreign_length(game, move);
    /* A pawn's own letter can mean nothing else in a drop, or with the square that it leaves. */
    if (length)
        return parse_translated(game, move, move, length, &parsed) &&
               (parsed.pattern.mask != KEY_ALL || !piece_with_letter(game, *move));
    const char *last = move + strcspn(move, "+#!?");
    if (last - move < 3 || piece_with_letter(game, *--last))
        return false;
    last -= (*last & 0xc0) == 0x80;
    length = foreign_length(game, last);
    return length && parse_translated(game, move, last, length, &parsed);
}
