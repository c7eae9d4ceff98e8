/* Every input is within INTEGER_MAX, so a product of three fits in 64 bits. */
#include "compiler/rewrite/progression.h"

#include "compiler/front/ast_format.h"
#include "compiler/front/bounds.h"
#include "compiler/rewrite/rewrite.h"

#include <math.h>
#include <stdlib.h>

static const Progression NONE = {1, 0, 1, 0};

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

bool progression_has(Progression progression, int64_t number)
{
    return number >= progression.least && number <= progression.most &&
           modulo(number, progression.step) == progression.remainder;
}

bool progression_equal(Progression a, Progression b)
{
    return a.least == b.least && a.most == b.most && a.step == b.step && a.remainder == b.remainder;
}

bool progression_is_empty(Progression progression)
{
    return progression.least > progression.most;
}

static Progression too_large(RewriteJob *job)
{
    rewrite_fail(job, "a constant of the preimage would overflow: it may be at most %d",
                 INTEGER_MAX);
    return NONE;
}

static Progression normalized(RewriteJob *job, Progression progression)
{
    bool has_least = progression.least != INT64_MIN, has_most = progression.most != INT64_MAX;
    if (has_least)
        progression.least += modulo(progression.remainder - progression.least, progression.step);
    if (has_most)
        progression.most -= modulo(progression.most - progression.remainder, progression.step);
    if (progression_is_empty(progression))
        return NONE;
    if ((has_least && llabs(progression.least) > INTEGER_MAX) ||
        (has_most && llabs(progression.most) > INTEGER_MAX))
        return too_large(job);
    return progression.least == progression.most
               ? (Progression){progression.least, progression.most, 1, 0}
               : progression;
}

/* The members n for which `times * n + plus` is a multiple of `of`. */
static Progression narrowed(RewriteJob *job, Progression progression, int64_t times, int64_t plus,
                            int64_t of)
{
    int64_t step = progression.step * (of / gcd(times * progression.step, of));
    if (step > INTEGER_MAX)
        return too_large(job);
    for (int64_t n = progression.remainder; n < step; n += progression.step)
        if ((times * n + plus) % of == 0)
            return normalized(job, (Progression){progression.least, progression.most, step, n});
    return NONE;
}

Progression progression_intersect(RewriteJob *job, Progression a, Progression b)
{
    a.least = a.least > b.least ? a.least : b.least;
    a.most = a.most < b.most ? a.most : b.most;
    return narrowed(job, a, 1, -b.remainder, b.step);
}

static AffineTerm combined(int64_t sign, AffineTerm a, AffineTerm b)
{
    const ATerm *unknown = a.unknown ? a.unknown : b.unknown;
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

AffineTerm progression_linear(const ATerm *aterm)
{
    AffineTerm whole = {aterm, 1, 0, 1};
    if (aterm->kind != ATERM_ARITHMETIC)
        return aterm->kind == ATERM_NUMBER ? (AffineTerm){NULL, 0, aterm->value, 1} : whole;
    AffineTerm a = progression_linear(aterm->parts[0]), b = progression_linear(aterm->parts[1]);
    if (a.unknown && b.unknown && (aterm->value == '*' || !aterm_equal(a.unknown, b.unknown)))
        return whole;
    a = lowest(combined(aterm->value, a, b));
    bool fits =
        llabs(a.times) <= INTEGER_MAX && llabs(a.plus) <= INTEGER_MAX && a.over <= INTEGER_MAX;
    return fits ? a : whole;
}

static Progression negated(Progression progression)
{
    return (Progression){progression.most == INT64_MAX ? INT64_MIN : -progression.most,
                         progression.least == INT64_MIN ? INT64_MAX : -progression.least,
                         progression.step, modulo(-progression.remainder, progression.step)};
}

Progression progression_preimage(RewriteJob *job, AffineTerm linear, Progression progression)
{
    int64_t times = linear.times, plus = linear.plus, over = linear.over;
    if (times == 0)
        return over == 1 && progression_has(progression, plus) ? ALL_INTEGERS : NONE;
    if (times < 0)
        return progression_preimage(job, (AffineTerm){linear.unknown, -times, -plus, over},
                                    negated(progression));
    Progression bounds = ALL_INTEGERS;
    if (progression.least != INT64_MIN)
        bounds.least = -divide_down(plus - progression.least * over, times);
    if (progression.most != INT64_MAX)
        bounds.most = divide_down(progression.most * over - plus, times);
    return narrowed(job, bounds, times, plus - progression.remainder * over,
                    progression.step * over);
}

/* A bound on the result, and on each number on the way to it. */
static double magnitude(const ATerm *aterm)
{
    if (aterm->kind != ATERM_ARITHMETIC)
        return aterm->kind == ATERM_NUMBER ? fabs((double)aterm->value) + 1 : TREE_NUMBER_MAX;
    double a = magnitude(aterm->parts[0]), b = magnitude(aterm->parts[1]);
    return aterm->value == '*' ? a * b : aterm->value == '/' ? a : a + b;
}

bool progression_check_range(RewriteJob *job, const ATerm *arithmetic)
{
    return magnitude(arithmetic) < 9e18 ||
           rewrite_fail(job, "a test of %.200s could overflow 64 bits",
                        ast_format(job->arena, aterm_bare_syntax(job->arena, arithmetic)));
}
