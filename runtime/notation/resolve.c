/* From a game's `notation` rules to its Notation. Each setting is checked and stored as it comes;
 * what is left unset then gets its default. */
#include "runtime/notation/notation.h"
#include "runtime/notation/pattern.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert((int)SPELLING_SQUARES == SQUARE_MAX && (int)SPELLING_SET_WORDS == BITS_WORDS &&
                   (int)SPELLING_EXTRAS == FLAG_MAX + COUNTER_MAX &&
                   (int)SPELLING_NAME_SIZE == NAME_SIZE,
               "a Spelling is large enough for any game");

typedef struct {
    Game *game;
    Notation *notation;
    NotationError *error;
    const NotationSetting *setting;                      /* the current one */
    const char *piece, *from, *to, *capture, *promotion; /* the names of slots */
    int halfmove;
} Resolver;

__attribute__((format(printf, 2, 3))) static bool fail(Resolver *r, const char *format, ...)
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

static bool set_index(Resolver *r, int *index, int found, const char *what)
{
    *index = found;
    return found >= 0 || fail(r, "this game has no %s '%s'", what, r->setting->value);
}

static bool set_slot(Resolver *r, const char **role, Sort sort)
{
    *role = r->setting->value;
    for (int i = 0; i < r->game->action_count; i++)
        if (find_slot(&r->game->actions[i], *role, sort) >= 0)
            return true;
    return fail(r, "no action has a slot '%s' that holds a %s", *role,
                sort == SORT_PIECE ? "piece" : "square");
}

static bool set_name(Resolver *r, Name name)
{
    return snprintf(name, NAME_SIZE, "%s", r->setting->value) < NAME_SIZE ||
           fail(r, "'%s' may have at most %d bytes", r->setting->key, NAME_SIZE - 1);
}

/* Copies `count` characters, each of which must have no other meaning in a position. */
static bool set_letters(Resolver *r, char *letters, size_t count, const char *what)
{
    const char *value = r->setting->value;
    bool fit = strlen(value) == count;
    for (size_t i = 0; fit && i < count; i++)
        fit = isalpha((unsigned char)value[i]) || strchr("*+@$&^~<>", value[i]);
    if (!fit)
        return fail(r, "'%s' needs %s", r->setting->key, what);
    memcpy(letters, value, count);
    return true;
}

static bool set_side_or_piece(Resolver *r, const char *other_keys)
{
    const Game *game = r->game;
    const char *key = r->setting->key;
    int side = FIND(game->sides, 2, key), piece = FIND(game->pieces, game->piece_count, key);
    if (side >= 0)
        return set_letters(r, &r->notation->spelling.sides[side], 1, "one letter");
    if (piece <= PIECE_NONE)
        return fail(r, "unknown key '%s'; notation %s takes a side, a piece, %s", key,
                    r->setting->format, other_keys);
    char *letters = r->notation->letters[piece];
    if (!r->notation->spelling.numbered)
        return set_letters(r, letters, 2, "a letter for each side, such as \"Nn\"");
    return set_letters(r, &letters[0], 1, "one letter") && set_letters(r, &letters[1], 1, "");
}

static bool set_fen(Resolver *r, const char *key, const char *value)
{
    const Game *game = r->game;
    int flag = FIND(game->flags, game->flag_count, value);
    if (same(key, "castling"))
        return set_index(r, &r->notation->castling, flag, "flag");
    if (same(key, "en_passant"))
        return set_index(r, &r->notation->en_passant, flag, "flag");
    if (!same(key, "halfmove"))
        return set_side_or_piece(r, "castling, en_passant, halfmove or variant");
    return set_index(r, &r->halfmove, FIND(game->counters, game->counter_count, value),
                     "counter") &&
           (!game->counters[r->halfmove].per_side ||
            fail(r, "the halfmove field holds one number, but each side has a '%s'", value));
}

static bool set_san(Resolver *r, const char *key, const char *value)
{
    const Game *game = r->game;
    if (same(key, "piece"))
        return set_slot(r, &r->piece, SORT_PIECE);
    if (same(key, "capture"))
        return set_slot(r, &r->capture, SORT_PIECE);
    if (same(key, "promotion"))
        return set_slot(r, &r->promotion, SORT_PIECE);
    int piece = FIND(game->pieces, game->piece_count, value);
    if (same(key, "unlettered"))
        return set_index(r, &r->notation->unlettered, piece, "piece");
    if (same(key, "castler"))
        return set_index(r, &r->notation->castler, piece, "piece");
    if (same(key, "check"))
        return set_index(r, &r->notation->check, FIND(game->notes, game->note_count, value),
                         "note");
    return fail(r,
                "unknown key '%s'; notation san takes piece, from, to, capture, promotion, "
                "unlettered, castler, check or variant",
                key);
}

static bool set(Resolver *r)
{
    const char *format = r->setting->format, *key = r->setting->key, *value = r->setting->value;
    bool pdn = same(format, "pdn");
    if (!pdn && !same(format, "fen") && !same(format, "san"))
        return fail(r, "unknown notation '%s'; the notations are fen, san and pdn", format);
    if (pdn != r->notation->spelling.numbered)
        return fail(r, "notation %s cannot be used together with notation pdn", format);
    if (same(format, "san"))
        r->notation->style = MOVES_AS_SAN;
    if (!key)
        return true;
    if (same(key, "variant"))
        return set_name(r, r->notation->variant);
    if (same(format, "fen"))
        return set_fen(r, key, value);
    if (same(key, "from") || same(key, "to"))
        return set_slot(r, same(key, "to") ? &r->to : &r->from, SORT_SQUARE);
    if (!pdn)
        return set_san(r, key, value);
    return same(key, "game_type") ? set_name(r, r->notation->game_type)
                                  : set_side_or_piece(r, "from, to, game_type or variant");
}

static bool letter_is_free(const Resolver *r, int letter)
{
    for (int piece = 1; piece < r->game->piece_count; piece++)
        for (int side = 0; side < 2; side++)
            if (tolower(r->notation->letters[piece][side]) == tolower(letter))
                return false;
    return true;
}

/* The first letter of a piece's name, or else of the alphabet, that no other piece has. */
static int free_letter(const Resolver *r, int piece)
{
    char choices[2 * NAME_SIZE];
    snprintf(choices, sizeof choices, "%sabcdefghijklmnopqrstuvwxyz", r->game->pieces[piece]);
    const char *letter = choices;
    while (letter[1] && !(isalpha((unsigned char)*letter) && letter_is_free(r, *letter)))
        letter++;
    return *letter;
}

static void default_piece_letters(Resolver *r)
{
    bool numbered = r->notation->spelling.numbered, bare_is_free = numbered;
    for (int piece = 1; piece < r->game->piece_count; piece++) {
        char *letters = r->notation->letters[piece];
        if (letters[0])
            continue;
        if (bare_is_free) {
            bare_is_free = false;
        } else if (r->game->piece_count == 2) {
            letters[0] = 'x';
            letters[1] = 'o';
        } else {
            int letter = free_letter(r, piece);
            letters[0] = (char)toupper(letter);
            letters[1] = (char)(numbered ? toupper(letter) : tolower(letter));
        }
    }
}

static void default_side_letters(Resolver *r)
{
    const Game *game = r->game;
    Spelling *s = &r->notation->spelling;
    char initials[] = {(char)tolower(game->sides[0][0]), (char)tolower(game->sides[1][0])};
    const char *letters = initials;
    if (s->numbered)
        letters = s->sides[0] == 'W' || s->sides[1] == 'B' || initials[0] == 'w' ? "WB" : "BW";
    else if (r->notation->letters[1][0] == 'x' && game->piece_count == 2)
        letters = "xo";
    else if (initials[0] == initials[1])
        letters = "wb";
    for (int side = 0; side < 2; side++)
        if (!s->sides[side])
            s->sides[side] = letters[side];
}

static bool index_letters(Resolver *r)
{
    Spelling *s = &r->notation->spelling;
    for (int piece = 1; piece < r->game->piece_count; piece++)
        for (int side = 0; side < (s->numbered ? 1 : 2); side++) {
            unsigned char letter = (unsigned char)r->notation->letters[piece][side];
            if (s->letters[letter])
                return fail(r, "the letter '%c' stands for two pieces", letter);
            s->letters[letter] = (uint8_t)(2 * piece - 1 + side);
        }
    return s->sides[0] != s->sides[1] || fail(r, "both sides have the letter '%c'", s->sides[0]);
}

/* Square 1 is on the near right of the side lettered B. */
static void number_squares(Resolver *r)
{
    const Game *game = r->game;
    Spelling *s = &r->notation->spelling;
    Transform order = s->sides[1] == 'B' ? TRANSFORM_FLIP_RANKS : TRANSFORM_FLIP_FILES;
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
    memcpy(s->played_on, game->squares.word, sizeof s->played_on);
    s->castling = r->notation->castling < 0 ? -1 : game_flag_word(game, r->notation->castling);
    s->en_passant =
        r->notation->en_passant < 0 ? -1 : game_flag_word(game, r->notation->en_passant);
    s->halfmove = r->halfmove < 0 ? -1 : game->counters[r->halfmove].word;
    for (int i = 0; i < game->flag_count; i++)
        if (i != r->notation->castling && i != r->notation->en_passant)
            add_extra(s, game->flags[i], SPELLING_FLAG, game_flag_word(game, i));
    for (int i = 0; i < game->counter_count; i++)
        if (i != r->halfmove)
            add_extra(s, game->counters[i].name,
                      game->counters[i].per_side ? SPELLING_COUNTER_PAIR : SPELLING_COUNTER,
                      game->counters[i].word);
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
        if (san && roles.to >= 0 && roles.piece < 0)
            return fail(r, "notation san needs action '%s' to have a slot '%s' for its piece",
                        r->game->actions[i].name, r->piece);
        notation->find_slots[i][0] = san ? roles.piece : roles.from;
        notation->find_slots[i][1] = roles.to;
    }
    return true;
}

bool notation_resolve(Game *game, const NotationSetting *settings, size_t count,
                      NotationError *error)
{
    Notation *notation = &game->notation;
    Resolver r = {game,           notation,   error,         .piece = "piece",
                  .from = "from", .to = "to", .halfmove = -1};
    game_compute_layout(game);
    memset(notation, 0, sizeof *notation);
    notation->castling = notation->en_passant = -1;
    notation->check = FIND(game->notes, game->note_count, "check");
    for (size_t i = 0; i < count; i++)
        notation->spelling.numbered |= same(settings[i].format, "pdn");
    notation->style = notation->spelling.numbered ? MOVES_AS_PDN : MOVES_AS_SQUARES;
    for (size_t i = 0; i < count; i++) {
        r.setting = &settings[i];
        error->setting = (int)i;
        if (!set(&r))
            return false;
    }
    error->setting = -1;
    default_piece_letters(&r);
    default_side_letters(&r);
    map_words(&r);
    if (notation->spelling.numbered)
        number_squares(&r);
    return index_letters(&r) && assign_roles(&r);
}
