/* Rules that Tax has made of a dataset. Materials in which each side has as many pieces share a
 * Ruleset, so that a rule can range over kinds of piece. A vector has two attributes for each
 * piece, its place and its kind. The first piece's place is its square, and each other's is its
 * offset from that, numbered by measure_offset_index. */
#ifndef WYL_FIT_RULESET_H
#define WYL_FIT_RULESET_H

#include "compiler/fit/method.h"
#include "compiler/fit/tax.h"

/* Beside SORT_SQUARE and SORT_PIECE. */
enum { SORT_OFFSET = SORT_DIRECTION };

typedef struct {
    const MaterialRows *model; /* the first of its materials */
    Taxonomy taxonomy;
    size_t word_count;                   /* that have a bit for each rule */
    Array admitting[TAX_ATTRIBUTES_MAX]; /* for each value, the words of the rules that admit it */
} Ruleset;

typedef struct {
    const Dataset *dataset;
    int count;
    Ruleset *rulesets;
    int *ruleset_of; /* by material, where that has an instance */
} Rulebook;

/* Such as `square1`, `piece2` or `relation2`. */
const char *ruleset_attribute(Arena *arena, int attribute);

/* ruleset_text.c: as Method.describe, of a Rulebook. */
void ruleset_describe(const void *rulebook, Glossary *glossary, FILE *out);

#endif
