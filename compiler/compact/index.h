/* A dense number for each row of a lineup, here and in generated C alike. Each kind of piece gives
 * a digit, as in a Space; the anchor's counts only the squares that folding leaves it. */
#ifndef WYL_COMPACT_INDEX_H
#define WYL_COMPACT_INDEX_H

#include "compiler/compact/census.h"

#include <stdio.h>

typedef struct {
    const Lineup *lineup;
    uint64_t size;
    uint32_t strides[LINEUP_MAX];
    const uint32_t *digits[LINEUP_MAX]; /* what each square adds to the digit of a role */
} Index;

const Index *index_open(Arena *arena, const Lineup *lineup, bool folded);
uint32_t index_of(const Index *index, const Square *squares);

/* Prints `uint32_t @iNAME(const unsigned *at)`, and its tables. */
void index_print(const Index *index, const char *name, FILE *out);
size_t index_bytes(const Index *index);

#endif
