/* The syntax of moves: SAN with its long and UCI forms, PDN, and plain squares. */
#include "runtime/notation/pattern.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"

#include <ctype.h>
#include <string.h>

#include "runtime/notation/notation.h"
#include "runtime/notation/spelling_text.inc"

/* Unlike strchr, this unrolls to a few comparisons. */
static inline bool is_mark(char c, const char *marks)
{
    while (*marks && *marks != c)
        marks++;
    return *marks;
}

static inline bool take_one_of(const char **at, const char *marks)
{
    bool taken = is_mark(**at, marks);
    *at += taken;
    return taken;
}

/* A piece's letter or figurine, which is stepped past; or PIECE_NONE. */
static int take_piece(const Game *game, const char **at, bool any_case)
{
    const unsigned char *bytes = (const unsigned char *)*at;
    bool figurine = bytes[0] == 0xe2 && bytes[1] == 0x99 && bytes[2] >= 0x94 && bytes[2] <= 0x9f;
    int letter = figurine ? "KQRBNP"[(bytes[2] - 0x94) % 6] : any_case ? toupper(*bytes) : *bytes;
    for (int piece = 1; letter && piece < game->piece_count; piece++)
        if (game->notation.letters[piece][0] == letter) {
            *at += figurine ? 3 : 1;
            return piece;
        }
    return PIECE_NONE;
}

static bool parse_castling(const Game *game, const char *at, ParsedMove *parsed)
{
    int letters = 0;
    while (take_one_of(&at, "O0o")) {
        letters++;
        at += at[0] == '-' && at[1];
    }
    if (*at || letters < 2 || letters > 3 || game->notation.castler == PIECE_NONE)
        return false;
    parsed->pattern.first = letters == 2 ? PATTERN_SHORT_CASTLING : PATTERN_LONG_CASTLING;
    return true;
}

/* The disambiguation before the target: a file, a rank, both or neither. */
static void take_origin(const Game *game, const char **at, Pattern *pattern)
{
    int file = **at - 'a';
    if (file >= 0 && file < game->files) {
        ++*at;
        pattern->mask |= KEY_FILE;
        pattern->key |= (uint16_t)file;
    }
    int rank = spelling_ordinal(at, game->ranks);
    if (rank) {
        pattern->mask |= KEY_RANK;
        pattern->key |= (uint16_t)((rank - 1) << KEY_RANK_SHIFT);
    }
}

/* Reads through the target square. A pawn move with no origin stays on the target's file. */
static int take_target(const Game *game, const char **at, bool lettered, Pattern *pattern)
{
    const char *start = *at;
    Pattern bare = *pattern;
    if (take_one_of(at, "@")) {
        pattern->mask |= KEY_ORIGIN;
        pattern->key |= KEY_ORIGIN;
    } else {
        take_origin(game, at, pattern);
        take_one_of(at, "x:-");
    }
    int to = notation_take_square(game, at);
    if (to >= 0)
        return to;
    *at = start;
    *pattern = bare;
    to = notation_take_square(game, at);
    if (to >= 0 && !lettered) {
        pattern->mask |= KEY_FILE;
        pattern->key |= (uint16_t)(to % game->files);
    }
    return to;
}

static bool parse_san(const Game *game, const char *at, ParsedMove *parsed)
{
    Pattern *pattern = &parsed->pattern;
    int piece = take_piece(game, &at, false);
    bool drop = *at == '@';
    pattern->mask = KEY_ALL & ~KEY_ORIGIN;
    int to = take_target(game, &at, piece != PIECE_NONE, pattern);
    if (to < 0)
        return false;
    if (piece == PIECE_NONE)
        piece = pattern->mask == KEY_ALL && !drop ? PATTERN_MOVER : game->notation.unlettered;
    pattern->first = (uint16_t)piece;
    pattern->second = (uint16_t)to;
    bool has_equals = take_one_of(&at, "=");
    int promotion = take_piece(game, &at, true);
    pattern->key |= (uint16_t)(promotion << KEY_PROMOTION_SHIFT);
    return !*at && piece != PIECE_NONE && (!has_equals || promotion != PIECE_NONE);
}

/* A target alone, or an origin and then each square that is landed on. */
static bool parse_squares(const Game *game, const char *at, ParsedMove *parsed)
{
    int from = -1, to = notation_take_square(game, &at);
    const char *route = at;
    for (int legs = 0; *at && to >= 0; legs++) {
        take_one_of(&at, "-x:X");
        take_one_of(&at, " ");
        from = legs ? from : to;
        parsed->route = legs ? route : NULL;
        to = notation_take_square(game, &at);
    }
    if (to < 0)
        return false;
    parsed->pattern = (Pattern){(uint16_t)(from < 0 ? to : from), (uint16_t)to, KEY_ALL,
                                from < 0 ? KEY_ORIGIN : game->notation.origins[from]};
    return true;
}

/* `pass` and the null moves stand for the first action that has no target. */
static bool parse_action(const Game *game, const char *text, ParsedMove *parsed)
{
    bool pass = strcmp(text, "pass") == 0 || move_is_null(text);
    for (int i = game->action_count - 1; i >= 0; i--) {
        bool named = strcmp(text, game->actions[i].name) == 0;
        if (game->notation.roles[i].to >= 0 || !(named || pass))
            continue;
        parsed->action = i;
        pass = pass && !named;
    }
    parsed->pattern = (Pattern){.mask = KEY_ALL, .key = KEY_NO_TARGET};
    return parsed->action >= 0;
}

static void strip_suffixes(char *text)
{
    size_t length = strlen(text);
    for (size_t before = length + 1; length < before;) {
        before = length;
        if (length > 0 && is_mark(text[length - 1], "+#!?*"))
            length--;
        else if (length > 4 && memcmp(&text[length - 4], "e.p.", 4) == 0)
            length -= 4;
        else if (length > 3 && isdigit((unsigned char)text[length - 3]) &&
                 memcmp(&text[length - 2], "ep", 2) == 0)
            length -= 2;
    }
    text[length] = '\0';
}

bool pattern_parse(const Game *game, char *text, ParsedMove *parsed)
{
    *parsed = (ParsedMove){.action = -1};
    strip_suffixes(text);
    char *slash = strchr(text, '/');
    if (slash) {
        *slash = '\0';
        parsed->qualifiers = slash + 1;
    }
    ParsedMove blank = *parsed;
    if (game->notation.style == MOVES_AS_SAN
            ? parse_castling(game, text, parsed) || parse_san(game, text, parsed)
            : parse_squares(game, text, parsed))
        return true;
    *parsed = blank;
    return parse_action(game, text, parsed);
}

bool pattern_suffices(const ParsedMove *parsed)
{
    return parsed->action < 0 && !parsed->route && !parsed->qualifiers;
}

static Pattern complete_castling(const Game *game, const Word *state, Pattern pattern)
{
    int castler = game->notation.castler;
    Bits castlers = state_squares(game, state, state_side(game, state), castler);
    int from = bits_next(&castlers, 0), files = pattern.first == PATTERN_SHORT_CASTLING ? 2 : -2;
    int to = from < 0 ? -1 : game_offset(game, from, files, 0);
    if (to < 0)
        return pattern;
    return (Pattern){(uint16_t)castler, (uint16_t)to, KEY_ALL, game->notation.origins[from]};
}

Pattern pattern_complete(const Game *game, const Word *state, Pattern pattern)
{
    if (pattern.first == PATTERN_SHORT_CASTLING || pattern.first == PATTERN_LONG_CASTLING)
        return complete_castling(game, state, pattern);
    if (pattern.first == PATTERN_MOVER) {
        int rank = (pattern.key & KEY_RANK) >> KEY_RANK_SHIFT, file = pattern.key & KEY_FILE;
        int piece = state_piece(game, state, rank * game->files + file);
        pattern.first = (uint16_t)(piece == PIECE_NONE ? PATTERN_NONE : piece);
    }
    return pattern;
}

typedef struct {
    const Rules *rules;
    const Word *state;
    const Pattern *patterns;
    int count; /* the moves to play; afterwards, those that were played */
    Word *next;
} PatternPlay;

static void play_patterns(void *context)
{
    PatternPlay *play = context;
    play->count = play->rules->play(play->state, play->patterns, play->count, play->next);
}

/* If a limit is exceeded it plays no move. The caller then tries the text, and reports the
 * limit. */
int pattern_play(const Rules *rules, const Word *state, const Pattern *patterns, int count,
                 Word *next)
{
    Pattern completed;
    PatternPlay play = {rules, state, patterns, count, next};
    if (!pattern_is_complete(*patterns)) {
        completed = pattern_complete(rules->game, state, *patterns);
        play.patterns = &completed;
        play.count = 1;
    }
    return rules_protect(rules, play_patterns, &play) ? 0 : play.count;
}

typedef struct {
    const Rules *rules;
    const Word *state;
    Pattern pattern;
    Move *move;
    int count; /* of the moves that fit */
} PatternSearch;

static void find_pattern(void *context)
{
    PatternSearch *search = context;
    search->count = search->rules->find(search->state, &search->pattern, search->move, 1);
}

bool pattern_find(const Rules *rules, const Word *state, Pattern pattern, Move *move)
{
    if (!pattern_is_complete(pattern))
        pattern = pattern_complete(rules->game, state, pattern);
    PatternSearch search = {rules, state, pattern, move, 0};
    return pattern_is_complete(pattern) && !rules_protect(rules, find_pattern, &search) &&
           search.count == 1;
}
