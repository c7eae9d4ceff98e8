#include "compiler/rewrite/apply.h"

#include <string.h>

/* False if it is not a number. The divisor is positive, and a proviso makes division exact. */
static bool compute(Work *job, const Form *aterm, const Form *const *values, int64_t *result)
{
    if (aterm->kind != FORM_ARITHMETIC) {
        aterm = aterm->kind == FORM_VARIABLE ? values[aterm->value] : aterm;
        *result = aterm->value;
        return aterm->kind == FORM_NUMBER;
    }
    int64_t a, b;
    if (!compute(job, aterm->parts[0], values, &a) || !compute(job, aterm->parts[1], values, &b))
        return false;
    bool overflows = aterm->value == '+'   ? __builtin_add_overflow(a, b, result)
                     : aterm->value == '-' ? __builtin_sub_overflow(a, b, result)
                     : aterm->value == '*' ? __builtin_mul_overflow(a, b, result)
                                           : (*result = a / b, false);
    return !overflows || work_fail(job, "a constant would overflow 64 bits: %lld %s %lld",
                                   (long long)a, aterm->name, (long long)b);
}

static const Form *rewrite_root(Work *job, const Repeat *repeat, const Form *term);

/* Fills a pattern and computes its arithmetic. With `repeat`, each part that is made is rewritten
 * until no rule applies, from the inside out. */
static const Form *build(Work *job, const Form *pattern, const Form *const *values,
                         const Repeat *repeat)
{
    if (pattern->kind == FORM_VARIABLE)
        return values[pattern->value];
    Form aterm = *pattern;
    if (aterm.kind == FORM_ARITHMETIC) {
        aterm = (Form){.kind = FORM_NUMBER};
        compute(job, pattern, values, &aterm.value);
    }
    if (++job->depth > WORK_DEPTH_MAX && repeat)
        work_fail(job, "the rules do not stop: they loop, or need more than %d rewrites in a row",
                  WORK_DEPTH_MAX);
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = build(job, aterm.parts[i], values, repeat);
    const Form *term = form_new(job, aterm);
    term = repeat ? rewrite_root(job, repeat, term) : term;
    job->depth--;
    return term;
}

static bool meets(Work *job, const Proviso *proviso, const Form *const *values)
{
    int64_t number;
    if (proviso->kind == PROVISO_SERIES)
        return compute(job, proviso->subject, values, &number) &&
               series_has(proviso->series, number) != proviso->negated;
    const Form *subject = build(job, proviso->subject, values, NULL);
    return proviso->kind == PROVISO_SYMBOL
               ? subject->kind == FORM_SYMBOL
               : apply_is_member(job, subject, build(job, proviso->object, values, NULL));
}

/* The innermost clause is recorded first, and kept. */
static void record_error_place(Work *job, const Rewrite *clause)
{
    if (job->fault && !job->place.source)
        job->place = clause->span;
}

static bool fits_with(Work *job, const Rewrite *clause, const Form *term, const Form **values,
                      int given)
{
    memset(values + given, 0, sizeof *values * (size_t)(clause->variable_count - given));
    bool fits = form_match(clause->left, term, values) && work_spend(job);
    for (int i = 0; fits && i < clause->proviso_count; i++)
        fits = meets(job, &clause->provisos[i], values);
    record_error_place(job, clause);
    return fits;
}

bool apply_fits(Work *job, const Rewrite *clause, const Form *term, const Form **values)
{
    return fits_with(job, clause, term, values, 0);
}

bool apply_is_member(Work *job, const Form *term, const Form *class)
{
    const Family *family = &job->algebra->classes[class->value];
    Bindings values;
    memcpy(values, class->parts, sizeof class->parts);
    bool member = false;
    if (++job->depth > WORK_DEPTH_MAX)
        work_fail(job, "classes rest on one another more than %d deep", WORK_DEPTH_MAX);
    for (int i = 0; !member && !job->fault && i < family->count; i++)
        member = fits_with(job, &family->clauses[i], term, values, family->arity);
    job->depth--;
    return member;
}

/* Applies the first clause that matches the whole term, whose parts are already in normal form. */
static const Form *rewrite_root(Work *job, const Repeat *repeat, const Form *term)
{
    for (int i = 0; i < repeat->count; i++)
        for (int j = 0; j < repeat->rules[i]->count && !job->fault; j++) {
            const Rewrite *clause = &repeat->rules[i]->clauses[j];
            Bindings values;
            if (!apply_fits(job, clause, term, values))
                continue;
            term = build(job, clause->right, values, repeat);
            record_error_place(job, clause);
            return term;
        }
    return term;
}

static bool run_repeat(Work *job, const Repeat *repeat, const Form **values)
{
    const Form *start = build(job, repeat->start, values, NULL);
    const Form *end = values[repeat->postcondition.subject->value] =
        build(job, start, values, repeat);
    if (meets(job, &repeat->postcondition, values) || job->fault)
        return !job->fault;
    job->broken = true;
    return work_fail(job, "the repeat takes %.150s to %.150s, which is not in '%s'",
                     form_text(job->arena, start), form_text(job->arena, end),
                     repeat->postcondition.object->name);
}

const Form *apply_clause(Work *job, const Rewrite *clause, const Form *term)
{
    Bindings values;
    bool applies = apply_fits(job, clause, term, values) &&
                   (!clause->repeat || run_repeat(job, clause->repeat, values));
    const Form *result = applies ? build(job, clause->right, values, NULL) : NULL;
    record_error_place(job, clause);
    return job->fault ? NULL : result;
}

static bool follow(Work *job, const Sequence *sequence, Progress path, Progress *best)
{
    if (path.steps > best->steps || path.steps == sequence->count) {
        memcpy(best->terms, path.terms, sizeof *path.terms * (size_t)(path.steps + 1));
        best->steps = path.steps;
    }
    if (path.steps == sequence->count)
        return apply_is_member(job, path.terms[path.steps], sequence->goal);
    const Application *step = &sequence->steps[path.steps];
    Bindings values;
    if (!apply_fits(job, &step->context, path.terms[path.steps++], values))
        return false;
    const Form *here = values[0];
    for (int i = 0; i < step->rule->count; i++) {
        values[0] = apply_clause(job, &step->rule->clauses[i], here);
        if (!values[0])
            continue;
        path.terms[path.steps] = form_fill(job, step->context.left, values);
        if (follow(job, sequence, path, best))
            return true;
    }
    return false;
}

Verdict apply_sequence(Work *job, const Sequence *sequence, const Form *term, Progress *progress)
{
    Progress path = {0, ARENA_ARRAY(job->arena, const Form *, sequence->count + 1)};
    *progress = (Progress){-1, ARENA_ARRAY(job->arena, const Form *, sequence->count + 1)};
    path.terms[0] = term;
    bool solved = follow(job, sequence, path, progress);
    return job->fault ? VERDICT_UNKNOWN : solved ? VERDICT_TRUE : VERDICT_FALSE;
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
