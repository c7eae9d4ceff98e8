/* The slow definition of a concept over terms: it applies the rules. Terms here have no variables.
 */
#ifndef WYL_REWRITE_APPLY_H
#define WYL_REWRITE_APPLY_H

#include "compiler/interp/interpreter.h"
#include "compiler/rewrite/algebra.h"

bool apply_is_member(Work *work, const Form *term, const Form *class);

/* Does the term fit the clause's left side, and meet its provisos? Sets each variable's value. */
bool apply_fits(Work *work, const Rewrite *clause, const Form *term, const Form **values);

/* What the clause makes of the term, or NULL if it does not apply. */
const Form *apply_clause(Work *work, const Rewrite *clause, const Form *term);

/* The furthest that the steps got: the first term, and the one after each step. */
typedef struct {
    int steps;
    const Form **terms;
} Progress;

/* The verdict is unknown after a fault. */
Verdict apply_sequence(Work *work, const Sequence *sequence, const Form *term, Progress *progress);

/* Prints each term on the way, with the rule that made it. */
void apply_print(FILE *out, Arena *arena, const Sequence *sequence, Progress progress);

#endif
