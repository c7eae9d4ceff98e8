/* Finds a disjunction of conjunctions that covers the examples and few other rows, by beam search
 * under minimum description length. It knows conditions only as columns of bits.
 *
 * A row (a puzzle or a game) has several windows, one for each ply at which the motif could occur,
 * and a column has a bit for each window. A row is covered if some window meets every condition of
 * some conjunction. */
#ifndef WYL_MOTIF_RULE_SEARCH_H
#define WYL_MOTIF_RULE_SEARCH_H

#include "runtime/bits.h"

enum { CONJUNCTION_MAX = 12, DISJUNCTION_MAX = 12 };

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

typedef struct {
    int count;
    int conditions[CONJUNCTION_MAX];
} Conjunction;

typedef struct {
    int count;
    Conjunction lines[DISJUNCTION_MAX];
} Disjunction;

/* Numbers of rows. */
typedef struct {
    int examples, others;
} Coverage;

static inline int row_group_end(const RowGroup *group)
{
    return group->plane_starts[group->plane_count];
}

/* How many of the group's rows have a bit in this column; and how many have the same bit in two. */
int row_group_count(const RowGroup *group, const Word *column);
int row_group_count_both(const RowGroup *group, const Word *column, const Word *mask);

/* Improves a rule, which may be empty, on the rows that have a bit in the column `rows`. False if
 * the host cancelled the search. */
bool rule_search(const ConditionColumns *columns, const Word *rows, Disjunction *rule);

/* Adds to one conjunction the conditions that shorten the description, and drops none. */
void rule_specialize(const ConditionColumns *columns, const Word *rows, Conjunction *line);

Coverage rule_coverage(const ConditionColumns *columns, const Word *rows, const Disjunction *rule);

#endif
