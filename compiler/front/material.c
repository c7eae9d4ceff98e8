#include "compiler/front/material.h"

#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int letter_of(const Game *game, int side, int piece)
{
    int letter = (unsigned char)game->notation.letters[piece][game->piece_count == 2 ? side : 0];
    return letter ? letter : toupper(game->pieces[piece][0]);
}

static int piece_of(const Game *game, int side, int letter)
{
    for (int piece = 1; piece < game->piece_count; piece++)
        if (toupper(letter_of(game, side, piece)) == toupper(letter))
            return piece;
    return PIECE_NONE;
}

static bool unknown_letter(const Game *game, int side, const char *at, ErrorText *error)
{
    int pieces[PIECE_MAX];
    char letters[PIECE_MAX] = "";
    for (int i = material_order(game, pieces); i-- > 0;)
        letters[i] = (char)letter_of(game, side, pieces[i]);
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
        int side = at > separator, piece = piece_of(game, side, (unsigned char)*at);
        if (piece == PIECE_NONE)
            return unknown_letter(game, side, at, error);
        char *end = NULL;
        long count = isdigit((unsigned char)*++at) ? strtol(at, &end, 10) : 1;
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
            int count = material->count[side][pieces[i]], letter = letter_of(game, side, pieces[i]);
            if (count > 3)
                end += sprintf(end, "%c%d", letter, count);
            else
                end = (char *)memset(end, letter, (size_t)count) + count;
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
