/* A dense number for each row of a material, here and in generated C alike. Each kind of piece
 * gives a digit, as in a Space; the anchor's counts only the squares that folding leaves it. */
#ifndef WYL_FIT_INDEX_H
#define WYL_FIT_INDEX_H

#include "compiler/fit/dataset.h"

#include <stdio.h>

typedef struct {
    const MaterialRows *material_rows;
    uint64_t size;
    uint32_t strides[MATERIAL_ROWS_MAX];
    const uint32_t *digits[MATERIAL_ROWS_MAX]; /* what each square adds to the digit of a role */
} Index;

const Index *index_open(Arena *arena, const MaterialRows *material_rows, bool folded);
uint32_t index_of(const Index *index, const Square *squares);

/* Prints `uint32_t @iNAME(const unsigned *at)`, and its tables. */
void index_print(const Index *index, const char *name, FILE *out);
size_t index_bytes(const Index *index);

#endif
