#include "compiler/rewrite/apply.h"

#include <string.h>

/* False if it is not a number. The divisor is positive, and a proviso has the division exact. */
static bool compute(Work *work, const Form *form, const Form *const *values, int64_t *result)
{
    if (form->kind != FORM_ARITHMETIC) {
        form = form->kind == FORM_VARIABLE ? values[form->value] : form;
        *result = form->value;
        return form->kind == FORM_NUMBER;
    }
    int64_t a, b;
    if (!compute(work, form->parts[0], values, &a) || !compute(work, form->parts[1], values, &b))
        return false;
    bool overflows = form->value == '+'   ? __builtin_add_overflow(a, b, result)
                     : form->value == '-' ? __builtin_sub_overflow(a, b, result)
                     : form->value == '*' ? __builtin_mul_overflow(a, b, result)
                                          : (*result = a / b, false);
    return !overflows || work_fail(work, "a constant would overflow 64 bits: %lld %s %lld",
                                   (long long)a, form->name, (long long)b);
}

static const Form *rewrite_root(Work *work, const Repeat *repeat, const Form *term);

/* Fills a pattern and computes its arithmetic. With `repeat`, each part that is made is rewritten
 * until no rule applies, from the inside out. */
static const Form *build(Work *work, const Form *pattern, const Form *const *values,
                         const Repeat *repeat)
{
    if (pattern->kind == FORM_VARIABLE)
        return values[pattern->value];
    Form form = *pattern;
    if (form.kind == FORM_ARITHMETIC) {
        form = (Form){.kind = FORM_NUMBER};
        compute(work, pattern, values, &form.value);
    }
    if (++work->depth > WORK_DEPTH_MAX && repeat)
        work_fail(work, "the rules do not stop: they loop, or need more than %d rewrites in a row",
                  WORK_DEPTH_MAX);
    for (int i = 0; i < form.count; i++)
        form.parts[i] = build(work, form.parts[i], values, repeat);
    const Form *term = form_new(work, form);
    term = repeat ? rewrite_root(work, repeat, term) : term;
    work->depth--;
    return term;
}

static bool meets(Work *work, const Proviso *proviso, const Form *const *values)
{
    int64_t number;
    if (proviso->kind == PROVISO_SERIES)
        return compute(work, proviso->subject, values, &number) &&
               series_has(proviso->series, number) != proviso->negated;
    const Form *subject = build(work, proviso->subject, values, NULL);
    return proviso->kind == PROVISO_SYMBOL
               ? subject->kind == FORM_SYMBOL
               : apply_is_member(work, subject, build(work, proviso->object, values, NULL));
}

/* Keeps the place of the innermost clause that had the fault. */
static void blame(Work *work, const Rewrite *clause)
{
    if (work->fault && !work->place.source)
        work->place = clause->span;
}

static bool fits_with(Work *work, const Rewrite *clause, const Form *term, const Form **values,
                      int given)
{
    memset(values + given, 0, sizeof *values * (size_t)(clause->variable_count - given));
    bool fits = form_match(clause->left, term, values) && work_spend(work);
    for (int i = 0; fits && i < clause->proviso_count; i++)
        fits = meets(work, &clause->provisos[i], values);
    blame(work, clause);
    return fits;
}

bool apply_fits(Work *work, const Rewrite *clause, const Form *term, const Form **values)
{
    return fits_with(work, clause, term, values, 0);
}

bool apply_is_member(Work *work, const Form *term, const Form *class)
{
    const Family *family = &work->algebra->classes[class->value];
    Bindings values;
    memcpy(values, class->parts, sizeof class->parts);
    bool member = false;
    if (++work->depth > WORK_DEPTH_MAX)
        work_fail(work, "classes rest on one another more than %d deep", WORK_DEPTH_MAX);
    for (int i = 0; !member && !work->fault && i < family->count; i++)
        member = fits_with(work, &family->clauses[i], term, values, family->arity);
    work->depth--;
    return member;
}

/* No rule applies to any part of the term. The first clause that applies to the whole is taken. */
static const Form *rewrite_root(Work *work, const Repeat *repeat, const Form *term)
{
    for (int i = 0; i < repeat->count; i++)
        for (int j = 0; j < repeat->rules[i]->count && !work->fault; j++) {
            const Rewrite *clause = &repeat->rules[i]->clauses[j];
            Bindings values;
            if (!apply_fits(work, clause, term, values))
                continue;
            term = build(work, clause->right, values, repeat);
            blame(work, clause);
            return term;
        }
    return term;
}

static bool run_repeat(Work *work, const Repeat *repeat, const Form **values)
{
    const Form *start = build(work, repeat->start, values, NULL);
    const Form *end = values[repeat->promise.subject->value] = build(work, start, values, repeat);
    if (meets(work, &repeat->promise, values) || work->fault)
        return !work->fault;
    work->broken = true;
    return work_fail(work, "the repeat takes %.150s to %.150s, which is not in '%s'",
                     form_text(work->arena, start), form_text(work->arena, end),
                     repeat->promise.object->name);
}

const Form *apply_clause(Work *work, const Rewrite *clause, const Form *term)
{
    Bindings values;
    bool applies = apply_fits(work, clause, term, values) &&
                   (!clause->repeat || run_repeat(work, clause->repeat, values));
    const Form *result = applies ? build(work, clause->right, values, NULL) : NULL;
    blame(work, clause);
    return work->fault ? NULL : result;
}

static bool follow(Work *work, const Sequence *sequence, Progress path, Progress *best)
{
    if (path.steps > best->steps || path.steps == sequence->count) {
        memcpy(best->terms, path.terms, sizeof *path.terms * (size_t)(path.steps + 1));
        best->steps = path.steps;
    }
    if (path.steps == sequence->count)
        return apply_is_member(work, path.terms[path.steps], sequence->goal);
    const Application *step = &sequence->steps[path.steps];
    Bindings values;
    if (!apply_fits(work, &step->context, path.terms[path.steps++], values))
        return false;
    const Form *here = values[0];
    for (int i = 0; i < step->rule->count; i++) {
        values[0] = apply_clause(work, &step->rule->clauses[i], here);
        if (!values[0])
            continue;
        path.terms[path.steps] = form_fill(work, step->context.left, values);
        if (follow(work, sequence, path, best))
            return true;
    }
    return false;
}

Verdict apply_sequence(Work *work, const Sequence *sequence, const Form *term, Progress *progress)
{
    Progress path = {0, ARENA_ARRAY(work->arena, const Form *, sequence->count + 1)};
    *progress = (Progress){-1, ARENA_ARRAY(work->arena, const Form *, sequence->count + 1)};
    path.terms[0] = term;
    bool solved = follow(work, sequence, path, progress);
    return work->fault ? VERDICT_UNKNOWN : solved ? VERDICT_TRUE : VERDICT_FALSE;
}

void apply_print(FILE *out, Arena *arena, const Sequence *sequence, Progress progress)
{
    int width = 0;
    for (int i = 0; i < progress.steps; i++)
        if ((int)strlen(sequence->steps[i].rule->name) > width)
            width = (int)strlen(sequence->steps[i].rule->name);
    for (int i = 0; i <= progress.steps; i++)
        fprintf(out, "  %-*s  %s\n", width, i ? sequence->steps[i - 1].rule->name : "",
                form_text(arena, progress.terms[i]));
}
