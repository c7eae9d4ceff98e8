/* Finds a disjunction of conjunctions that covers the examples and few other rows, under minimum
 * description length. It knows conditions only as columns of bits. A row is covered if some window
 * meets every condition of some conjunction. */
#ifndef WYL_MOTIF_RULE_SEARCH_H
#define WYL_MOTIF_RULE_SEARCH_H

#include "compiler/motif/columns.h"
#include "runtime/host.h"

enum { CONJUNCTION_MAX = 12, DISJUNCTION_MAX = 12 };

typedef struct {
    int count;
    int conditions[CONJUNCTION_MAX];
} Conjunction;

typedef struct {
    int count;
    Conjunction lines[DISJUNCTION_MAX];
} Disjunction;

typedef struct {
    const ConditionColumns *columns;
    const Word *rows; /* a column of those to use */
    Word *promising;  /* or NULL; the conditions that enter a beam are added to this set */
} RuleSearch;

/* A first rule, from one quick search. If the host cancels, these two stop early. */
Disjunction rule_draft(RuleSearch search);

/* Fits a draft to these rows, which may be more than it has seen, and tries rivals to it. */
void rule_revise(RuleSearch search, Disjunction *rule, const Host *host);

/* Adds to each line what its examples share and its near misses lack; see near_misses.c. */
void rule_tighten(RuleSearch search, Disjunction *rule);

/* Adds to one conjunction the conditions that shorten the description, and drops none. */
void rule_specialize(RuleSearch search, Conjunction *line);

Coverage rule_coverage(RuleSearch search, const Disjunction *rule);

#endif
