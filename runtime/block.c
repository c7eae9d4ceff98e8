/* The transposition works on 2x2 tiles: two words of two states at a time. */
#include "runtime/block.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

typedef Word Pair __attribute__((vector_size(2 * sizeof(Word))));

Word *block_new(const Game *game)
{
    size_t size = (size_t)game->state_words * BLOCK_SIZE * sizeof(Word) + CACHE_LINE;
    return memset(memory_check(aligned_alloc(CACHE_LINE, size)), 0, size);
}

static void fill_two_columns(Word *columns, const Word *words, ptrdiff_t stride)
{
#pragma GCC unroll 32
    for (int i = 0; i < BLOCK_SIZE; i += 2, words += 2 * stride) {
        Pair a, b;
        memcpy(&a, words, sizeof a);
        memcpy(&b, words + stride, sizeof b);
        Pair left = {a[0], b[0]}, right = {a[1], b[1]};
        memcpy(&columns[i], &left, sizeof left);
        memcpy(&columns[BLOCK_SIZE + i], &right, sizeof right);
    }
}

void block_fill(const Game *game, Word *block, const Word *states, int count)
{
    ptrdiff_t words = game->state_words;
    for (ptrdiff_t i = 0; i < words; i += 2) {
        ptrdiff_t word = i + 1 < words ? i : i - 1; /* an odd last column overlaps the one before */
        fill_two_columns(&block[word * BLOCK_SIZE], &states[word], words);
    }
    block[words * BLOCK_SIZE] = ~(Word)0 >> (BLOCK_SIZE - count);
}
