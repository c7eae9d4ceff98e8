/* From a problem to a shortest solution. Of several, it is the one whose rules come first in the
 * domain, and whose places are outermost and leftmost. */
#ifndef WYL_REWRITE_SEARCH_H
#define WYL_REWRITE_SEARCH_H

#include "compiler/rewrite/algebra.h"
#include "runtime/host.h"

/* Sets the steps and the goal of `solution`. False after a message. */
bool search_solve(Work *work, const Form *problem, Sequence *solution, const Host *host);

#endif
