/* The rules that Tax finds for a dataset. Materials with the same number of pieces on each side
 * share a Ruleset, so that a rule can range over kinds of piece. Each piece has two attributes, its
 * location and its kind. The first piece's location is its square. Any other's is its offset from
 * that square, numbered by measure_offset_index. */
#ifndef WYL_FIT_RULESET_H
#define WYL_FIT_RULESET_H

#include "compiler/fit/method.h"
#include "compiler/fit/tax.h"

/* The sort of an attribute is this, SORT_SQUARE or SORT_PIECE. */
enum { SORT_OFFSET = SORT_DIRECTION };

typedef struct {
    const MaterialRows *model; /* the first of its materials */
    Taxonomy taxonomy;
    size_t word_count;                    /* in a set with a bit for each rule */
    CTable admitting[TAX_ATTRIBUTES_MAX]; /* for each value, the set of rules that admit it */
} Ruleset;

typedef struct {
    const Dataset *dataset;
    int count;
    Ruleset *rulesets;
    int *ruleset_of; /* by material, where that has an instance */
} RulesModel;

/* Such as `square1`, `piece2` or `relation2`. */
const char *ruleset_attribute(Arena *arena, int attribute);

/* ruleset_text.c: as Method.describe, of a RulesModel. */
void ruleset_describe(const void *rulebook, Glossary *glossary, Node *concept);

#endif
