/* Prints the knight forks among the FENs on standard input. It needs only the generated header:
 *
 *     wyl compile chess/knight_fork -o knight_fork.h
 *     cc -O2 -I. forks.c -o forks */
#include "knight_fork.h"

#include <stdio.h>

int main(void)
{
    int positions = 0, forks = 0;
    for (char fen[256]; fgets(fen, sizeof fen, stdin);) {
        wyl_chess_position position;
        if (!wyl_chess_parse(&position, fen)) {
            fprintf(stderr, "not a valid position: %s", fen);
            return 2;
        }
        positions++;
        if (wyl_chess_knight_fork(&position)) {
            fputs(fen, stdout);
            forks++;
        }
    }
    printf("%d forks in %d positions\n", forks, positions);
    return 0;
}
