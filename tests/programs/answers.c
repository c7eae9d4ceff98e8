/* Prints what four generated headers say of each FEN on standard input, as `wyl test` would, and
 * fails if a block's answers differ. It is C99 and C++ at once. */
#include "knight_fork.h"
#include "mate_in_1.h"
#include "mate_within_2.h"
#include "skewer.h"

#include <stdio.h>
#include <string.h>

enum { CONCEPTS = 4, BLOCK = 64 };

static const struct {
    bool (*one)(const wyl_chess_position *);
    uint64_t (*block)(const wyl_chess_block *);
} concepts[CONCEPTS] = {
    {wyl_chess_knight_fork, wyl_chess_knight_fork_block},
    {wyl_chess_skewer, wyl_chess_skewer_block},
    {wyl_chess_mate_in_1, wyl_chess_mate_in_1_block},
    {wyl_chess_mate_within_2, wyl_chess_mate_within_2_block},
};

/* Tests up to one block of lines, and returns how many there were, or -1. */
static int answer_block(void)
{
    wyl_chess_block block;
    uint64_t hits[CONCEPTS] = {0};
    char fen[256];
    int count = 0;
    memset(&block, 0, sizeof block);
    for (; count < BLOCK && fgets(fen, sizeof fen, stdin); count++) {
        wyl_chess_position position;
        bool valid = wyl_chess_parse(&position, fen);
        for (int i = 0; valid && i < CONCEPTS; i++) {
            bool hit = concepts[i].one(&position);
            hits[i] |= (uint64_t)hit << count;
            printf("%s%s", i ? "\t" : "", hit ? "true" : "false");
        }
        if (valid)
            wyl_chess_block_set(&block, count, &position);
        puts(valid ? "" : "error");
    }
    for (int i = 0; i < CONCEPTS; i++)
        if (concepts[i].block(&block) != hits[i])
            return -1;
    return count;
}

int main(void)
{
    int count = BLOCK;
    while (count == BLOCK)
        count = answer_block();
    if (count < 0)
        fputs("a block's answers differ\n", stderr);
    return count < 0;
}
