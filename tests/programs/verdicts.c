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

enum { BLOCK = 64 };

int main(void)
{
    static JOIN(GAME, block) block;
    JOIN(GAME, position) position;
    char text[2048];
    uint64_t hits = 0;
    for (size_t i = 0; fgets(text, sizeof text, stdin); i = (i + 1) % BLOCK) {
        if (!JOIN(GAME, parse)(&position, text))
            return 1;
        bool holds = JOIN(GAME, CONCEPT)(&position);
        JOIN(GAME, block_set)(&block, i, &position);
        hits = (hits & ~((uint64_t)1 << i)) | (uint64_t)holds << i;
        if (i == BLOCK - 1 && JOIN(JOIN(GAME, CONCEPT), block)(&block) != hits)
            return 1;
        puts(holds ? "true" : "false");
    }
    return JOIN(JOIN(GAME, CONCEPT), block)(&block) != hits;
}
