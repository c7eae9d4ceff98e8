/* Writes a state as FEN, SFEN or PDN's FEN. Each function appends at `end` and returns the new end;
 * a PositionText cannot overflow. */
#include "runtime/notation/position.h"

#include "runtime/moves.h"
#include "runtime/notation/notation.h"
#include "runtime/state.h"

#include <string.h>

#include "runtime/notation/spelling_text.inc"

static char *put_number(char *end, int64_t value)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char digits[20];
    int count = 0;
    do
        digits[count++] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *end++ = '-';
    while (count)
        *end++ = digits[--count];
    return end;
}

static Bits set_at(const Game *game, const Word *state, int word)
{
    Bits set = {0};
    for (int i = 0; word >= 0 && i < game->set_words; i++)
        set.word[i] = state[word + i];
    return set;
}

static char *put_squares(char *end, const Game *game, Bits squares)
{
    const char *start = end;
    BITS_EACH (square, &squares) {
        Name name;
        notation_square_name(game, square, name);
        end = stpcpy(stpcpy(end, end == start ? "" : ","), name);
    }
    return end == start ? stpcpy(end, "-") : end;
}

/* Sets the symbol of each square that has a piece. */
static void spread_symbols(const Game *game, const Word *state, const char *symbols[SQUARE_MAX])
{
    int mover = state_side(game, state);
    const Word *enemy = state_plane(game, state, PLANE_ENEMY);
    for (int piece = 1; piece < game->piece_count; piece++)
        for (int i = 0; i < game->set_words; i++) {
            Word rest = game_piece_planes(game)
                            ? state_plane(game, state, game_piece_plane(piece))[i]
                            : state[i] | enemy[i];
            for (; rest; rest &= rest - 1) {
                int square = i * WORD_BITS + __builtin_ctzll(rest);
                symbols[square] = game->notation.symbols[piece][mover ^ words_have(enemy, square)];
            }
        }
}

static char *put_symbol(char *end, const char *symbol)
{
    memcpy(end, symbol, 2);
    return end + 1 + (symbol[1] != '\0');
}

static char *put_gap(char *end, int squares)
{
    if (squares > 9)
        *end++ = '1';
    if (squares)
        *end++ = (char)('0' + squares % 10);
    return end;
}

static char *put_board(char *end, const Game *game, const Word *state)
{
    const char *symbols[SQUARE_MAX];
    memset(symbols, 0, sizeof symbols[0] * (size_t)game->files * (size_t)game->ranks);
    spread_symbols(game, state, symbols);
    int promoted = game->notation.spelling.promoted;
    for (int rank = game->ranks - 1; rank >= 0; rank--) {
        int gap = 0;
        for (int square = rank * game->files; square < (rank + 1) * game->files; square++) {
            if (symbols[square])
                end = put_symbol(put_gap(end, gap), symbols[square]);
            if (promoted >= 0 && symbols[square] && words_have(&state[promoted], square))
                *end++ = '~';
            gap = symbols[square] ? 0 : gap + 1;
        }
        end = put_gap(end, gap);
        if (rank)
            *end++ = '/';
    }
    return end;
}

/* The first side's pieces, from the last kind to the first, and then the second side's. A symbol is
 * repeated up to `repeats` times, and a larger count is written before it. */
static char *put_hands(char *end, const Game *game, const Word *state, int repeats)
{
    for (int side = 0; side < 2; side++)
        for (int piece = game->piece_count - 1; piece > PIECE_NONE; piece--) {
            int word = game->notation.spelling.hands[piece - 1];
            int64_t count = word ? (int64_t)state[word + (side != state_side(game, state))] : 0;
            if (count > repeats)
                end = put_number(end, count);
            for (count = count > repeats ? 1 : count; count > 0; count--)
                end = put_symbol(end, game->notation.symbols[piece][side]);
        }
    return end;
}

static char *put_castling(char *end, const Game *game, const Word *state)
{
    const Spelling *s = &game->notation.spelling;
    const char *start = end;
    for (int side = 0; s->castling >= 0 && side < 2; side++)
        for (int file = game->files - 1; file >= 0; file--)
            if (words_have(&state[s->castling], side * (game->ranks - 1) * game->files + file)) {
                int letter = file == spelling_castling_file(s, state, side, true)    ? 'K'
                             : file == spelling_castling_file(s, state, side, false) ? 'Q'
                                                                                     : 'A' + file;
                *end++ = (char)(side ? letter - 'A' + 'a' : letter);
            }
    return end == start ? stpcpy(end, "-") : end;
}

static char *put_checks(char *end, const Game *game, const Word *state)
{
    const Spelling *s = &game->notation.spelling;
    for (int side = 0; s->checks >= 0 && side < 2; side++) {
        Word given = state[s->checks + (side != state_side(game, state))];
        *end++ = side ? '+' : ' ';
        end = put_number(end, given < (Word)s->check_limit ? s->check_limit - (int)given : 0);
    }
    return end;
}

static char *put_side(char *end, const Game *game, const Word *state)
{
    *end++ = ' ';
    *end++ = game->notation.spelling.sides[state_side(game, state)];
    return end;
}

static char *put_fen(char *end, const Game *game, const Word *state, int move_number)
{
    enum { HAND_REPEATS = 32 };
    const Spelling *s = &game->notation.spelling;
    end = put_board(end, game, state);
    if (s->has_hands)
        end = stpcpy(put_hands(stpcpy(end, "["), game, state, HAND_REPEATS), "]");
    end = put_side(end, game, state);
    if (s->castling < 0 && s->en_passant < 0 && s->halfmove < 0 && s->checks < 0)
        return end;
    end = put_castling(stpcpy(end, " "), game, state);
    end = put_squares(stpcpy(end, " "), game, set_at(game, state, s->en_passant));
    end = put_checks(end, game, state);
    end = put_number(stpcpy(end, " "), s->halfmove < 0 ? 0 : (int64_t)state[s->halfmove]);
    return put_number(stpcpy(end, " "), move_number);
}

static char *put_sfen(char *end, const Game *game, const Word *state, int move_number)
{
    char *hands = stpcpy(put_side(put_board(end, game, state), game, state), " ");
    end = put_hands(hands, game, state, 1);
    return put_number(stpcpy(end, end == hands ? "- " : " "), move_number);
}

static char *put_list(char *end, const Game *game, const Word *state, int side)
{
    const Spelling *s = &game->notation.spelling;
    const Word *owned =
        state_plane(game, state, side == state_side(game, state) ? PLANE_OWN : PLANE_ENEMY);
    *end++ = ':';
    *end++ = s->sides[side];
    const char *start = end;
    for (int i = 0; i < s->square_count; i++) {
        if (!words_have(owned, s->squares[i]))
            continue;
        if (end != start)
            *end++ = ',';
        end = stpcpy(end, game->notation.symbols[state_piece(game, state, s->squares[i])][side]);
        Name name;
        end = s->numbered
                  ? put_number(end, i + 1)
                  : stpcpy(end, notation_value_name(game, SORT_SQUARE, s->squares[i], name));
    }
    return end;
}

static char *put_pdn(char *end, const Game *game, const Word *state)
{
    const Spelling *s = &game->notation.spelling;
    int listed_first = s->sides[0] == 'B';
    *end++ = s->sides[state_side(game, state)];
    return put_list(put_list(end, game, state, listed_first), game, state, !listed_first);
}

/* An empty flag and a counter at 0 are omitted. */
static char *put_extra(char *end, const Game *game, const Word *state, const SpellingExtra *extra)
{
    const Word *words = &state[extra->word];
    bool pair = extra->kind == SPELLING_COUNTER_PAIR;
    Word any = 0;
    for (int i = 0; i < (extra->kind == SPELLING_FLAG ? game->set_words : 1 + pair); i++)
        any |= words[i];
    if (!any)
        return end;
    end = stpcpy(stpcpy(stpcpy(end, " "), extra->name), "=");
    if (extra->kind == SPELLING_FLAG)
        return put_squares(end, game, set_at(game, state, extra->word));
    int first = pair ? state_side(game, state) : 0;
    end = put_number(end, (int64_t)words[first]);
    return pair ? put_number(stpcpy(end, ","), (int64_t)words[!first]) : end;
}

size_t position_format(const Game *game, const Word *state, int move_number, PositionText text)
{
    const Spelling *s = &game->notation.spelling;
    char *end = s->pdn ? put_pdn(text, game, state)
                       : (s->sfen ? put_sfen : put_fen)(text, game, state, move_number);
    for (int i = 0; i < s->extra_count; i++)
        end = put_extra(end, game, state, &s->extras[i]);
    *end = '\0';
    return (size_t)(end - text);
}

size_t position_write(const Rules *rules, const Word *state, int move_number, PositionText text)
{
    const Game *game = rules->game;
    int word = game->notation.spelling.en_passant;
    Bits passed = set_at(game, state, word);
    if (!rules->moves || bits_next(&passed, 0) < 0)
        return position_format(game, state, move_number, text);
    State without;
    state_copy(game, without, state);
    memset(&without[word], 0, (size_t)game->set_words * sizeof(Word));
    bool used = moves_total(rules, state, LEGAL_MOVES) != moves_total(rules, without, LEGAL_MOVES);
    return position_format(game, used ? state : without, move_number, text);
}
