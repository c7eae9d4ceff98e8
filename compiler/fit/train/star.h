/* The step of Michalski's AQ that turns one example, the seed, into a complex. */
#ifndef WYL_FIT_TRAIN_STAR_H
#define WYL_FIT_TRAIN_STAR_H

#include "compiler/fit/train/complex.h"

/* Bit vectors, stored both by row and by column. Each 64 rows make a block, which has a word for
 * each bit. */
typedef struct {
    BitRows vectors;
    BitRows blocks;
    const Word *all_blank;
    int *differing; /* by bit: in how many rows it differs from `all_blank` */
} ExampleSet;

void example_set_open(ExampleSet *set, const SymbolicLearner *symbolic);
void example_set_close(ExampleSet *set);
void example_set_add(ExampleSet *set, const Word *vector);

/* Sets a bit of `rows` for each row that the complex covers, and clears the others. */
void example_set_covered(const ExampleSet *set, const Word *complex, Word *rows);

/* Finds a complex that covers the seed and no counterexample that differs from it, that forbids
 * nothing needlessly, and that covers many of the examples that have a bit in `wanted`. */
void star_find(const ExampleSet *examples, const ExampleSet *counterexamples, const Word *wanted,
               const Word *seed, Word *complex);

#endif
