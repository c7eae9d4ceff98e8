/* Goal regression over rewrite rules. A set of terms is a ClauseSet of cases, each a pattern with
 * provisos. Every result is exact, provided that each `repeat` meets its postcondition. Where no
 * exact result exists, the job fails. */
#ifndef WYL_REWRITE_REGRESS_H
#define WYL_REWRITE_REGRESS_H

#include "compiler/rewrite/rewrite.h"

/* The members of a class that has no parameters. */
ClauseSet regress_class(RewriteJob *job, const ATerm *class);

/* The terms that the step rewrites into `after`. If the step is a rule, each case's right side is
 * the rewritten term. */
ClauseSet regress_step(RewriteJob *job, const Application *step, const ClauseSet *after);

ClauseSet regress_sequence(RewriteJob *job, const RuleSequence *sequence);

/* Do these clauses, once they are simplified, have the same cases as the preimage? */
bool regress_agrees(RewriteJob *job, const ClauseSet *clauses, const ClauseSet *preimage);

/* Do the cases match just one term, apart from the names of its symbols? */
bool regress_is_one_term(const ClauseSet *cases);

#endif
