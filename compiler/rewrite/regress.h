/* Goal regression over rewrite rules. A set of terms is a Family of cases, each a pattern with
 * provisos. Every result is exact, provided that each `repeat` meets its postcondition. Where no
 * exact result exists, the job fails. */
#ifndef WYL_REWRITE_REGRESS_H
#define WYL_REWRITE_REGRESS_H

#include "compiler/rewrite/algebra.h"

/* The members of a class that has no parameters. */
Family regress_class(Work *job, const Form *class);

/* The terms that the step rewrites into `after`. Each case's right side is the rewritten term. */
Family regress_step(Work *job, const Application *step, const Family *after);

Family regress_sequence(Work *job, const Sequence *sequence);

/* Do these clauses, once they are simplified, have the same cases as the preimage? */
bool regress_agrees(Work *job, const Family *clauses, const Family *preimage);

#endif
