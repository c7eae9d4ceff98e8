/* Builds formulas. The one false formula is `not true`, and neither it nor `true` is ever a part of
 * another: this constant folding is what removes the inherited conditions that mention a dropped
 * name. */
#include "compiler/front/variables.h"

Formula *formula_new(VariableScope *scope, Formula formula)
{
    return arena_copy(scope->checker->arena, &formula, sizeof formula);
}

const Formula *formula_truth(VariableScope *scope, Span span, bool truth)
{
    const Formula *always = formula_new(scope, (Formula){FORMULA_TRUE, .span = span});
    return truth ? always : formula_new(scope, (Formula){FORMULA_NOT, span, .body = always});
}

bool formula_is_false(const Formula *formula)
{
    return formula->kind == FORMULA_NOT && formula->body->kind == FORMULA_TRUE;
}

const Formula *formula_not(VariableScope *scope, Span span, const Formula *body)
{
    if (formula_is_false(body))
        return body->body;
    return formula_new(scope, (Formula){FORMULA_NOT, span, .body = body});
}

const Formula *formula_equal(VariableScope *scope, Span span, Term a, Term b)
{
    return formula_new(scope, (Formula){FORMULA_EQUAL, span, .a = a, .b = b});
}

const Formula *formula_in(VariableScope *scope, Span span, Term term, Bits values)
{
    if (!bits_count(&values))
        return formula_truth(scope, span, false);
    return formula_new(scope, (Formula){FORMULA_IN, span, .a = term, .values = values});
}

static bool is_truth(const Formula *formula, bool truth)
{
    return truth ? formula->kind == FORMULA_TRUE : formula_is_false(formula);
}

void formula_add(Junction *junction, const Formula *part)
{
    if (part->kind == junction->kind)
        for (int i = 0; i < part->count; i++)
            formula_add(junction, part->parts[i]);
    else if (!is_truth(part, junction->kind == FORMULA_AND))
        ARENA_PUSH(junction->scope->checker->arena, junction->parts, junction->count, part);
}

const Formula *formula_join(const Junction *junction)
{
    bool neutral = junction->kind == FORMULA_AND;
    for (int i = 0; i < junction->count; i++)
        if (junction->count == 1 || is_truth(junction->parts[i], !neutral))
            return junction->parts[i];
    if (!junction->count)
        return formula_truth(junction->scope, junction->span, neutral);
    return formula_new(junction->scope, (Formula){junction->kind, junction->span, junction->count,
                                                  .parts = junction->parts});
}

const Formula *formula_both(VariableScope *scope, const Formula *a, const Formula *b)
{
    Junction both = {scope, FORMULA_AND, .span = a->span};
    formula_add(&both, a);
    formula_add(&both, b);
    return formula_join(&both);
}
