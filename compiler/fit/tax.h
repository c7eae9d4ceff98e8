/* Tax, from section 2.3.4 of Flann's thesis. It compresses vectors of attributes by naming focus
 * sets: vectors that differ in one attribute alone become one, with a set of values there. The
 * descriptions cover exactly the vectors that were given, and do not depend on the order that those
 * came in. */
#ifndef WYL_FIT_TAX_H
#define WYL_FIT_TAX_H

#include "runtime/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { TAX_ATTRIBUTES_MAX = 64 };

/* Equal sets of one sort are one object. */
typedef struct TaxSet {
    int sort;
    int count;
    const uint16_t *values; /* in rising order */
    int index;              /* among the sets of two or more values; -1 for one value */
} TaxSet;

typedef struct {
    int attribute_count;
    int sorts[TAX_ATTRIBUTES_MAX]; /* attributes of one sort share their sets */
    size_t count;
    const uint16_t *values; /* vector after vector; some may be equal */
} TaxInput;

typedef struct {
    int attribute_count;
    int order[TAX_ATTRIBUTES_MAX]; /* in which it partitioned */
    size_t count;
    const TaxSet **descriptions; /* one after another, with a set for each attribute */
    int set_count;
    const TaxSet **sets; /* those of two or more values, the smallest first */
} Taxonomy;

Taxonomy tax_run(Arena *arena, const TaxInput *input, const int *order);

/* The order that gives the fewest descriptions, and then the fewest sets. It tries all orders where
 * that is quick, and otherwise improves on the attributes' own for a bounded time. */
Taxonomy tax_search(Arena *arena, const TaxInput *input);

/* The hierarchy: a set as the largest smaller sets that lie within it, and the values that are
 * left. */
typedef struct {
    int subset_count, value_count;
    const TaxSet **subsets;
    uint16_t *values;
} TaxParts;

TaxParts tax_parts(Arena *arena, const Taxonomy *taxonomy, const TaxSet *set);

bool tax_has(const TaxSet *set, int value);

#endif
