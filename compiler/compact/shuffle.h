/* Random orders and samples that are the same in every run. */
#ifndef WYL_COMPACT_SHUFFLE_H
#define WYL_COMPACT_SHUFFLE_H

#include "compiler/compact/census.h"

/* Number `n` of the series SplitMix64. */
static inline uint64_t shuffle_number(uint64_t n)
{
    n = (n + 1) * 0x9e3779b97f4a7c15U;
    n = (n ^ n >> 30) * 0xbf58476d1ce4e5b9U;
    n = (n ^ n >> 27) * 0x94d049bb133111ebU;
    return n ^ n >> 31;
}

static inline void shuffle_swap(Square *a, Square *b, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        Square kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static inline void shuffle_rows(Square *rows, size_t count, size_t width)
{
    for (size_t i = 1; i < count; i++)
        shuffle_swap(rows + i * width, rows + shuffle_number(i) % (i + 1) * width, width);
}

#endif
