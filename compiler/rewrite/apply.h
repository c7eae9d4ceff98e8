/* The reference semantics of a concept over terms: it really applies the rules. The terms are
 * ground: they have no variables. */
#ifndef WYL_REWRITE_APPLY_H
#define WYL_REWRITE_APPLY_H

#include "compiler/interp/interpreter.h"
#include "compiler/rewrite/algebra.h"

bool apply_is_member(Work *job, const Form *term, const Form *class);

/* Does the term fit the clause's left side, and meet its provisos? Sets each variable's value. */
bool apply_fits(Work *job, const Rewrite *clause, const Form *term, const Form **values);

/* The rewritten term, or NULL if the clause does not apply. */
const Form *apply_clause(Work *job, const Rewrite *clause, const Form *term);

/* The longest prefix of the steps that applied: the initial term, and the one after each step. */
typedef struct {
    int steps;
    const Form **terms;
} Progress;

/* The verdict is unknown if the job fails. */
Verdict apply_sequence(Work *job, const Sequence *sequence, const Form *term, Progress *progress);

/* Prints each term on the way, with the rule that made it. */
void apply_print(FILE *out, Arena *arena, const Sequence *sequence, Progress progress);

#endif
