/* Draws a board as text, with rank 1 at the bottom:
 *
 *     3  x . o
 *     2  . * .      b2 is marked and empty
 *     1  x*. .      a1 is marked and holds a piece
 *        a b c
 *
 * Pieces have the letters of the game's notation, or its Diagram's characters if each has one. If
 * the notation numbers the squares, a key is printed beside the board. Hands are listed above and
 * below it. Colour adds no information. */
#ifndef WYL_RUNTIME_NOTATION_DRAW_H
#define WYL_RUNTIME_NOTATION_DRAW_H

#include "runtime/game.h"

#include <stdio.h>

/* A printable character for each marked square, and 0 for the rest. */
typedef struct {
    char on[SQUARE_MAX];
} Marks;

void draw_mark(Marks *marks, const Bits *squares, char mark);

/* A NULL `state` is an empty board, and `marks` may be NULL too. Colour is for a terminal only. */
void draw_board(const Game *game, const Word *state, const Marks *marks, FILE *out);

#endif
