/* Arithmetic progressions (strided intervals): the integers between two bounds that leave a given
 * remainder. Every result is normalized, so equal sets have equal fields. */
#ifndef WYL_REWRITE_SERIES_H
#define WYL_REWRITE_SERIES_H

#include "compiler/rewrite/form.h"

typedef struct {
    int64_t least, most; /* both are members, or else INT64_MIN and INT64_MAX for no bound */
    int64_t step, remainder;
} Series;

#define SERIES_ALL ((Series){INT64_MIN, INT64_MAX, 1, 0})

bool series_has(Series series, int64_t number);
bool series_equal(Series a, Series b);
bool series_is_empty(Series series);

/* The job fails if the result needs a number above INTEGER_MAX. */
Series series_intersect(Work *job, Series a, Series b);

/* Arithmetic that simplifies to (times * unknown + plus) / over. */
typedef struct {
    const Form *unknown; /* a variable, or a part that is not linear in one; NULL if `times` is 0 */
    int64_t times, plus, over;
} AffineTerm;

AffineTerm series_linear(const Form *aterm);

/* The unknown's values that put the result in `series`. All or none if there is no unknown. */
Series series_preimage(Work *job, AffineTerm linear, Series series);

/* The job fails if the arithmetic could overflow on the numbers that a term may hold. */
bool series_check_range(Work *job, const Form *arithmetic);

#endif
