/* Every input is within INTEGER_MAX, so a product of three fits in 64 bits. */
#include "compiler/rewrite/series.h"

#include "compiler/front/bounds.h"
#include "compiler/rewrite/algebra.h"

#include <math.h>
#include <stdlib.h>

static const Series NONE = {1, 0, 1, 0};

static int64_t modulo(int64_t number, int64_t step)
{
    return (number % step + step) % step;
}

static int64_t divide_down(int64_t number, int64_t by)
{
    return (number - modulo(number, by)) / by;
}

static int64_t gcd(int64_t a, int64_t b)
{
    return b ? gcd(b, a % b) : llabs(a);
}

bool series_has(Series series, int64_t number)
{
    return number >= series.least && number <= series.most &&
           modulo(number, series.step) == series.remainder;
}

bool series_equal(Series a, Series b)
{
    return a.least == b.least && a.most == b.most && a.step == b.step && a.remainder == b.remainder;
}

bool series_is_empty(Series series)
{
    return series.least > series.most;
}

static Series too_large(Work *job)
{
    work_fail(job, "a constant of the preimage would overflow: it may be at most %d", INTEGER_MAX);
    return NONE;
}

static Series normalized(Work *job, Series series)
{
    bool has_least = series.least != INT64_MIN, has_most = series.most != INT64_MAX;
    if (has_least)
        series.least += modulo(series.remainder - series.least, series.step);
    if (has_most)
        series.most -= modulo(series.most - series.remainder, series.step);
    if (series_is_empty(series))
        return NONE;
    if ((has_least && llabs(series.least) > INTEGER_MAX) ||
        (has_most && llabs(series.most) > INTEGER_MAX))
        return too_large(job);
    return series.least == series.most ? (Series){series.least, series.most, 1, 0} : series;
}

/* The members n for which `times * n + plus` is a multiple of `of`. */
static Series narrowed(Work *job, Series series, int64_t times, int64_t plus, int64_t of)
{
    int64_t step = series.step * (of / gcd(times * series.step, of));
    if (step > INTEGER_MAX)
        return too_large(job);
    for (int64_t n = series.remainder; n < step; n += series.step)
        if ((times * n + plus) % of == 0)
            return normalized(job, (Series){series.least, series.most, step, n});
    return NONE;
}

Series series_intersect(Work *job, Series a, Series b)
{
    a.least = a.least > b.least ? a.least : b.least;
    a.most = a.most < b.most ? a.most : b.most;
    return narrowed(job, a, 1, -b.remainder, b.step);
}

static AffineTerm combined(int64_t sign, AffineTerm a, AffineTerm b)
{
    const Form *unknown = a.unknown ? a.unknown : b.unknown;
    if (sign == '/')
        return (AffineTerm){unknown, a.times, a.plus, a.over * b.plus};
    if (sign == '*')
        return (AffineTerm){unknown, a.times * b.plus + b.times * a.plus, a.plus * b.plus,
                            a.over * b.over};
    int64_t scale = sign == '+' ? a.over : -a.over;
    return (AffineTerm){unknown, a.times * b.over + b.times * scale,
                        a.plus * b.over + b.plus * scale, a.over * b.over};
}

static AffineTerm lowest(AffineTerm linear)
{
    int64_t factor = gcd(gcd(linear.times, linear.plus), linear.over);
    return (AffineTerm){linear.times ? linear.unknown : NULL, linear.times / factor,
                        linear.plus / factor, linear.over / factor};
}

AffineTerm series_linear(const Form *aterm)
{
    AffineTerm whole = {aterm, 1, 0, 1};
    if (aterm->kind != FORM_ARITHMETIC)
        return aterm->kind == FORM_NUMBER ? (AffineTerm){NULL, 0, aterm->value, 1} : whole;
    AffineTerm a = series_linear(aterm->parts[0]), b = series_linear(aterm->parts[1]);
    if (a.unknown && b.unknown && (aterm->value == '*' || !form_equal(a.unknown, b.unknown)))
        return whole;
    a = lowest(combined(aterm->value, a, b));
    bool fits =
        llabs(a.times) <= INTEGER_MAX && llabs(a.plus) <= INTEGER_MAX && a.over <= INTEGER_MAX;
    return fits ? a : whole;
}

static Series negated(Series series)
{
    return (Series){series.most == INT64_MAX ? INT64_MIN : -series.most,
                    series.least == INT64_MIN ? INT64_MAX : -series.least, series.step,
                    modulo(-series.remainder, series.step)};
}

Series series_preimage(Work *job, AffineTerm linear, Series series)
{
    int64_t times = linear.times, plus = linear.plus, over = linear.over;
    if (times == 0)
        return over == 1 && series_has(series, plus) ? SERIES_ALL : NONE;
    if (times < 0)
        return series_preimage(job, (AffineTerm){linear.unknown, -times, -plus, over},
                               negated(series));
    Series bounds = SERIES_ALL;
    if (series.least != INT64_MIN)
        bounds.least = -divide_down(plus - series.least * over, times);
    if (series.most != INT64_MAX)
        bounds.most = divide_down(series.most * over - plus, times);
    return narrowed(job, bounds, times, plus - series.remainder * over, series.step * over);
}

/* A bound on the result, and on each number on the way to it. */
static double magnitude(const Form *aterm)
{
    if (aterm->kind != FORM_ARITHMETIC)
        return aterm->kind == FORM_NUMBER ? fabs((double)aterm->value) + 1 : TREE_NUMBER_MAX;
    double a = magnitude(aterm->parts[0]), b = magnitude(aterm->parts[1]);
    return aterm->value == '*' ? a * b : aterm->value == '/' ? a : a + b;
}

bool series_check_range(Work *job, const Form *arithmetic)
{
    return magnitude(arithmetic) < 9e18 || work_fail(job, "a test of %.200s could overflow 64 bits",
                                                     form_bare_text(job->arena, arithmetic));
}
