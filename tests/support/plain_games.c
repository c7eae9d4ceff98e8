#include "tests/support/plain_games.h"

#include <string.h>

/* The first four are the directions of rows. All but the two rising diagonals are Hex's
 * neighbours. */
static const int STEPS[8][2] = {{1, 1},  {0, 1},  {1, 0},  {1, -1},
                                {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}};

static int area(const PlainBoard *board)
{
    return board->files * board->ranks;
}

char plain_beside(const PlainBoard *board, int square, int files, int ranks)
{
    int file = square % board->files + files, rank = square / board->files + ranks;
    if (file < 0 || file >= board->files || rank < 0 || rank >= board->ranks)
        return '#';
    return board->at[rank * board->files + file];
}

/* How many of a side's stones follow a square in one direction. */
static int run_after(const PlainBoard *board, int square, const int step[2], char side)
{
    int length = 0;
    while (plain_beside(board, square, (length + 1) * step[0], (length + 1) * step[1]) == side)
        length++;
    return length;
}

static int count_stones(const PlainBoard *board, char side)
{
    int count = 0;
    for (int square = 0; square < area(board); square++)
        count += board->at[square] == side;
    return count;
}

static void add(PlainMoves *moves, int from, int to)
{
    moves->items[moves->count++] = (PlainMove){from, to};
}

static void put_stone(PlainBoard *board, PlainMove move)
{
    if (move.from != PLAIN_NONE)
        board->at[move.from] = '.';
    board->at[move.to] = board->mover;
}

/* Games of rows, and Hex */

static void list_empty(const PlainBoard *board, PlainMoves *moves)
{
    for (int square = 0; square < area(board); square++)
        if (board->at[square] == '.')
            add(moves, PLAIN_NONE, square);
}

static void list_drops(const PlainBoard *board, PlainMoves *moves)
{
    for (int square = 0; square < area(board); square++)
        if (board->at[square] == '.' && plain_beside(board, square, 0, -1) != '.')
            add(moves, PLAIN_NONE, square);
}

static bool enemy_has_row(const PlainBoard *board, int length)
{
    char enemy = plain_other(board->mover);
    for (int square = 0; square < area(board); square++)
        for (int line = 0; line < 4 && board->at[square] == enemy; line++)
            if (1 + run_after(board, square, STEPS[line], enemy) >= length)
                return true;
    return false;
}

static bool lost_to_three(const PlainBoard *board)
{
    return enemy_has_row(board, 3);
}

static bool lost_to_four(const PlainBoard *board)
{
    return enemy_has_row(board, 4);
}

static bool lost_to_five(const PlainBoard *board)
{
    return enemy_has_row(board, 5);
}

/* A flood fill, which removes the stones that it visits. `x` heads for the last rank, and `o` for
 * the last file. */
static bool reaches_far_edge(PlainBoard *board, int square, char side)
{
    if (board->at[square] != side)
        return false;
    board->at[square] = '.';
    if ((side == 'x' ? square / board->files : square % board->files) == board->files - 1)
        return true;
    for (int i = 1; i <= 6; i++)
        if (plain_beside(board, square, STEPS[i][0], STEPS[i][1]) == side &&
            reaches_far_edge(board, square + STEPS[i][0] + STEPS[i][1] * board->files, side))
            return true;
    return false;
}

static bool lost_at_hex(const PlainBoard *board)
{
    PlainBoard unvisited = *board;
    char enemy = plain_other(board->mover);
    for (int i = 0; i < board->files; i++)
        if (reaches_far_edge(&unvisited, enemy == 'x' ? i : i * board->files, enemy))
            return true;
    return false;
}

/* Breakthrough */

static void set_up_ranks(PlainBoard *board)
{
    memset(board->at, 'x', 16);
    memset(board->at + 48, 'o', 16);
}

static void list_advances(const PlainBoard *board, PlainMoves *moves)
{
    int ahead = board->mover == 'x' ? 1 : -1;
    for (int from = 0; from < 64; from++)
        for (int aside = -1; aside <= 1 && board->at[from] == board->mover; aside++) {
            char there = plain_beside(board, from, aside, ahead);
            if (there == '.' || (aside && there == plain_other(board->mover)))
                add(moves, from, from + 8 * ahead + aside);
        }
}

static bool lost_at_breakthrough(const PlainBoard *board)
{
    const char *home = board->at + (board->mover == 'x' ? 0 : 56);
    return memchr(home, plain_other(board->mover), 8) || count_stones(board, board->mover) == 0;
}

/* Reversi, in which the winner of a finished game passes once more */

static void set_up_centre(PlainBoard *board)
{
    board->at[27] = board->at[36] = 'o';
    board->at[28] = board->at[35] = 'x';
}

static int flanked(const PlainBoard *board, int square, const int step[2], char side)
{
    int run = run_after(board, square, step, plain_other(side));
    return plain_beside(board, square, (run + 1) * step[0], (run + 1) * step[1]) == side ? run : 0;
}

static PlainMoves flanking_moves(const PlainBoard *board, char side)
{
    PlainMoves moves = {0};
    for (int square = 0; square < 64; square++) {
        int turned = 0;
        for (int i = 0; i < 8 && board->at[square] == '.'; i++)
            turned += flanked(board, square, STEPS[i], side);
        if (turned)
            add(&moves, PLAIN_NONE, square);
    }
    return moves;
}

static int lead(const PlainBoard *board)
{
    return count_stones(board, board->mover) - count_stones(board, plain_other(board->mover));
}

static void list_flanks(const PlainBoard *board, PlainMoves *moves)
{
    *moves = flanking_moves(board, board->mover);
    if (!moves->count &&
        (flanking_moves(board, plain_other(board->mover)).count || lead(board) > 0))
        add(moves, PLAIN_NONE, PLAIN_NONE);
}

static void turn_discs(PlainBoard *board, PlainMove move)
{
    if (move.to == PLAIN_NONE)
        return;
    for (int i = 0; i < 8; i++)
        for (int k = flanked(board, move.to, STEPS[i], board->mover); k > 0; k--)
            board->at[move.to + k * (STEPS[i][0] + 8 * STEPS[i][1])] = board->mover;
    put_stone(board, move);
}

static bool lost_at_reversi(const PlainBoard *board)
{
    return lead(board) < 0 && !flanking_moves(board, 'x').count &&
           !flanking_moves(board, 'o').count;
}

const PlainGame *plain_game(const char *name)
{
    static const PlainGame games[] = {
        {"tictactoe", 3, 3, NULL, list_empty, put_stone, lost_to_three},
        {"connect4", 7, 6, NULL, list_drops, put_stone, lost_to_four},
        {"gomoku", 15, 15, NULL, list_empty, put_stone, lost_to_five},
        {"hex", 11, 11, NULL, list_empty, put_stone, lost_at_hex},
        {"breakthrough", 8, 8, set_up_ranks, list_advances, put_stone, lost_at_breakthrough},
        {"reversi", 8, 8, set_up_centre, list_flanks, turn_discs, lost_at_reversi}};
    const PlainGame *game = games;
    while (strcmp(game->name, name) != 0)
        game++;
    return game;
}

PlainBoard plain_start(const PlainGame *game)
{
    PlainBoard board = {game->files, game->ranks, 'x', {0}};
    memset(board.at, '.', sizeof board.at);
    if (game->set_up)
        game->set_up(&board);
    return board;
}

PlainMoves plain_moves(const PlainGame *game, const PlainBoard *board)
{
    PlainMoves moves;
    moves.count = 0;
    if (!game->lost(board))
        game->list(board, &moves);
    return moves;
}

PlainBoard plain_after(const PlainGame *game, const PlainBoard *board, PlainMove move)
{
    PlainBoard next = *board;
    game->change(&next, move);
    next.mover = plain_other(board->mover);
    return next;
}
