/* The built-in games of plain stones, written directly in C on an array of squares. They share
 * nothing with the rule language, so they can tell whether each `.wyl` file says what it should. */
#ifndef WYL_TESTS_PLAIN_GAMES_H
#define WYL_TESTS_PLAIN_GAMES_H

#include <stdbool.h>

enum { PLAIN_SQUARES = 15 * 15, PLAIN_NONE = -1 };

/* Square `rank * files + file` holds 'x', 'o' or '.'. */
typedef struct {
    int files, ranks;
    char mover;
    char at[PLAIN_SQUARES];
} PlainBoard;

/* A new stone has no `from`, and a pass has no `to` either. */
typedef struct {
    int from, to;
} PlainMove;

typedef struct {
    int count;
    PlainMove items[PLAIN_SQUARES];
} PlainMoves;

typedef struct {
    const char *name;
    int files, ranks;
    void (*set_up)(PlainBoard *board); /* NULL for an empty board */
    void (*list)(const PlainBoard *board, PlainMoves *moves);
    void (*change)(PlainBoard *board, PlainMove move); /* but does not pass the turn */
    bool (*lost)(const PlainBoard *board);             /* has the side to move lost? */
} PlainGame;

const PlainGame *plain_game(const char *name);
PlainBoard plain_start(const PlainGame *game);
PlainMoves plain_moves(const PlainGame *game, const PlainBoard *board);
PlainBoard plain_after(const PlainGame *game, const PlainBoard *board, PlainMove move);

/* The contents of the square at this offset from a square; '#' off the board. */
char plain_beside(const PlainBoard *board, int square, int files, int ranks);

static inline char plain_other(char side)
{
    return side == 'x' ? 'o' : 'x';
}

#endif
