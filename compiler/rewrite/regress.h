/* Goal regression over rewrite rules. A set of terms is a Family of cases, each a pattern with
 * provisos. Every result is exact, given that each `repeat` keeps its promise; where that cannot
 * be, the work has a fault. */
#ifndef WYL_REWRITE_REGRESS_H
#define WYL_REWRITE_REGRESS_H

#include "compiler/rewrite/algebra.h"

/* The members of a class that has no parameters. */
Family regress_class(Work *work, const Form *class);

/* The terms that the step takes into `after`. Each case's right side is where its range meets that.
 */
Family regress_step(Work *work, const Application *step, const Family *after);

Family regress_sequence(Work *work, const Sequence *sequence);

/* Do these clauses, once they are simplified, have the same cases as the preimage? */
bool regress_agrees(Work *work, const Family *clauses, const Family *preimage);

#endif
