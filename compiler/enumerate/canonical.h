/* Maps positions that have few pieces, of any material, to one of their symmetric images, so that a
 * search can treat all the images as one position. */
#ifndef WYL_ENUMERATE_CANONICAL_H
#define WYL_ENUMERATE_CANONICAL_H

#include "compiler/enumerate/symmetry.h"
#include "compiler/support/hash_table.h"

/* Set the first two fields, and leave the last zeroed. */
typedef struct {
    Arena *arena;
    const Program *program;
    HashTable materials; /* those met so far, for each concept */
} CanonicalForms;

/* An image of the state in `buffer` that has the same verdict. NULL if the state has flags, or too
 * many pieces for a tablebase. */
const Word *canonical_form(CanonicalForms *forms, const Concept *concept, const Word *state,
                           Word *buffer);

#endif
