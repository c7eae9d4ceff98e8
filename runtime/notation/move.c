/* Text identifies a move if all the legal moves that match it lead to the same state. The writer
 * adds disambiguation until the parser identifies the move, so the two cannot disagree. If the
 * format cannot disambiguate further, the move's other slots follow, each after a slash:
 * `d1-d7/g7`. */
#include "runtime/notation/move.h"

#include "runtime/notation/notation.h"
#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

#include <stdio.h>
#include <string.h>

static void append(MoveText text, const char *more)
{
    size_t length = strlen(text);
    snprintf(text + length, sizeof(MoveText) - length, "%s", more);
}

static void append_letter(MoveText text, char letter)
{
    append(text, (char[]){letter, '\0'});
}

static void append_square(MoveText text, const char *before, const Game *game, int square)
{
    Name name;
    notation_square_name(game, square, name);
    append(text, before);
    append(text, name);
}

static void append_slot(MoveText text, const Game *game, const Move *move, int slot)
{
    Sort sort = game->actions[move->action].slots[slot].sort;
    Bits set = route_set(game, move);
    if (sort == SORT_SQUARES) {
        BITS_EACH (square, &set)
            append_square(text, "/", game, square);
    } else {
        Name buffer;
        append(text, "/");
        append(text, notation_value_name(game, sort, move->slot[slot], buffer));
    }
}

/* Appends the action, if the candidates have several, and every slot but `from` and `to`. */
static void append_qualifiers(MoveText text, const Game *game, const Move *move,
                              const MoveList *candidates)
{
    const Roles *roles = &game->notation.roles[move->action];
    for (int i = 0; i < candidates->count; i++)
        if (candidates->items[i].action != move->action) {
            append(text, "/");
            append(text, game->actions[move->action].name);
            break;
        }
    for (int slot = 0; slot < game->actions[move->action].slot_count; slot++)
        if (slot != roles->from && slot != roles->to)
            append_slot(text, game, move, slot);
}

static void keep_qualified(const Game *game, const char *qualifiers, MoveList *found)
{
    for (int i = 0; i < found->count; i++) {
        MoveText own;
        own[0] = '\0';
        append_qualifiers(own, game, &found->items[i], found);
        if (own[0] && strcmp(own + 1, qualifiers) == 0) {
            found->items[0] = found->items[i];
            found->count = 1;
            return;
        }
    }
    found->count = 0;
}

typedef struct {
    const Rules *rules;
    const Word *state;
    const ParsedMove *parsed;
    MoveList *found;
} MoveLookup;

static bool is_match(const MoveLookup *lookup, Pattern pattern, const Move *move)
{
    const Game *game = lookup->rules->game;
    const ParsedMove *parsed = lookup->parsed;
    if (parsed->wxf.direction)
        return wxf_fits(game, lookup->state, move, &parsed->wxf);
    const Roles *roles = &game->notation.roles[move->action];
    if (parsed->by_piece)
        return pattern_fits(&game->notation, pattern, move) &&
               move->slot[roles->piece] == pattern.first && move->slot[roles->to] == pattern.second;
    return pattern_fits(&game->notation, pattern, move) &&
           (parsed->action < 0 ? pattern_has_slots(&game->notation, pattern, move)
                               : parsed->action == move->action) &&
           (!parsed->route || route_fits(game, lookup->state, move, parsed->route));
}

static void find_matching(void *context)
{
    const MoveLookup *lookup = context;
    const Rules *rules = lookup->rules;
    const Word *state = lookup->state;
    const ParsedMove *parsed = lookup->parsed;
    MoveList *found = lookup->found;
    const Game *game = rules->game;
    Pattern pattern = pattern_complete(game, state, parsed->pattern);
    found->count = 0;
    if (parsed->action >= 0 || pattern_is_complete(pattern))
        moves_legal(found, rules, state);
    int kept = 0;
    for (int i = 0; i < found->count; i++)
        if (is_match(lookup, pattern, &found->items[i]))
            found->items[kept++] = found->items[i];
    found->count = kept;
    if (parsed->qualifiers)
        keep_qualified(game, parsed->qualifiers, found);
}

static bool results_agree(const Rules *rules, const Word *state, const MoveList *moves)
{
    State first, other;
    for (int i = 0; moves->count > 1 && i < moves->count; i++) {
        rules->apply(state, &moves->items[i], i ? other : first);
        if (i && !state_equal(rules->game, first, other))
            return false;
    }
    return true;
}

static bool move_error(ErrorText *error, const char *what, const char *text, size_t length)
{
    Name excerpt;
    return error_text_set(error, "%s move \"%s\"", what, notation_excerpt(text, length, excerpt));
}

/* The length of the glyph that ends at `end`, or 0: `±`, `Δ`, or one of Unicode's arrows, shapes,
 * mathematical signs and doubled marks. */
static size_t glyph_length(const char *start, const char *end)
{
    const unsigned char *at = (const unsigned char *)end;
    if (end - start >= 2 && (memcmp(end - 2, "±", 2) == 0 || memcmp(end - 2, "Δ", 2) == 0))
        return 2;
    if (end - start < 3 || at[-3] != 0xe2)
        return 0;
    int code = 0x2000 | (at[-2] & 0x3f) << 6 | (at[-1] & 0x3f);
    bool glyph = code == 0x203c || (code >= 0x2047 && code <= 0x2049) ||
                 (code >= 0x2190 && code <= 0x25ff) || (code >= 0x2a00 && code <= 0x2aff);
    return glyph ? 3 : 0;
}

static bool is_separator(char c)
{
    return c == '-' || c == 'x';
}

static void simplify_text(const char *text, size_t length, MoveText plain)
{
    char *end = plain;
    notation_plain_dashes(text, length, plain);
    for (const char *at = plain; *at; at++) {
        bool times = strncmp(at, "×", 2) == 0;
        size_t blanks = strspn(at, " \t\r\n");
        if (blanks && end > plain && (is_separator(end[-1]) || is_separator(at[blanks])))
            continue;
        *end++ = (char)(times ? 'x' : *at);
        at += times;
    }
    for (size_t glyph; (glyph = glyph_length(plain, end));)
        end -= glyph;
    *end = '\0';
}

bool move_plain_text(const char *text, size_t length, MoveText plain)
{
    if (length >= sizeof(MoveText))
        return false;
    size_t copied = 0;
    for (; copied < length && (signed char)text[copied] > ' '; copied++)
        plain[copied] = text[copied];
    plain[copied] = '\0';
    if (copied == length)
        return true;
    simplify_text(text, length, plain);
    return !memchr(text, '\0', length);
}

bool move_is_null(const char *plain)
{
    return strcmp(plain, "--") == 0 || strcmp(plain, "Z0") == 0;
}

size_t move_first_of_run(const Game *game, const char *text, size_t length, Pattern *pattern)
{
    const char *next = text;
    int to = notation_take_square(game, &next);
    if (to < 0)
        next += pattern_pass_length(game, text);
    const char *after = next;
    if (!game->notation.run_together || next == text || next >= text + length ||
        (notation_take_square(game, &after) < 0 && !pattern_pass_length(game, next)))
        return length;
    *pattern = to < 0 ? (Pattern){.first = PATTERN_NONE} : pattern_of_drop(PIECE_NONE, to);
    return (size_t)(next - text);
}

bool move_follows_omitted_pass(const Rules *rules, const Word *state, const char *text,
                               size_t length, MoveList *found)
{
    int omitted = rules->game->notation.omitted;
    MoveText plain;
    ParsedMove parsed;
    return omitted >= 0 && !moves_try(found, rules, state, LEGAL_MOVES) && found->count == 1 &&
           found->items[0].action == omitted && move_plain_text(text, length, plain) &&
           pattern_parse(rules->game, plain, &parsed) && parsed.action != omitted;
}

bool move_find(const Rules *rules, const Word *state, const char *text, size_t length,
               MoveList *found, ErrorText *error)
{
    MoveText copy;
    ParsedMove parsed;
    found->count = 0;
    if (!move_plain_text(text, length, copy))
        return move_error(error, "bad", text, length);
    if (!pattern_parse(rules->game, copy, &parsed))
        return move_error(error, move_is_null(copy) ? "illegal null" : "bad", text, length);
    Limit limit = protected_call(find_matching, &(MoveLookup){rules, state, &parsed, found});
    if (limit)
        return error_text_set(error, "%s", limit_message(limit));
    if (found->count == 0)
        return move_error(error, "illegal", text, length);
    return results_agree(rules, state, found) || move_error(error, "ambiguous", text, length);
}

/* A null move ends the right to capture en passant and advances the halfmove clock. What it would
 * do to a flag that FEN does not have is not known, so a game that has one has no null move. */
static bool play_null(const Rules *rules, const Word *state, Word *next)
{
    const Game *game = rules->game;
    const Spelling *spelling = &game->notation.spelling;
    if (game->flag_count >
        (spelling->castling >= 0) + (spelling->en_passant >= 0) + (spelling->promoted >= 0))
        return false;
    State passed;
    state_copy(game, passed, state);
    state_set_side(game, passed, !state_side(game, state));
    if (spelling->en_passant >= 0)
        memset(&passed[spelling->en_passant], 0, (size_t)game->set_words * sizeof(Word));
    if (spelling->halfmove >= 0)
        passed[spelling->halfmove]++;
    rules->settle(passed, next);
    return position_check(rules, next, NULL);
}

bool move_play(const Rules *rules, const Word *state, const char *text, size_t length,
               MoveList *found, Word *next, ErrorText *error)
{
    if (move_find(rules, state, text, length, found, error)) {
        rules->apply(state, found->items, next);
        return true;
    }
    MoveText plain;
    ParsedMove pass; /* in a game that has a pass, a null move stands for that */
    return move_plain_text(text, length, plain) && move_is_null(plain) &&
           !pattern_parse(rules->game, (char[]){"--"}, &pass) && play_null(rules, state, next);
}

bool move_read(const Rules *rules, const Word *state, const char *text, Move *move,
               ErrorText *error)
{
    MoveList found = {0};
    bool named = move_find(rules, state, text, strlen(text), &found, error);
    if (named)
        *move = found.items[0];
    moves_free(&found);
    return named;
}

static bool is_castling(const Game *game, const Word *state, int piece, int from, int to)
{
    const Notation *notation = &game->notation;
    if (piece != notation->castler || from / game->files != to / game->files)
        return false;
    if (notation->castling_rook == PIECE_NONE)
        return to - from == 2 || from - to == 2;
    return state_owner(game, state, to) == state_side(game, state) &&
           state_piece(game, state, to) == notation->castling_rook;
}

/* `detail` selects the disambiguation: the origin's file (bit 0) and rank (bit 1). */
static void format_san(const Game *game, const Word *state, const Move *move, int detail,
                       MoveText text)
{
    const Notation *notation = &game->notation;
    const Roles *roles = &notation->roles[move->action];
    int piece = move->slot[roles->piece], to = move->slot[roles->to];
    int from = roles->from < 0 ? to : move->slot[roles->from];
    bool lettered = piece != notation->unlettered || roles->from < 0;
    bool capture = roles->capture >= 0 && move->slot[roles->capture] != PIECE_NONE;
    Name origin;
    notation_square_name(game, from, origin);
    if (detail == 0 && is_castling(game, state, piece, from, to)) {
        append(text, to > from ? "O-O" : "O-O-O");
        return;
    }
    if (lettered)
        append(text, notation->symbols[piece][0]);
    if (roles->from >= 0 && (detail & 1 || (!lettered && capture)))
        append_letter(text, origin[0]);
    if (roles->from >= 0 && detail & 2)
        append(text, &origin[1]);
    append_square(text, roles->from < 0 ? "@" : capture ? "x" : "", game, to);
    if (roles->promotion >= 0 && move->slot[roles->promotion] != PIECE_NONE) {
        append(text, "=");
        append(text, notation->symbols[move->slot[roles->promotion]][0]);
    }
}

/* With any `detail`, PDN gives every landing square. */
static void format_squares(const Game *game, const Word *state, const Move *move, int detail,
                           MoveText text)
{
    const Roles *roles = &game->notation.roles[move->action];
    Bits set = route_set(game, move);
    bool capture = game->notation.style == MOVES_AS_PDN && bits_next(&set, 0) >= 0;
    int landings[SQUARE_MAX], legs = 0;
    if (roles->from >= 0) {
        append_square(text, "", game, move->slot[roles->from]);
        legs = capture && detail ? route_find(game, state, move, landings) : 0;
    }
    for (int i = 0; i < legs - 1; i++)
        append_square(text, "x", game, landings[i]);
    append_square(text, roles->from < 0 ? "" : capture ? "x" : "-", game, move->slot[roles->to]);
}

static void format_coordinates(const Game *game, const Move *move, MoveText text)
{
    const Notation *notation = &game->notation;
    const Roles *roles = &notation->roles[move->action];
    bool usi = notation->style == MOVES_AS_USI;
    if (roles->from >= 0) {
        append_square(text, "", game, move->slot[roles->from]);
    } else if (roles->piece >= 0) {
        append(text, notation->symbols[move->slot[roles->piece]][0]);
        append(text, usi ? "*" : "@");
    }
    append_square(text, "", game, move->slot[roles->to]);
    if (roles->promotion >= 0 && move->slot[roles->promotion] != PIECE_NONE)
        append(text, usi ? "+" : notation->symbols[move->slot[roles->promotion]][1]);
}

static void format_move(const Game *game, const Word *state, const Move *move, int detail,
                        MoveText text)
{
    text[0] = '\0';
    if (game->notation.roles[move->action].to < 0)
        append(text, game->actions[move->action].name);
    else if (game->notation.style == MOVES_AS_SAN)
        format_san(game, state, move, detail, text);
    else if (pattern_has_coordinates(&game->notation))
        format_coordinates(game, move, text);
    else
        format_squares(game, state, move, detail, text);
}

/* Does the text identify this move? `matching` gets every move that it could mean. */
static bool identifies(const Rules *rules, const Word *state, const Move *move, const char *text,
                       MoveList *matching)
{
    State meant, named;
    if (!move_find(rules, state, text, strlen(text), matching, NULL))
        return false;
    rules->apply(state, move, meant);
    rules->apply(state, &matching->items[0], named);
    return state_equal(rules->game, meant, named);
}

/* Is the side to move in the worst goal, with no move? A variant may end so without a check. */
static bool has_lost(const Rules *rules, const Word *state, const Move *last)
{
    const Game *game = rules->game;
    return rules->in_goal && game->goal_count > 0 && !game->gains[0] &&
           rules->in_goal(state, last, 0) && moves_total(rules, state, LEGAL_MOVES) == 0;
}

static void append_check(const Rules *rules, const Word *state, const Move *move, MoveText text)
{
    const Notation *notation = &rules->game->notation;
    if (notation->style != MOVES_AS_SAN || notation->check < 0 || !rules->answers)
        return;
    State next;
    rules->apply(state, move, next);
    if (moves_total(rules, next, notation->check) > 0)
        append(text, moves_total(rules, next, LEGAL_MOVES) > 0 ? "+" : "#");
    else if (has_lost(rules, next, move))
        append(text, "#");
}

const char *move_write(const Rules *rules, const Word *state, const Move *move, MoveText text)
{
    enum { DETAILS = 4 };
    MoveList matching = {0};
    bool named = false;
    for (int detail = 0; detail < DETAILS && !named; detail++) {
        format_move(rules->game, state, move, detail, text);
        named = identifies(rules, state, move, text, &matching);
    }
    if (!named)
        append_qualifiers(text, rules->game, move, &matching);
    append_check(rules, state, move, text);
    moves_free(&matching);
    return text;
}
