/* Random terms, which are the same in every run. */
#ifndef WYL_REWRITE_RANDOM_TERMS_H
#define WYL_REWRITE_RANDOM_TERMS_H

#include "compiler/rewrite/rewrite.h"
#include "runtime/host.h"

/* The text of term `index` for a concept. Most lie in its preimage, or fit its first step, or are
 * one change away from such a term. */
const char *sample_term(Arena *arena, const Algebra *algebra, const RuleSequence *sequence,
                        int index);

/* Tests each `repeat` on random terms that its rule accepts. Returns false after reporting one that
 * violates its postcondition. */
bool sample_postconditions(const Algebra *algebra, const Host *host);

#endif
