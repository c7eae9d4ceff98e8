/* Conditions as columns of bits. A row (a puzzle, a game or a position) has several windows, one
 * for each place at which the motif could occur, and a column has a bit for each window. */
#ifndef WYL_MOTIF_COLUMNS_H
#define WYL_MOTIF_COLUMNS_H

#include "runtime/bits.h"

#include <stddef.h>

/* The part of a column that belongs to the examples, or to the other rows. Rows are sorted by their
 * number of windows, most first. Plane j has a bit for window j of each row that has one, so the
 * union of the planes has a bit for each row. */
typedef struct {
    int row_count, plane_count;
    int *plane_starts; /* in words from the start of the column; one more than there are planes */
} RowGroup;

typedef struct {
    RowGroup examples, others; /* the examples come first in a column */
    int count;
    float *costs; /* the bits that it takes to state each condition */
    /* The two parts of all columns, stored apart since most conditions fail on the first. */
    Word *example_bits, *other_bits;
} ConditionColumns;

/* Numbers of rows. */
typedef struct {
    int examples, others;
} Coverage;

/* Without an instruction for it, __builtin_popcountll is a slower library call. */
static inline int word_count_bits(Word word)
{
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static inline int row_group_end(const RowGroup *group)
{
    return group->plane_starts[group->plane_count];
}

static inline int row_group_plane_words(const RowGroup *group, int plane)
{
    return plane < group->plane_count ? group->plane_starts[plane + 1] - group->plane_starts[plane]
                                      : 0;
}

/* Runs a statement with `at` set to each word of a column that has the rows of this word. */
#define EACH_PLANE(at, group, word)                                                                \
    for (int plane = 0, at; (word) < row_group_plane_words(group, plane) &&                        \
                            ((at) = (group)->plane_starts[plane] + (word), true);                  \
         plane++)

/* How many of the group's rows have the same bit in two columns. */
static inline int row_group_count_both(const RowGroup *group, const Word *column, const Word *mask)
{
    int count = 0;
    for (int word = 0; word < row_group_plane_words(group, 0); word++) {
        Word rows = 0;
        EACH_PLANE (at, group, word)
            rows |= column[at] & mask[at];
        count += word_count_bits(rows);
    }
    return count;
}

static inline int row_group_count(const RowGroup *group, const Word *column)
{
    return row_group_count_both(group, column, column);
}

static inline Coverage columns_coverage(const ConditionColumns *columns, const Word *column)
{
    return (Coverage){row_group_count(&columns->examples, column),
                      row_group_count(&columns->others, column)};
}

/* The examples' part of a condition's column, and a word of the other part by its place in the
 * whole. */
static inline const Word *columns_examples(const ConditionColumns *columns, int condition)
{
    return columns->example_bits + (ptrdiff_t)condition * row_group_end(&columns->examples);
}

static inline const Word *columns_other_word(const ConditionColumns *columns, int condition,
                                             int word)
{
    int first = row_group_end(&columns->examples);
    return &columns->other_bits[(ptrdiff_t)condition * (row_group_end(&columns->others) - first) +
                                word - first];
}

#endif
