/* Finds a shortest solution of a problem. Of several, it picks the one whose rules come first in
 * the domain, and whose places are outermost and leftmost. */
#ifndef WYL_REWRITE_SEARCH_H
#define WYL_REWRITE_SEARCH_H

#include "compiler/rewrite/rewrite.h"
#include "runtime/host.h"

/* Sets the steps and the goal of `solution`. Returns false after reporting an error. */
bool search_solve(RewriteJob *job, const ATerm *problem, RuleSequence *solution, const Host *host);

#endif
