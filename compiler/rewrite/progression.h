/* Arithmetic progressions (strided intervals): the integers between two bounds that leave a given
 * remainder. Every result is normalized, so equal sets have equal fields. */
#ifndef WYL_REWRITE_PROGRESSION_H
#define WYL_REWRITE_PROGRESSION_H

#include "compiler/rewrite/aterm.h"

typedef struct {
    int64_t least, most; /* both are members, or else INT64_MIN and INT64_MAX for no bound */
    int64_t step, remainder;
} Progression;

#define ALL_INTEGERS ((Progression){INT64_MIN, INT64_MAX, 1, 0})

bool progression_has(Progression progression, int64_t number);
bool progression_equal(Progression a, Progression b);
bool progression_is_empty(Progression progression);

/* The job fails if the result needs a number above INTEGER_MAX. */
Progression progression_intersect(RewriteJob *job, Progression a, Progression b);

/* Arithmetic that simplifies to (times * unknown + plus) / over. */
typedef struct {
    const ATerm
        *unknown; /* a variable, or a part that is not linear in one; NULL if `times` is 0 */
    int64_t times, plus, over;
} AffineTerm;

AffineTerm progression_linear(const ATerm *aterm);

/* The unknown's values that put the result in `progression`. All or none if there is no unknown. */
Progression progression_preimage(RewriteJob *job, AffineTerm linear, Progression progression);

/* The job fails if the arithmetic could overflow on the numbers that a term may hold. */
bool progression_check_range(RewriteJob *job, const ATerm *arithmetic);

#endif
