/* Goal regression over rewrite rules. A set of terms is a ClauseSet of cases, each a pattern with
 * provisos. Every result is exact, provided that each `repeat` meets its postcondition. Where no
 * exact result exists, the job fails. */
#ifndef WYL_REWRITE_REGRESS_H
#define WYL_REWRITE_REGRESS_H

#include "compiler/rewrite/rewrite.h"

/* The members of a class that has no parameters. */
ClauseSet regress_class(RewriteJob *job, const ATerm *class);

/* The terms that the step rewrites into `after`. Each case's right side is the rewritten term. */
ClauseSet regress_step(RewriteJob *job, const Application *step, const ClauseSet *after);

ClauseSet regress_sequence(RewriteJob *job, const RuleSequence *sequence);

/* Do these clauses, once they are simplified, have the same cases as the preimage? */
bool regress_agrees(RewriteJob *job, const ClauseSet *clauses, const ClauseSet *preimage);

#endif
