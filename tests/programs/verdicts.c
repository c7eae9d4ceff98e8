/* Prints what one generated header says of each position on standard input, as `wyl test` would,
 * and fails if its block form differs. It is C99 and C++ at once. */
#ifndef HEADER
#define HEADER "trap.h"
#define GAME wyl_checkers
#define CONCEPT trap
#endif

#include HEADER

#include <stdio.h>

#define JOINED(a, b) a##_##b
#define JOIN(a, b) JOINED(a, b)

int main(void)
{
    static JOIN(GAME, block) block;
    JOIN(GAME, position) position;
    char text[2048];
    while (fgets(text, sizeof text, stdin)) {
        if (!JOIN(GAME, parse)(&position, text))
            return 1;
        bool holds = JOIN(GAME, CONCEPT)(&position);
        JOIN(GAME, block_set)(&block, 0, &position);
        if (JOIN(JOIN(GAME, CONCEPT), block)(&block) != holds)
            return 1;
        puts(holds ? "true" : "false");
    }
    return 0;
}
