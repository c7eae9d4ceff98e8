/* The hypothesis language of the symbolic learners. A complex (Michalski's term) is a conjunction
 * that allows each attribute a set of values. It covers the instances that have only allowed
 * values.
 *
 * An instance's bit vector has a bit for each input that is on, and after those a bit for each
 * attribute that is blank. A complex is stored as the bits that it forbids. */
#ifndef WYL_FIT_TRAIN_COMPLEX_H
#define WYL_FIT_TRAIN_COMPLEX_H

#include "compiler/fit/train/kind.h"

typedef Word BitVector[(INPUT_MAX + ATTRIBUTE_MAX) / WORD_BITS + 1];

/* A list of bit vectors or of complexes. */
typedef struct {
    Arena *arena;
    int words; /* of each */
    size_t count, capacity;
    Word *items;
} BitRows;

/* A learner of either symbolic kind begins with this. */
typedef struct {
    Learner learner;
    uint16_t *attributes; /* by input */
    Word *all_blank;      /* the bit vector of an instance with no input on */
    BitRows cover;        /* it predicts true if one of these complexes covers the instance */
} SymbolicLearner;

void symbolic_open(SymbolicLearner *symbolic);
void symbolic_encode(const SymbolicLearner *symbolic, Instance instance, Word *vector);
bool symbolic_covers(const SymbolicLearner *symbolic, const Word *vector);

static inline int symbolic_bits(const SymbolicLearner *symbolic)
{
    return schema_inputs(&symbolic->learner.schema) + symbolic->learner.schema.attribute_count;
}

static inline Word *rows_at(const BitRows *rows, size_t i)
{
    return rows->items + i * (size_t)rows->words;
}

/* Adds a copy of the row, or with NULL a row of zeros. */
Word *rows_add(BitRows *rows, const Word *row);

/* The last row takes its place. */
void rows_remove(BitRows *rows, size_t i);

void rows_transfer(BitRows *rows, Serializer *serializer);

static inline bool words_intersect(const Word *a, const Word *b, int words)
{
    Word common = 0;
    for (int i = 0; i < words; i++)
        common |= a[i] & b[i];
    return common;
}

/* star.c: the step of Michalski's AQ that turns one example, the seed, into a complex. */

/* Bit vectors, stored both by row and by column. Each 64 rows make a block, which has a word for
 * each bit. */
typedef struct {
    BitRows vectors;
    BitRows blocks;
    const Word *all_blank;
    int *differing; /* by bit: in how many rows it differs from `all_blank` */
} ExampleSet;

void example_set_open(ExampleSet *set, const SymbolicLearner *symbolic);
void example_set_add(ExampleSet *set, const Word *vector);

/* Sets a bit of `rows` for each row that the complex covers, and clears the others. */
void example_set_covered(const ExampleSet *set, const Word *complex, Word *rows);

/* Finds a complex that covers the seed and no counterexample that differs from it, that forbids
 * nothing needlessly, and that covers many of the examples that have a bit in `wanted`. */
void star_find(const ExampleSet *examples, const ExampleSet *counterexamples, const Word *wanted,
               const Word *seed, Word *complex);

#endif
