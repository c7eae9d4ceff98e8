/* The text of pieces and sides. A piece's symbol has one or two characters. */
#include "runtime/notation/resolver.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Has it `count` characters, none of which has another meaning in a position? */
static bool has_symbol_characters(const char *text, size_t count)
{
    bool fit = strlen(text) == count;
    for (size_t i = 0; fit && i < count; i++)
        fit = isalpha((unsigned char)text[i]) || strchr("*+@$&^~<>", text[i]);
    return fit;
}

bool symbols_add_side(Resolver *r, int side)
{
    Spelling *s = &r->notation->spelling;
    if (!has_symbol_characters(r->setting->value, 1))
        return resolver_fail(r, "'%s' needs one letter", r->setting->key);
    if (s->other_sides[side])
        return resolver_fail(r, "a side may have at most two letters");
    (s->sides[side] ? s->other_sides : s->sides)[side] = r->setting->value[0];
    return true;
}

/* The entry of the Spelling for a symbol, which is 0 if it is new; or NULL if there is no room. */
static uint8_t *entry_of(Spelling *s, const char *symbol)
{
    if (strlen(symbol) < 2)
        return &s->letters[(unsigned char)*symbol];
    int i = 0;
    while (i < s->pair_count && memcmp(s->pairs[i].text, symbol, 2) != 0)
        i++;
    if (i == SPELLING_PAIRS)
        return NULL;
    s->pair_count += i == s->pair_count;
    memcpy(s->pairs[i].text, symbol, 2);
    return &s->pairs[i].piece;
}

/* In PDN the sides share their symbols, and only the first side's are indexed. */
static bool add_symbol(Resolver *r, int piece, int side, const char *text, size_t length)
{
    Spelling *s = &r->notation->spelling;
    PieceSymbol symbol = "";
    memcpy(symbol, text, length);
    if (!r->notation->symbols[piece][side][0])
        memcpy(r->notation->symbols[piece][side], symbol, sizeof symbol);
    uint8_t *entry = entry_of(s, symbol), code = (uint8_t)(2 * piece - 1 + (side && !s->pdn));
    if (!entry)
        return resolver_fail(r, "at most %d symbols may have two characters", SPELLING_PAIRS);
    if (*entry && *entry != code)
        return resolver_fail(r, "the %s '%s' stands for two pieces",
                             length > 1 ? "symbol" : "letter", symbol);
    *entry = code;
    return true;
}

/* `text` has the first side's symbol and then the second's, each of `length` characters. */
static bool add_symbols(Resolver *r, int piece, const char *text, size_t length)
{
    const char *second = r->notation->spelling.pdn ? text : text + length;
    return add_symbol(r, piece, 0, text, length) && add_symbol(r, piece, 1, second, length);
}

bool symbols_add_piece(Resolver *r, int piece)
{
    const char *key = r->setting->key, *value = r->setting->value;
    if (r->notation->spelling.pdn)
        return has_symbol_characters(value, 1) ? add_symbols(r, piece, value, 1)
                                               : resolver_fail(r, "'%s' needs one letter", key);
    if (!has_symbol_characters(value, 2) && !has_symbol_characters(value, 4))
        return resolver_fail(r, "'%s' needs a symbol for each side, such as \"Nn\" or \"+P+p\"",
                             key);
    return add_symbols(r, piece, value, strlen(value) / 2);
}

bool symbols_add_csa_code(Resolver *r, int piece)
{
    const char *code = r->setting->value;
    if (strlen(code) != 2 || !isupper((unsigned char)code[0]) || !isupper((unsigned char)code[1]))
        return resolver_fail(r, "'%s' needs two capital letters, such as \"FU\"", r->setting->key);
    uint8_t *entry = &r->notation->csa_pieces[code[0] - 'A'][code[1] - 'A'];
    if (*entry && *entry != piece)
        return resolver_fail(r, "the code '%s' stands for two pieces", code);
    *entry = (uint8_t)piece;
    return true;
}

bool symbols_add_wxf_names(Resolver *r, int piece)
{
    char *names = r->notation->wxf_names[piece];
    size_t used = strlen(names), room = NAME_SIZE - used;
    return (size_t)snprintf(names + used, room, "%s", r->setting->value) < room ||
           resolver_fail(r, "'%s' may have at most %d bytes", r->setting->key, NAME_SIZE - 1);
}

static bool letter_is_free(const Spelling *s, int letter)
{
    return isalpha(letter) && !s->letters[tolower(letter)] && !s->letters[toupper(letter)];
}

/* The first letter of a piece's name, or else of the alphabet, that no other piece has. */
static int free_letter(const Resolver *r, int piece)
{
    char choices[2 * NAME_SIZE];
    snprintf(choices, sizeof choices, "%sabcdefghijklmnopqrstuvwxyz", r->game->pieces[piece]);
    const char *letter = choices;
    while (letter[1] && !letter_is_free(&r->notation->spelling, (unsigned char)*letter))
        letter++;
    return *letter;
}

/* In PDN the first piece with no letter is written as a bare number. */
static bool add_default_symbols(Resolver *r, int piece)
{
    const Spelling *s = &r->notation->spelling;
    if (s->pdn && !s->letters[0])
        return add_symbols(r, piece, "", 0);
    if (r->game->piece_count == 2)
        return add_symbols(r, piece, "xo", 1);
    int letter = free_letter(r, piece);
    return add_symbols(r, piece, (char[]){(char)toupper(letter), (char)tolower(letter)}, 1);
}

static void add_default_sides(Resolver *r)
{
    const Game *game = r->game;
    Spelling *s = &r->notation->spelling;
    char initials[] = {(char)tolower(game->sides[0][0]), (char)tolower(game->sides[1][0])};
    const char *letters = initials;
    if (s->pdn)
        letters = s->sides[0] == 'W' || s->sides[1] == 'B' || initials[0] == 'w' ? "WB" : "BW";
    else if (s->sfen)
        letters = "bw";
    else if (r->notation->symbols[1][0][0] == 'x' && game->piece_count == 2)
        letters = "xo";
    else if (initials[0] == initials[1])
        letters = "wb";
    for (int side = 0; side < 2; side++)
        if (!s->sides[side])
            s->sides[side] = letters[side];
}

static bool check_sides(Resolver *r)
{
    const Spelling *s = &r->notation->spelling;
    const char first[] = {s->sides[0], s->other_sides[0]};
    for (int i = 0; i < 2; i++)
        if (first[i] && (first[i] == s->sides[1] || first[i] == s->other_sides[1]))
            return resolver_fail(r, "both sides have the letter '%c'", first[i]);
    return true;
}

static bool starts_symbol(const Spelling *s, char c)
{
    bool starts = s->letters[(unsigned char)c];
    for (int i = 0; i < s->pair_count; i++)
        starts |= s->pairs[i].text[0] == c;
    return starts;
}

static bool check_pieces(Resolver *r)
{
    const Spelling *s = &r->notation->spelling;
    for (const SpellingPair *pair = s->pairs; pair < s->pairs + s->pair_count; pair++)
        if (s->letters[(unsigned char)pair->text[0]] && starts_symbol(s, pair->text[1]))
            return resolver_fail(r, "the symbol '%.2s' could also be two pieces side by side",
                                 pair->text);
    return r->notation->promoted < 0 || !starts_symbol(s, '~') ||
           resolver_fail(r, "'~' stands for a piece, and so cannot mark a promoted one");
}

bool symbols_finish(Resolver *r)
{
    for (int piece = 1; piece < r->game->piece_count; piece++)
        if (!r->notation->symbols[piece][0][0] && !add_default_symbols(r, piece))
            return false;
    add_default_sides(r);
    return check_sides(r) && check_pieces(r);
}
