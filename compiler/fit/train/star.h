/* The step of Michalski's AQ that turns one example, the seed, into a complex. */
#ifndef WYL_FIT_TRAIN_STAR_H
#define WYL_FIT_TRAIN_STAR_H

#include "compiler/fit/train/complex.h"

/* Profiles, by row and by column. Each 64 rows make a block, which has a word for each bit. */
typedef struct {
    Rows profiles;
    Rows blocks;
    const Word *all_blank;
    int *differing; /* by bit: in how many rows it is not as in that profile */
} Casebook;

void casebook_open(Casebook *casebook, const Symbolic *symbolic);
void casebook_close(Casebook *casebook);
void casebook_add(Casebook *casebook, const Word *profile);

/* Sets a bit of `rows` for each row that the complex covers, and clears the others. */
void casebook_covered(const Casebook *casebook, const Word *complex, Word *rows);

/* Finds a complex that covers the seed and no counterexample that differs from it, that forbids
 * nothing needlessly, and that covers many of the examples that have a bit in `wanted`. */
void star_find(const Casebook *examples, const Casebook *counterexamples, const Word *wanted,
               const Word *seed, Word *complex);

#endif
