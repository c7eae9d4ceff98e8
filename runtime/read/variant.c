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

/* The tags that the built-in games accept, collected from their rule files. */
static const struct {
    const char *domain, *key, *value;
} built_in_variants[] = {
#include "runtime/read/built_in_variants.inc"
};

static bool is_listed(Slice value, const TagValues *tag)
{
    for (int i = 0; i < tag->count; i++)
        if (same_name(value, tag->values[i]))
            return true;
    return false;
}

static bool is_standard(const Game *game, Slice variant)
{
    static const TagValues standard = {
        5, {"standard", "normal", "from position", "odds", "odds chess"}};
    return is_listed(variant, &standard) ||
           (game->notation.style == MOVES_AS_SAN && same_name(variant, "chess"));
}

/* A game whose notation names no variant is the standard one of its format. */
static bool variant_fits(const Game *game, Slice variant)
{
    const TagValues *names = &game->notation.variants;
    return same_name(variant, "") || same_name(variant, game->name) ||
           (names->count ? is_listed(variant, names) : is_standard(game, variant));
}

bool variant_names_game(const Game *game, const char *name)
{
    return same_name(slice_of(name), game->name) ||
           is_listed(slice_of(name), &game->notation.variants);
}

static bool game_type_fits(const Game *game, Slice type)
{
    const TagValues *types = &game->notation.game_types;
    return !types->count || same_name(type, "") || is_listed(type, types);
}

/* The built-in game that has this value for a key of its notation; or NULL. */
static const char *domain_with(const char *key, Slice value)
{
    for (size_t i = 0; i < COUNT_OF(built_in_variants); i++)
        if (strcmp(built_in_variants[i].key, key) == 0 &&
            same_name(value, built_in_variants[i].value))
            return built_in_variants[i].domain;
    return NULL;
}

static const char *skip_message(const char *tag, Slice value, const char *domain, ErrorText *error)
{
    Name excerpt;
    notation_excerpt(value.start, value.length, excerpt);
    if (domain)
        error_text_set(error, "skipped: its %s is \"%s\", which the domain %s reads", tag, excerpt,
                       domain);
    else
        error_text_set(error, "skipped: its %s is \"%s\"", tag, excerpt);
    return value.start;
}

/* PDN's GameType is a number, which details may follow after a comma. The standard game of SAN is
 * chess. */
const char *variant_foreign(const Game *game, Slice variant, Slice game_type, ErrorText *error)
{
    if (variant.length && !variant_fits(game, variant)) {
        bool is_chess = game->notation.style == MOVES_AS_SAN && is_standard(game, variant);
        return skip_message("Variant", variant,
                            is_chess ? "chess" : domain_with("variant", variant), error);
    }
    if (!game_type.length)
        return NULL;
    const char *comma = memchr(game_type.start, ',', game_type.length);
    Slice number = comma ? slice_between(game_type.start, comma) : game_type;
    return game_type_fits(game, number)
               ? NULL
               : skip_message("GameType", game_type, domain_with("game_type", number), error);
}

static bool lost_castling_rights(const Game *game, const Record *record, const Word *start)
{
    int word = game->notation.spelling.castling;
    char *text = memory_check(strndup(record->start.start, record->start.length));
    State written;
    bool lost = word >= 0 && game->notation.castling_rook == PIECE_NONE &&
                position_parse(game, text, written, NULL, NULL) &&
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

/* Some engines count from 1 the ranks that the game's notation counts from 0. */
static bool names_missing_rank(const Game *game, const Record *record)
{
    Name top;
    size_t length = (size_t)snprintf(top, sizeof top, "%d", game->ranks);
    for (int i = 0; game->notation.spelling.first_rank == 0 && i < record->move_count; i++) {
        Slice move = record_move(record, i - record->lead_in);
        if (memmem(move.start, move.length, top, length))
            return true;
    }
    return false;
}

const char *variant_hint(const Rules *rules, const Record *record, int ply)
{
    const Game *game = rules->game;
    if (opens_from_far_side(game, record, ply))
        return " (is it another kind of draughts, such as international, on 10x10 squares?)";
    if (names_missing_rank(game, record))
        return " (this game's ranks count from 0; do the record's count from 1?)";
    const unsigned char *move = (const unsigned char *)record_move(record, ply).start;
    if (game->notation.wxf && move[0] >= 0x80 &&
        ((move[0] & 0xf0) != 0xe0 || (move[1] & 0xc0) != 0x80))
        return " (Chinese characters must be in UTF-8, or UTF-16 with a byte order mark)";
    State start;
    if (game->notation.style == MOVES_AS_SAN && strchr("O0o", *record_move(record, ply).start) &&
        record->start.length && record_start(rules, record, start, NULL, NULL) &&
        lost_castling_rights(game, record, start))
        return " (the castling rights of its FEN are not possible; is it Chess960?)";
    return "";
}
