#include "runtime/read/record.h"

#include "runtime/memory.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <ctype.h>
#include <stdlib.h>

/* Compares letters and digits alone, in any case: `Los Alamos` is `losalamos`. */
static bool same_name(Slice value, const char *name)
{
    const char *at = value.start, *end = at + value.length;
    for (;; at++, name++) {
        while (at < end && isascii(*at) && !isalnum((unsigned char)*at))
            at++;
        while (*name && isascii(*name) && !isalnum((unsigned char)*name))
            name++;
        if (at == end || !*name)
            return at == end && !*name;
        if (tolower((unsigned char)*at) != tolower((unsigned char)*name))
            return false;
    }
}

/* A game whose notation names no variant is the standard one of its format. */
static bool variant_fits(const Game *game, Slice variant)
{
    static const char *const standard[] = {"standard", "normal", "from position", "odds",
                                           "odds chess"};
    if (same_name(variant, "") || same_name(variant, game->name))
        return true;
    if (game->notation.variant[0])
        return same_name(variant, game->notation.variant);
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        if (same_name(variant, standard[i]))
            return true;
    return game->notation.style == MOVES_AS_SAN && same_name(variant, "chess");
}

/* PDN's GameType is a number, which details may follow after a comma. */
static bool game_type_fits(const Game *game, Slice type)
{
    const char *comma = memchr(type.start, ',', type.length);
    type.length = comma ? (size_t)(comma - type.start) : type.length;
    return !game->notation.game_type[0] || same_name(type, "") ||
           same_name(type, game->notation.game_type);
}

static const char *skip_message(const char *tag, Slice value, ErrorText *error)
{
    Name excerpt;
    error_text_set(error, "skipped: its %s is \"%s\"", tag,
                   notation_excerpt(value.start, value.length, excerpt));
    return value.start;
}

const char *variant_foreign(const Game *game, Slice variant, Slice game_type, ErrorText *error)
{
    if (variant.length && !variant_fits(game, variant))
        return skip_message("Variant", variant, error);
    if (game_type.length && !game_type_fits(game, game_type))
        return skip_message("GameType", game_type, error);
    return NULL;
}

static bool lost_castling_rights(const Game *game, const Record *record, const Word *start)
{
    int word = game->notation.spelling.castling;
    char *text = memory_check(strndup(record->start.start, record->start.length));
    State written;
    bool lost = word >= 0 && position_parse(game, text, written, NULL, NULL) &&
                memcmp(&written[word], &start[word], (size_t)game->set_words * sizeof(Word)) != 0;
    free(text);
    return lost;
}

/* In most kinds of draughts, the side on the high numbers moves first. */
static bool opens_from_far_side(const Game *game, const Record *record, int ply)
{
    return game->notation.style == MOVES_AS_PDN && !record->start.length && ply == 0 &&
           strtol(record_move(record, 0).start, NULL, 10) >
               game->notation.spelling.square_count / 2;
}

const char *variant_hint(const Rules *rules, const Record *record, int ply)
{
    const Game *game = rules->game;
    if (opens_from_far_side(game, record, ply))
        return " (is it another kind of draughts, such as international, on 10x10 squares?)";
    State start;
    if (game->notation.style == MOVES_AS_SAN && strchr("O0o", *record_move(record, ply).start) &&
        record->start.length && record_start(rules, record, start, NULL, NULL) &&
        lost_castling_rights(game, record, start))
        return " (the castling rights of its FEN are not possible; is it Chess960?)";
    return "";
}
