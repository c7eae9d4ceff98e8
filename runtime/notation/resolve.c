/* From a game's `notation` rules to its Notation. Each setting is checked and stored as it comes;
 * what is left unset then gets its default. */
#include "runtime/notation/resolver.h"

#include "runtime/memory.h"
#include "runtime/notation/pattern.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)SPELLING_SQUARES == SQUARE_MAX && (int)SPELLING_SET_WORDS == BITS_WORDS &&
                   (int)SPELLING_KINDS == PIECE_MAX - 1 &&
                   (int)SPELLING_EXTRAS == FLAG_MAX + COUNTER_MAX &&
                   (int)SPELLING_NAME_SIZE == NAME_SIZE,
               "a Spelling is large enough for any game");

/* Bit i stands for format_names[i]. */
enum {
    IN_FEN = 1 << 0,
    IN_SFEN = 1 << 1,
    IN_SAN = 1 << 2,
    IN_UCI = 1 << 3,
    IN_USI = 1 << 4,
    IN_PDN = 1 << 5,
    IN_CSA = 1 << 6,
    IN_WXF = 1 << 7,
    IN_POSITIONS = IN_FEN | IN_SFEN | IN_PDN,
    IN_MOVES = IN_SAN | IN_UCI | IN_USI | IN_PDN,
    IN_ALGEBRAIC = IN_FEN | IN_SFEN | IN_SAN | IN_UCI
};

static const Name format_names[] = {"fen", "sfen", "san", "uci", "usi", "pdn", "csa", "wxf"};

bool resolver_fail(Resolver *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->error->message, sizeof r->error->message, format, arguments);
    va_end(arguments);
    return false;
}

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* Searches an array of Names, or of structs that start with one. */
static int find_name(const void *items, size_t size, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (same((const char *)items + (size_t)i * size, name))
            return i;
    return -1;
}
#define FIND(array, count, name) find_name(array, sizeof(array)[0], count, name)

static int find_slot(const Signature *action, const char *name, Sort sort)
{
    int slot = name ? FIND(action->slots, action->slot_count, name) : -1;
    return slot >= 0 && action->slots[slot].sort == sort ? slot : -1;
}

/* The bit of a setting's format, or 0. */
static unsigned format_of(const NotationSetting *setting)
{
    int index = FIND(format_names, (int)COUNT_OF(format_names), setting->format);
    return index < 0 ? 0 : 1u << index;
}

static bool set_index(Resolver *r, int *index, int found, const char *what)
{
    *index = found;
    return found >= 0 || resolver_fail(r, "this game has no %s '%s'", what, r->setting->value);
}

static bool set_slot(Resolver *r, const char **role, Sort sort)
{
    *role = r->setting->value;
    for (int i = 0; i < r->game->action_count; i++)
        if (find_slot(&r->game->actions[i], *role, sort) >= 0)
            return true;
    return resolver_fail(r, "no action has a slot '%s' that holds a %s", *role,
                         sort == SORT_PIECE ? "piece" : "square");
}

static bool set_flag(Resolver *r, int *flag)
{
    return set_index(r, flag, FIND(r->game->flags, r->game->flag_count, r->setting->value), "flag");
}

static bool set_piece(Resolver *r, int *piece)
{
    return set_index(r, piece, FIND(r->game->pieces, r->game->piece_count, r->setting->value),
                     "piece");
}

static bool set_counter(Resolver *r, int *counter, bool per_side)
{
    const Game *game = r->game;
    const char *key = r->setting->key, *name = r->setting->value;
    if (!set_index(r, counter, FIND(game->counters, game->counter_count, name), "counter"))
        return false;
    if (game->counters[*counter].per_side == per_side)
        return true;
    return per_side ? resolver_fail(r, "the %s field holds two numbers, but the sides share '%s'",
                                    key, name)
                    : resolver_fail(r, "the %s field holds one number, but each side has a '%s'",
                                    key, name);
}

static bool set_number(Resolver *r, int *number, int least, int most)
{
    char *end;
    long value = strtol(r->setting->value, &end, 10);
    if (*end || end == r->setting->value || value < least || value > most)
        return resolver_fail(r, "'%s' needs a number from %d to %d", r->setting->key, least, most);
    *number = (int)value;
    return true;
}

static bool set_switch(Resolver *r, bool *on)
{
    *on = same(r->setting->value, "true");
    return *on || same(r->setting->value, "false") ||
           resolver_fail(r, "'%s' needs true or false", r->setting->key);
}

static bool add_tag_value(Resolver *r, TagValues *tag)
{
    const char *key = r->setting->key;
    if (!*r->setting->value)
        return true;
    if (tag->count == TAG_VALUES_MAX)
        return resolver_fail(r, "'%s' may have at most %d values", key, TAG_VALUES_MAX);
    return snprintf(tag->values[tag->count++], NAME_SIZE, "%s", r->setting->value) < NAME_SIZE ||
           resolver_fail(r, "'%s' may have at most %d bytes", key, NAME_SIZE - 1);
}

/* Each key, the formats that take it, and how it is stored. */
// clang-format off
#define KEYS(X) \
    X(castling, IN_FEN, set_flag(r, &n->castling)) \
    X(en_passant, IN_FEN, set_flag(r, &n->en_passant)) \
    X(halfmove, IN_FEN, set_counter(r, &r->halfmove, false)) \
    X(promoted, IN_FEN, set_flag(r, &n->promoted)) \
    X(checks, IN_FEN, set_counter(r, &r->checks, true)) \
    X(check_limit, IN_FEN, set_number(r, &n->spelling.check_limit, 1, 1000)) \
    X(piece, IN_SAN | IN_UCI | IN_USI, set_slot(r, &r->piece, SORT_PIECE)) \
    X(from, IN_MOVES, set_slot(r, &r->from, SORT_SQUARE)) \
    X(to, IN_MOVES, set_slot(r, &r->to, SORT_SQUARE)) \
    X(capture, IN_SAN | IN_UCI | IN_USI, set_slot(r, &r->capture, SORT_PIECE)) \
    X(promotion, IN_SAN | IN_UCI | IN_USI, set_slot(r, &r->promotion, SORT_PIECE)) \
    X(unlettered, IN_SAN, set_piece(r, &n->unlettered)) \
    X(castler, IN_SAN, set_piece(r, &n->castler)) \
    X(castling_rook, IN_SAN, set_piece(r, &n->castling_rook)) \
    X(check, IN_SAN, set_index(r, &n->check, FIND(game->notes, game->note_count, value), "note")) \
    X(first_rank, IN_ALGEBRAIC, set_number(r, &n->spelling.first_rank, 0, 1)) \
    X(either_case, IN_UCI | IN_USI, set_switch(r, &n->spelling.either_case)) \
    X(run_together, IN_UCI, set_switch(r, &n->run_together)) \
    X(omitted, IN_MOVES, \
      set_index(r, &n->omitted, FIND(game->actions, game->action_count, value), "action")) \
    X(algebraic, IN_PDN, set_switch(r, &r->algebraic)) \
    X(game_type, IN_PDN, add_tag_value(r, &n->game_types)) \
    X(variant, IN_POSITIONS | IN_MOVES, add_tag_value(r, &n->variants))
// clang-format on

static bool report_unknown_key(Resolver *r, unsigned format)
{
#define KEY_ROW(name, formats, store) {#name, formats},
    static const struct {
        const char *name;
        unsigned formats;
    } keys[] = {KEYS(KEY_ROW)};
    char list[sizeof r->error->message];
    char *end = stpcpy(list, format & IN_POSITIONS ? ", a side, a piece"
                             : format & IN_MOVES   ? ""
                                                   : ", a piece");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].formats & format)
            end = stpcpy(stpcpy(end, i + 1 < COUNT_OF(keys) ? ", " : " or "), keys[i].name);
    return resolver_fail(r, "unknown key '%s'; notation %s takes %s", r->setting->key,
                         r->setting->format, list + strlen(", "));
}

static bool set_key(Resolver *r, unsigned format)
{
    const Game *game = r->game;
    Notation *n = r->notation;
    const char *key = r->setting->key, *value = r->setting->value;
#define KEY_CASE(name, formats, store)                                                             \
    if (format & (formats) && same(key, #name))                                                    \
        return store;
    KEYS(KEY_CASE)
    return report_unknown_key(r, format);
}

/* Does this setting spell a side or a piece? */
static bool is_symbol(const Game *game, const NotationSetting *setting)
{
    unsigned format = format_of(setting);
    return (format & IN_POSITIONS && FIND(game->sides, 2, setting->key) >= 0) ||
           (format & (IN_POSITIONS | IN_CSA | IN_WXF) &&
            FIND(game->pieces, game->piece_count, setting->key) > PIECE_NONE);
}

bool notation_key_affects_rules(const Game *game, const NotationSetting *setting)
{
    return is_symbol(game, setting) || same(setting->key, "algebraic");
}

bool notation_key_is_list(const Game *game, const NotationSetting *setting)
{
    return is_symbol(game, setting) || same(setting->key, "variant") ||
           same(setting->key, "game_type");
}

bool notation_same_key(const Game *game, const NotationSetting *a, const NotationSetting *b)
{
    return same(a->key, b->key) && is_symbol(game, a) == is_symbol(game, b) &&
           (format_of(a) & (IN_CSA | IN_WXF)) == (format_of(b) & (IN_CSA | IN_WXF));
}

static bool set_symbol(Resolver *r, unsigned format)
{
    const Game *game = r->game;
    int side = FIND(game->sides, 2, r->setting->key);
    int piece = FIND(game->pieces, game->piece_count, r->setting->key);
    if (format & IN_POSITIONS)
        return side >= 0 ? symbols_add_side(r, side) : symbols_add_piece(r, piece);
    return format == IN_CSA ? symbols_add_csa_code(r, piece) : symbols_add_wxf_names(r, piece);
}

/* Of several formats for positions, or for moves, the last is used, although SAN is still read
 * beside UCI. */
static void use_format(Notation *notation, unsigned format)
{
    if (format & (IN_FEN | IN_SFEN))
        notation->spelling.sfen = format == IN_SFEN;
    if (format & (IN_SAN | IN_UCI | IN_USI))
        notation->style = format == IN_SAN   ? MOVES_AS_SAN
                          : format == IN_UCI ? MOVES_AS_UCI
                                             : MOVES_AS_USI;
    notation->spelling.usi_squares = notation->style == MOVES_AS_USI;
    notation->san |= format == IN_SAN;
    notation->csa |= format == IN_CSA;
    notation->wxf |= format == IN_WXF;
}

static bool set(Resolver *r)
{
    const NotationSetting *setting = r->setting;
    unsigned format = format_of(setting);
    if (!format)
        return resolver_fail(r,
                             "unknown notation '%s'; the notations are fen, sfen, san, uci, usi, "
                             "pdn, csa, wxf and diagram",
                             setting->format);
    if ((format == IN_PDN) != r->notation->spelling.pdn)
        return resolver_fail(r, "notation %s cannot be used together with notation pdn",
                             setting->format);
    use_format(r->notation, format);
    if (!setting->key)
        return true;
    return is_symbol(r->game, setting) ? set_symbol(r, format) : set_key(r, format);
}

/* Square 1 is on the near right of the side lettered B. */
static void number_squares(Resolver *r)
{
    const Game *game = r->game;
    Spelling *s = &r->notation->spelling;
    Transform order = s->sides[1] == 'B' ? TRANSFORM_FLIP_RANKS : TRANSFORM_FLIP_FILES;
    s->numbered = !r->algebraic;
    for (int i = 0; i < game->files * game->ranks; i++) {
        int square = game_transform(game, order, SORT_SQUARE, i);
        if (bits_has(&game->squares, square)) {
            s->squares[s->square_count++] = (uint16_t)square;
            r->notation->numbers[square] = (uint16_t)s->square_count;
        }
    }
}

static void add_extra(Spelling *s, const Name name, SpellingKind kind, int word)
{
    SpellingExtra *extra = &s->extras[s->extra_count++];
    *extra = (SpellingExtra){.kind = kind, .word = word};
    snprintf(extra->name, sizeof extra->name, "%s", name);
}

/* SFEN has a field for no flag. */
static void map_flags(Resolver *r)
{
    const Notation *notation = r->notation;
    Spelling *s = &r->notation->spelling;
    s->castling = s->en_passant = s->promoted = -1;
    for (int i = 0; i < r->game->flag_count; i++) {
        int word = game_flag_word(r->game, i);
        if (i == notation->castling && !s->sfen)
            s->castling = word;
        else if (i == notation->en_passant && !s->sfen)
            s->en_passant = word;
        else if (i == notation->promoted)
            s->promoted = word;
        else
            add_extra(s, r->game->flags[i], SPELLING_FLAG, word);
    }
}

/* SFEN has a field only for the hands, and PDN for no counter. */
static void map_counters(Resolver *r)
{
    Spelling *s = &r->notation->spelling;
    s->halfmove = s->checks = -1;
    for (int i = 0; i < r->game->counter_count; i++) {
        const Counter *counter = &r->game->counters[i];
        if (counter->piece != PIECE_NONE && !s->pdn) {
            s->hands[counter->piece - 1] = (uint16_t)counter->word;
            s->has_hands = true;
        } else if (i == r->halfmove && !s->sfen) {
            s->halfmove = counter->word;
        } else if (i == r->checks && !s->sfen) {
            s->checks = counter->word;
        } else {
            add_extra(s, counter->name,
                      counter->per_side ? SPELLING_COUNTER_PAIR : SPELLING_COUNTER, counter->word);
        }
    }
}

static void map_words(Resolver *r)
{
    const Game *game = r->game;
    Spelling *s = &r->notation->spelling;
    s->files = game->files;
    s->ranks = game->ranks;
    s->set_words = game->set_words;
    s->state_words = game->state_words;
    s->side_word = game_side_word(game);
    s->kinds = game->piece_count - 1;
    s->castler = r->notation->castler - 1;
    s->castling_rook = r->notation->castling_rook - 1;
    memcpy(s->played_on, game->squares.word, sizeof s->played_on);
    map_flags(r);
    map_counters(r);
}

static int first_slot(const Signature *action, Sort sort, int skipped)
{
    for (int i = 0; i < action->slot_count; i++)
        if (action->slots[i].sort == sort && i != skipped)
            return i;
    return -1;
}

/* Where no slot has the name, an action's squares are taken as `to`, or as `from` and `to`. */
static Roles find_roles(const Resolver *r, const Signature *action)
{
    Roles roles = {
        find_slot(action, r->piece, SORT_PIECE),     find_slot(action, r->from, SORT_SQUARE),
        find_slot(action, r->to, SORT_SQUARE),       find_slot(action, r->capture, SORT_PIECE),
        find_slot(action, r->promotion, SORT_PIECE), first_slot(action, SORT_SQUARES, -1)};
    if (roles.to >= 0)
        return roles;
    if (roles.from < 0)
        roles.from = first_slot(action, SORT_SQUARE, -1);
    roles.to = first_slot(action, SORT_SQUARE, roles.from);
    if (roles.to < 0) {
        roles.to = roles.from;
        roles.from = -1;
    }
    return roles;
}

static bool assign_roles(Resolver *r)
{
    Notation *notation = r->notation;
    bool san = notation->style == MOVES_AS_SAN;
    for (int square = 0; square < r->game->files * r->game->ranks; square++)
        notation->origins[square] =
            (uint16_t)(square % r->game->files | square / r->game->files << KEY_RANK_SHIFT);
    for (int i = 0; i < r->game->action_count; i++) {
        Roles roles = notation->roles[i] = find_roles(r, &r->game->actions[i]);
        if (notation->san && roles.to >= 0 && roles.piece < 0)
            return resolver_fail(r,
                                 "notation san needs action '%s' to have a slot '%s' for its piece",
                                 r->game->actions[i].name, r->piece);
        bool drop = roles.to >= 0 && roles.from < 0;
        bool by_piece = san || (drop && pattern_has_coordinates(notation));
        notation->find_slots[i][0] = by_piece ? roles.piece : roles.from;
        notation->find_slots[i][1] = roles.to;
        notation->has_drops |= drop;
        notation->has_origins |= roles.from >= 0;
    }
    return true;
}

/* The word `pass` stands for the first action that has no target. */
static int first_pass(const Game *game)
{
    int action = 0;
    while (action < game->action_count && game->notation.roles[action].to >= 0)
        action++;
    return action;
}

/* Checks the settings that depend on one another. */
static bool check_settings(Resolver *r)
{
    const Notation *n = r->notation;
    if (n->castling_rook != PIECE_NONE && (!n->castler || n->castler == n->castling_rook))
        return resolver_fail(r, "'castling_rook' needs another piece as the 'castler'");
    if (r->checks >= 0 && !n->spelling.check_limit)
        return resolver_fail(r, "'checks' needs a 'check_limit', the number of checks that wins");
    if (n->run_together && n->has_origins)
        return resolver_fail(r, "'run_together' needs a game in which no move has two squares");
    if (n->omitted >= 0 && n->omitted != first_pass(r->game))
        return resolver_fail(r, "'omitted' needs the game's first action that has no square");
    if (n->csa && (n->style != MOVES_AS_USI || r->game->files > 9 || r->game->ranks > 9))
        return resolver_fail(r, "notation csa needs notation usi, and a board of at most 9 x 9");
    return true;
}

bool notation_resolve(Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error)
{
    Notation *notation = &game->notation;
    Resolver r = {game,           notation,   error,          .piece = "piece",
                  .from = "from", .to = "to", .halfmove = -1, .checks = -1};
    game_compute_layout(game);
    memset(notation, 0, sizeof *notation);
    notation->castling = notation->en_passant = notation->promoted = notation->omitted = -1;
    notation->spelling.first_rank = 1;
    notation->check = FIND(game->notes, game->note_count, "check");
    for (size_t i = 0; i < count; i++)
        notation->spelling.pdn |= same(settings[i].format, "pdn");
    notation->style = notation->spelling.pdn ? MOVES_AS_PDN : MOVES_AS_SQUARES;
    for (size_t i = 0; i < count; i++) {
        r.setting = &settings[i];
        error->setting = (int)i;
        if (!set(&r))
            return false;
    }
    error->setting = -1;
    map_words(&r);
    if (notation->spelling.pdn)
        number_squares(&r);
    return symbols_finish(&r) && assign_roles(&r) && check_settings(&r);
}
