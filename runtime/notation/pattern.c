/* The syntax of moves: SAN with its long and UCI forms, UCI, USI, PDN, and plain squares. */
#include "runtime/notation/pattern.h"

#include "runtime/notation/move.h"
#include "runtime/state.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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

/* The first side's symbol for a piece, or a figurine, which is stepped past; or PIECE_NONE. With
 * `any_case`, also the second side's. */
static int take_piece(const Game *game, const char **at, bool any_case)
{
    const unsigned char *bytes = (const unsigned char *)*at;
    bool figurine = bytes[0] == 0xe2 && bytes[1] == 0x99 && bytes[2] >= 0x94 && bytes[2] <= 0x9f;
    PieceSymbol symbol = {(char)(any_case ? toupper(*bytes) : *bytes)};
    if (figurine)
        symbol[0] = "KQRBNP"[(bytes[2] - 0x94) % 6];
    else if (*bytes)
        symbol[1] = (char)bytes[1];
    const char *end = symbol;
    int code = spelling_piece(&game->notation.spelling, &end);
    if (code < 0 || code & 1)
        return any_case ? notation_take_piece(game, at) : PIECE_NONE;
    *at += figurine ? 3 : end - symbol;
    return code / 2 + 1;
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
    int rank = spelling_rank_number(&game->notation.spelling, at);
    if (rank >= 0) {
        pattern->mask |= KEY_RANK;
        pattern->key |= (uint16_t)(rank << KEY_RANK_SHIFT);
    }
}

/* Reads through the target square. A pawn move with no origin stays on the target's file. A
 * drop needs its `@`, unless the game has only drops. */
static int take_target(const Game *game, const char **at, bool lettered, Pattern *pattern)
{
    const char *start = *at;
    Pattern bare = *pattern;
    if (take_one_of(at, "@") || (lettered && !game->notation.has_origins)) {
        pattern->mask |= KEY_ORIGIN;
        pattern->key |= KEY_NO_ORIGIN;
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
                                from < 0 ? KEY_NO_ORIGIN : game->notation.origins[from]};
    return true;
}

/* `N@f3` or `P*5e`; or the square alone, for an action that names no piece. */
static bool parse_drop(const Game *game, const char *at, ParsedMove *parsed)
{
    const char *marked = at;
    int piece = take_piece(game, &marked, true);
    if (piece != PIECE_NONE && take_one_of(&marked, "@*"))
        at = marked;
    else
        piece = PIECE_NONE;
    int to = notation_take_square(game, &at);
    parsed->pattern = pattern_of_drop(piece, to);
    return to >= 0 && !*at && game->notation.has_drops;
}

/* `h2e2` or `e7e8q` in UCI, and `7g7f` or `8h2b+` in USI. */
static bool parse_coordinates(const Game *game, const char *at, ParsedMove *parsed)
{
    int from = notation_take_square(game, &at);
    take_one_of(&at, "-x:");
    int to = notation_take_square(game, &at);
    if (from < 0 || to < 0)
        return false;
    take_one_of(&at, "=");
    int promotion =
        game->notation.style == MOVES_AS_USI ? take_one_of(&at, "+") : take_piece(game, &at, true);
    parsed->pattern = pattern_of_move(&game->notation, from, to, promotion);
    return !*at;
}

size_t pattern_pass_length(const Game *game, const char *text)
{
    bool loose = game->notation.spelling.either_case;
    if ((loose ? strncasecmp : strncmp)(text, "pass", strlen("pass")) == 0)
        return strlen("pass");
    bool abbreviated =
        loose && (strncasecmp(text, "pa", 2) == 0 || strncasecmp(text, "ps", 2) == 0);
    return abbreviated || strncmp(text, "--", 2) == 0 ? 2 : 0;
}

/* `pass` and the null moves stand for the first action that has no target. */
static bool parse_action(const Game *game, const char *text, ParsedMove *parsed)
{
    bool pass = (*text && !text[pattern_pass_length(game, text)]) || move_is_null(text);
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

static void strip_suffixes(char *text, const char *marks)
{
    size_t length = strlen(text);
    for (size_t before = length + 1; length < before;) {
        before = length;
        if (length > 0 && is_mark(text[length - 1], marks))
            length--;
        else if (length > 4 && memcmp(&text[length - 4], "e.p.", 4) == 0)
            length -= 4;
        else if (length > 3 && isdigit((unsigned char)text[length - 3]) &&
                 memcmp(&text[length - 2], "ep", 2) == 0)
            length -= 2;
    }
    text[length] = '\0';
}

static bool parse_in_style(const Game *game, const char *text, ParsedMove *parsed)
{
    if (game->notation.style == MOVES_AS_SAN)
        return parse_castling(game, text, parsed) || parse_san(game, text, parsed);
    if (pattern_has_coordinates(&game->notation))
        return parse_coordinates(game, text, parsed) || parse_drop(game, text, parsed);
    return parse_squares(game, text, parsed);
}

bool pattern_parse(const Game *game, char *text, ParsedMove *parsed)
{
    *parsed = (ParsedMove){.action = -1};
    strip_suffixes(text, game->notation.style == MOVES_AS_USI ? "#!?*" : "+#!?*");
    char *slash = strchr(text, '/');
    if (slash) {
        *slash = '\0';
        parsed->qualifiers = slash + 1;
    }
    ParsedMove blank = *parsed;
    if (parse_in_style(game, text, parsed))
        return true;
    *parsed = blank;
    parsed->by_piece = true;
    if (game->notation.san && game->notation.style == MOVES_AS_UCI &&
        (parse_castling(game, text, parsed) || parse_san(game, text, parsed)))
        return true;
    *parsed = blank;
    if (game->notation.wxf && wxf_parse(game, text, &parsed->wxf))
        return true;
    *parsed = blank;
    return parse_action(game, text, parsed);
}

bool pattern_suffices(const ParsedMove *parsed)
{
    return parsed->action < 0 && !parsed->route && !parsed->qualifiers && !parsed->wxf.direction &&
           !parsed->by_piece;
}

/* Castling goes two files, or else onto the nearest rook that has the right to castle. */
static int castling_target(const Game *game, const Word *state, int from, int step)
{
    const Notation *notation = &game->notation;
    if (notation->castling_rook == PIECE_NONE)
        return game_offset(game, from, 2 * step, 0);
    Bits rooks = state_squares(game, state, state_side(game, state), notation->castling_rook);
    Bits rights = notation->castling < 0 ? rooks : state_flag(game, state, notation->castling);
    int to = from;
    while ((to = game_offset(game, to, step, 0)) >= 0)
        if (bits_has(&rooks, to) && bits_has(&rights, to))
            break;
    return to;
}

static Pattern complete_castling(const Game *game, const Word *state, Pattern pattern)
{
    int castler = game->notation.castler;
    Bits castlers = state_squares(game, state, state_side(game, state), castler);
    int from = bits_next(&castlers, 0), step = pattern.first == PATTERN_SHORT_CASTLING ? 1 : -1;
    int to = from < 0 ? -1 : castling_target(game, state, from, step);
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
