/* The reference semantics of a concept over terms: it really applies the rules. The terms are
 * ground: they have no variables. */
#ifndef WYL_REWRITE_APPLY_H
#define WYL_REWRITE_APPLY_H

#include "compiler/interp/interpreter.h"
#include "compiler/rewrite/rewrite.h"

bool apply_is_member(RewriteJob *job, const ATerm *term, const ATerm *class);

/* The rewritten term, or NULL if the clause does not apply. */
const ATerm *apply_clause(RewriteJob *job, const RewriteClause *clause, const ATerm *term);

typedef struct {
    bool (*visit)(void *context, const ATerm *term); /* returns true to stop */
    void *context;
} TermVisitor;

/* Visits each term that the step's rule or concept makes of this whole term. The step's context is
 * not used. Returns true if the visitor stopped it. */
bool apply_each(RewriteJob *job, const Application *step, const ATerm *term, TermVisitor visitor);

/* The longest prefix of the steps that applied: the initial term, and the one after each step. */
typedef struct {
    int steps;
    const ATerm **terms;
} RewriteTrace;

/* The verdict is unknown if the job fails. */
Verdict apply_sequence(RewriteJob *job, const RuleSequence *sequence, const ATerm *term,
                       RewriteTrace *progress);

/* Prints each term on the way, with the rule that made it. */
void apply_print(FILE *out, Arena *arena, const RuleSequence *sequence, RewriteTrace progress);

/* search.c: finds a shortest solution of a problem. Of several, it picks the one whose rules come
 * first in the domain, and whose places are outermost and leftmost. */

/* Sets the steps and the goal of `solution`. With `reuse`, each concept of the algebra can be a
 * step, and the solution need not be the shortest. Returns false after reporting an error. */
bool search_solve(RewriteJob *job, const ATerm *problem, bool reuse, RuleSequence *solution,
                  const Host *host);

/* random_terms.c: random terms, which are the same in every run. */

/* The text of term `index` for a concept. Most lie in its preimage, or fit its first step, or are
 * one change away from such a term. */
const char *sample_term(Arena *arena, const Algebra *algebra, const RuleSequence *sequence,
                        int index);

/* Tests each `repeat` on random terms that its rule accepts. Returns false after reporting one that
 * violates its postcondition. */
bool sample_postconditions(const Algebra *algebra, const Host *host);

#endif
