/* Prints how many positions on standard input are double threats, and the CPU time for each in ns.
 */
#include "double_threat.h"

#include <stdio.h>
#include <time.h>

enum { POSITIONS_MAX = 4096, ROUNDS = 500 };

int main(void)
{
    static wyl_gomoku_position positions[POSITIONS_MAX];
    char line[512];
    int count = 0, found = 0;
    while (count < POSITIONS_MAX && fgets(line, sizeof line, stdin))
        count += wyl_gomoku_parse(&positions[count], line);

    const wyl_gomoku_position *volatile each_round = positions; /* so that no round is skipped */
    clock_t began = clock();
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            found += wyl_gomoku_double_threat(&each_round[i]);
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("%d %.0f\n", found / ROUNDS, seconds * 1e9 / ROUNDS / count);
    return 0;
}
