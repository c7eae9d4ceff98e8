/* What arithmetic can ask of one whole number: to lie between bounds, and to leave a remainder.
 * Every Series that is returned is in its simplest form, so equal sets have equal fields. */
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

/* It is a fault if the result needs a number that the language cannot spell. */
Series series_meet(Work *work, Series a, Series b);

/* Arithmetic that comes to (times * unknown + plus) / over. */
typedef struct {
    const Form *unknown; /* a variable, or a part that is not linear in one; NULL if `times` is 0 */
    int64_t times, plus, over;
} Linear;

Linear series_linear(const Form *form);

/* The values of the unknown that put the result in `series`. With no unknown, that is all or none.
 */
Series series_preimage(Work *work, Linear linear, Series series);

/* It is a fault if the arithmetic could overflow on the numbers that a term may hold. */
bool series_check_range(Work *work, const Form *arithmetic);

#endif
