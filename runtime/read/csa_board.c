#include "runtime/read/csa.h"

#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"

enum { PLACEMENT_LENGTH = 4 };

static uint8_t contents(int side, int piece)
{
    return (uint8_t)(2 * piece + side);
}

/* Two digits: the file from the right, and the rank from the top. -1 for no square. */
static int square_at(const Game *game, const char *at)
{
    int column = at[0] - '0', row = at[1] - '0';
    bool on_board = column >= 1 && column <= game->files && row >= 1 && row <= game->ranks;
    return on_board ? (game->ranks - row + 1) * game->files - column : -1;
}

static bool is_hand(const char *at)
{
    return at[0] == '0' && at[1] == '0';
}

static int piece_at(const Game *game, const char *at)
{
    unsigned first = (unsigned)(at[0] - 'A'), second = (unsigned)(at[1] - 'A');
    return first < ALPHABET && second < ALPHABET ? game->notation.csa_pieces[first][second]
                                                 : PIECE_NONE;
}

/* As in SFEN, `+P` is the promoted form of `P`. */
static bool is_promoted_form(const Game *game, int promoted, int piece)
{
    const char *symbol = game->notation.symbols[promoted][0];
    return *symbol == '+' && strcmp(symbol + 1, game->notation.symbols[piece][0]) == 0;
}

CsaBoard csa_initial_board(const Game *game)
{
    State state;
    position_parse(game, game->start, state, NULL, NULL);
    CsaBoard board = {.side = (uint8_t)state_side(game, state)};
    BITS_EACH (square, &game->squares)
        if (state_owner(game, state, square) != NOBODY)
            board.squares[square] =
                contents(state_owner(game, state, square), state_piece(game, state, square));
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < game->piece_count; piece++)
            board.hands[side][piece] = (uint8_t)state_hand(game, state, side, piece);
    return board;
}

void csa_board_state(const Game *game, const CsaBoard *board, Word *state)
{
    state_clear(game, state, board->side);
    for (int square = 0; square < game->files * game->ranks; square++)
        if (board->squares[square])
            state_put(game, state, square, board->squares[square] % 2, board->squares[square] / 2);
    for (int side = 0; side < 2; side++)
        for (int piece = 1; piece < game->piece_count; piece++)
            if (board->hands[side][piece])
                state_set_counter(game, state, game_hand(game, piece), side,
                                  board->hands[side][piece]);
}

/* Of one kind, promoted or not, on the board and in both hands. */
static int count_kind(const Game *game, const CsaBoard *board, int piece)
{
    int count = board->hands[0][piece] + board->hands[1][piece];
    for (int square = 0; square < CSA_SQUARES; square++) {
        int found = board->squares[square] / 2;
        count += found == piece || is_promoted_form(game, found, piece);
    }
    return count;
}

/* `00AL`: all the pieces of the set that are not yet placed. */
static void hand_the_rest(const Game *game, const CsaBoard *initial, CsaBoard *board, int side)
{
    for (int piece = 1; piece < game->piece_count; piece++) {
        int rest = count_kind(game, initial, piece) - count_kind(game, board, piece);
        if (game_hand(game, piece) >= 0 && rest > 0)
            board->hands[side][piece] += (uint8_t)rest;
    }
}

/* `59OU`, or `00KI` for a piece in hand. */
static bool add_piece(const Game *game, CsaBoard *board, int side, const char *at)
{
    int square = square_at(game, at), piece = piece_at(game, at + 2);
    if (piece == PIECE_NONE)
        return false;
    if (is_hand(at))
        return game_hand(game, piece) >= 0 && ++board->hands[side][piece] > 0;
    if (square < 0 || board->squares[square])
        return false;
    board->squares[square] = contents(side, piece);
    return true;
}

/* `82HI`, a piece that a handicap takes off. */
static bool remove_piece(const Game *game, CsaBoard *board, const char *at)
{
    int square = square_at(game, at), piece = piece_at(game, at + 2);
    if (square < 0 || piece == PIECE_NONE || board->squares[square] / 2 != piece)
        return false;
    board->squares[square] = 0;
    return true;
}

/* `-KY * +FU`, with any spacing. */
static bool set_row(const Game *game, CsaBoard *board, int row, const char *at, const char *end)
{
    if (row < 1 || row > game->ranks)
        return false;
    uint8_t *squares = &board->squares[(ptrdiff_t)(game->ranks - row) * game->files];
    for (int file = 0; file < game->files; file++) {
        at += strspn(at, " \t");
        int piece = *at == '+' || *at == '-' ? piece_at(game, at + 1) : PIECE_NONE;
        if (at >= end || (piece == PIECE_NONE && *at != '*'))
            return false;
        squares[file] = contents(*at == '-', piece);
        at += piece == PIECE_NONE ? 1 : 3;
    }
    return at == end;
}

bool csa_set_up(const Game *game, const CsaBoard *initial, CsaBoard *board, Slice statement)
{
    const char *at = statement.start + 2, *end = slice_end(statement);
    char kind = at[-1];
    if (kind == 'I')
        *board = *initial;
    else if (kind != '+' && kind != '-')
        return set_row(game, board, kind - '0', at, end);
    for (; end - at >= PLACEMENT_LENGTH; at += PLACEMENT_LENGTH)
        if (kind != 'I' && memcmp(at, "00AL", PLACEMENT_LENGTH) == 0)
            hand_the_rest(game, initial, board, kind == '-');
        else if (kind == 'I' ? !remove_piece(game, board, at)
                             : !add_piece(game, board, kind == '-', at))
            return false;
    return at == end;
}

static void write_square(char *usi, const char *csa)
{
    usi[0] = csa[0];
    usi[1] = (char)(csa[1] - '1' + 'a');
}

static size_t translate_drop(const Game *game, int piece, const char *target, char *usi)
{
    char *end = usi;
    for (const char *symbol = game->notation.symbols[piece][0]; *symbol; symbol++)
        *end++ = *symbol;
    *end = '*';
    write_square(end + 1, target);
    return (size_t)(end + 3 - usi);
}

size_t csa_translate_move(const Game *game, CsaBoard *board, Slice move, char *usi,
                          Pattern *pattern)
{
    const char *origin = move.start + 1, *target = origin + 2;
    int from = square_at(game, origin), to = square_at(game, target);
    int side = *move.start == '-', piece = piece_at(game, target + 2);
    if (move.length != CSA_MOVE_LENGTH || side != board->side || to < 0 || piece == PIECE_NONE ||
        (from < 0 && !is_hand(origin)))
        return 0;
    int mover = from < 0 ? piece : board->squares[from] / 2;
    bool promotes = mover != piece;
    if (promotes && !is_promoted_form(game, piece, mover))
        return 0;
    board->squares[to] = contents(side, piece);
    if (from < 0) {
        *pattern = pattern_of_drop(piece, to);
        return translate_drop(game, piece, target, usi);
    }
    board->squares[from] = 0;
    *pattern = pattern_of_move(&game->notation, from, to, promotes);
    write_square(usi, origin);
    write_square(usi + 2, target);
    usi[4] = promotes ? '+' : ' ';
    return 4 + (size_t)promotes;
}
