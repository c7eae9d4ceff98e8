/* The language of the symbolic learners. A complex gives each attribute a set of values, and covers
 * the instances that keep within them.
 *
 * An instance's profile has a bit for each input that is on, and after those a bit for each
 * attribute that is blank. A complex is held as the bits that it forbids. */
#ifndef WYL_FIT_TRAIN_COMPLEX_H
#define WYL_FIT_TRAIN_COMPLEX_H

#include "compiler/fit/train/kind.h"

typedef Word Profile[(INPUT_MAX + ATTRIBUTE_MAX) / WORD_BITS + 1];

/* A list of profiles or of complexes. */
typedef struct {
    int words; /* of each */
    size_t count, room;
    Word *items;
} Rows;

/* A learner of either symbolic kind begins with this. */
typedef struct {
    Learner learner;
    uint16_t *attributes; /* by input */
    Word *all_blank;      /* a profile */
    Rows cover;           /* it says true where one of these complexes covers the instance */
} Symbolic;

void symbolic_open(Symbolic *symbolic);
void symbolic_close(Symbolic *symbolic);
void symbolic_profile(const Symbolic *symbolic, Instance instance, Word *profile);
bool symbolic_covers(const Symbolic *symbolic, const Word *profile);

static inline int symbolic_bits(const Symbolic *symbolic)
{
    return schema_inputs(&symbolic->learner.schema) + symbolic->learner.schema.attribute_count;
}

static inline Word *rows_at(const Rows *rows, size_t i)
{
    return rows->items + i * (size_t)rows->words;
}

/* Adds a copy of the row, or with NULL a row of zeros. */
Word *rows_add(Rows *rows, const Word *row);

/* The last row takes its place. */
void rows_remove(Rows *rows, size_t i);

void rows_transfer(Rows *rows, Record *record);

static inline bool words_meet(const Word *a, const Word *b, int words)
{
    Word common = 0;
    for (int i = 0; i < words; i++)
        common |= a[i] & b[i];
    return common;
}

#endif
