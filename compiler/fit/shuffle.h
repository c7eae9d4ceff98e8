/* Random orders of rows that are the same in every run. */
#ifndef WYL_FIT_SHUFFLE_H
#define WYL_FIT_SHUFFLE_H

#include "compiler/fit/dataset.h"
#include "runtime/random.h"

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
        shuffle_swap(rows + i * width, rows + random_at(i) % (i + 1) * width, width);
}

#endif
