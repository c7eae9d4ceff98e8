#include "compiler/front/material.h"

#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *symbol_of(const Game *game, int side, int piece, PieceSymbol initial)
{
    const char *symbol = game->notation.symbols[piece][game->piece_count == 2 ? side : 0];
    snprintf(initial, sizeof(PieceSymbol), "%c", toupper(game->pieces[piece][0]));
    return *symbol ? symbol : initial;
}

/* Steps past the longest symbol that starts the text, in either case; or returns PIECE_NONE. */
static int take_piece(const Game *game, int side, const char **text)
{
    for (size_t length = 2; length > 0; length--)
        for (int piece = 1; piece < game->piece_count; piece++) {
            PieceSymbol initial;
            const char *symbol = symbol_of(game, side, piece, initial);
            if (strlen(symbol) == length && strncasecmp(symbol, *text, length) == 0) {
                *text += length;
                return piece;
            }
        }
    return PIECE_NONE;
}

static bool unknown_letter(const Game *game, int side, const char *at, ErrorText *error)
{
    int pieces[PIECE_MAX];
    char letters[2 * PIECE_MAX] = "", *end = letters;
    PieceSymbol initial;
    for (int i = 0, kinds = material_order(game, pieces); i < kinds; i++)
        end = stpcpy(end, symbol_of(game, side, pieces[i], initial));
    Name shown;
    return error_text_set(error, "no piece has the letter '%s'; %s's letters are %s",
                          isascii(*at) ? notation_excerpt(at, 1, shown) : "?", game->sides[side],
                          letters);
}

bool material_parse(const Game *game, const char *text, Material *material, ErrorText *error)
{
    *material = (Material){0};
    const char *separator = strchr(text, 'v') ? strchr(text, 'v') : strchr(text, 'V');
    if (!separator)
        return error_text_set(error, "a 'v' must separate the two sides' pieces");
    for (const char *at = text; *at;) {
        if (at == separator || isspace((unsigned char)*at)) {
            at++;
            continue;
        }
        int side = at > separator, piece = take_piece(game, side, &at);
        if (piece == PIECE_NONE)
            return unknown_letter(game, side, at, error);
        char *end = NULL;
        long count = isdigit((unsigned char)*at) ? strtol(at, &end, 10) : 1;
        at = end ? end : at;
        if (count > bits_count(&game->squares) - material_size(material))
            return error_text_set(error, "there are more pieces than squares");
        material->count[side][piece] += (int16_t)count;
    }
    return true;
}

const char *material_write(const Game *game, const Material *material, MaterialText text)
{
    int pieces[PIECE_MAX] = {0}, kinds = material_order(game, pieces);
    char *end = text;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < kinds; i++) {
            PieceSymbol initial;
            const char *symbol = symbol_of(game, side, pieces[i], initial);
            int count = material->count[side][pieces[i]];
            if (count > 3)
                end += sprintf(end, "%s%d", symbol, count);
            for (int n = 0; count <= 3 && n < count; n++)
                end = stpcpy(end, symbol);
        }
        *end++ = side ? '\0' : 'v';
    }
    return text;
}

Material material_of(const Game *game, const Word *state)
{
    Material material = {0};
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < game->piece_count; piece++) {
            Bits squares = state_squares(game, state, side, piece);
            BITS_EACH (square, &squares)
                material.count[side][piece]++;
        }
    return material;
}

Material material_swapped(const Material *material)
{
    Material swapped;
    for (int side = 0; side < 2; side++)
        memcpy(swapped.count[side], material->count[!side], sizeof swapped.count[side]);
    return swapped;
}

bool material_equal(const Material *a, const Material *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

int material_size(const Material *material)
{
    int size = 0;
    for (int piece = 1; piece < PIECE_MAX; piece++)
        size += material->count[0][piece] + material->count[1][piece];
    return size;
}

int material_order(const Game *game, int pieces[PIECE_MAX])
{
    for (int piece = 1; piece < game->piece_count; piece++) {
        int at = piece - 1;
        for (; at > 0 && game->worth[pieces[at - 1]] <= game->worth[piece]; at--)
            pieces[at] = pieces[at - 1];
        pieces[at] = piece;
    }
    return game->piece_count - 1;
}

bool material_leads(const Game *game, const Material *material)
{
    int lead = 0;
    for (int piece = 1; piece < game->piece_count; piece++)
        lead += game->worth[piece] * (material->count[0][piece] - material->count[1][piece]);
    return lead >= 0;
}
