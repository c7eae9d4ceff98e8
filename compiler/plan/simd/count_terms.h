/* Writes the number of a case's moves as a sum of population counts. Moves in one direction never
 * share a destination, so each direction takes one shift or fill. */
#ifndef WYL_PLAN_SIMD_COUNT_TERMS_H
#define WYL_PLAN_SIMD_COUNT_TERMS_H

#include "compiler/plan/regression/move_cases.h"

/* The steps or open rays in one direction from `sources` to `targets`, each counted `times`. */
typedef struct {
    Op op;
    int direction, times;
    Expr *sources, *targets;
    Expr *screens; /* if not NULL, the ray must first pass one of these pieces */
} CountTerm;

typedef struct {
    CountTerm *items;
    int count;
} CountTerms;

/* False if the join's moves are not of that form. `from` is its first square, or NULL for either.
 */
bool count_terms_find(Graph *graph, Join join, const Expr *from, CountTerms *terms);
/* The destinations of a term's moves. */
Expr *count_term_reach(Graph *graph, CountTerm term);
/* Adds a term, or merges it with one that differs only in its sources. */
void count_terms_add(Graph *graph, CountTerms *terms, CountTerm term);

#endif
