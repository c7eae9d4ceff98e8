#include "compiler/rewrite/apply.h"

#include <string.h>

/* False if it is not a number. The divisor is positive, and a proviso makes division exact. */
static bool compute(RewriteJob *job, const ATerm *aterm, const ATerm *const *values,
                    int64_t *result)
{
    if (aterm->kind != ATERM_ARITHMETIC) {
        aterm = aterm->kind == ATERM_VARIABLE ? values[aterm->value] : aterm;
        *result = aterm->value;
        return aterm->kind == ATERM_NUMBER;
    }
    int64_t a, b;
    if (!compute(job, aterm->parts[0], values, &a) || !compute(job, aterm->parts[1], values, &b))
        return false;
    bool overflows = aterm->value == '+'   ? __builtin_add_overflow(a, b, result)
                     : aterm->value == '-' ? __builtin_sub_overflow(a, b, result)
                     : aterm->value == '*' ? __builtin_mul_overflow(a, b, result)
                                           : (*result = a / b, false);
    return !overflows || rewrite_fail(job, "a constant would overflow 64 bits: %lld %s %lld",
                                      (long long)a, aterm->name, (long long)b);
}

static const ATerm *rewrite_root(RewriteJob *job, const Repeat *repeat, const ATerm *term);

/* Fills a pattern and computes its arithmetic. With `repeat`, each part that is made is rewritten
 * until no rule applies, from the inside out. */
static const ATerm *build(RewriteJob *job, const ATerm *pattern, const ATerm *const *values,
                          const Repeat *repeat)
{
    if (pattern->kind == ATERM_VARIABLE)
        return values[pattern->value];
    ATerm aterm = *pattern;
    if (aterm.kind == ATERM_ARITHMETIC) {
        aterm = (ATerm){.kind = ATERM_NUMBER};
        compute(job, pattern, values, &aterm.value);
    }
    if (++job->depth > REWRITE_DEPTH_MAX && repeat)
        rewrite_fail(job,
                     "the rules do not stop: they loop, or need more than %d rewrites in a row",
                     REWRITE_DEPTH_MAX);
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = build(job, aterm.parts[i], values, repeat);
    const ATerm *term = aterm_new(job, aterm);
    term = repeat ? rewrite_root(job, repeat, term) : term;
    job->depth--;
    return term;
}

static bool meets(RewriteJob *job, const Proviso *proviso, const ATerm *const *values)
{
    int64_t number;
    if (proviso->kind == PROVISO_PROGRESSION)
        return compute(job, proviso->subject, values, &number) &&
               progression_has(proviso->progression, number) != proviso->negated;
    const ATerm *subject = build(job, proviso->subject, values, NULL);
    return proviso->kind == PROVISO_SYMBOL
               ? subject->kind == ATERM_SYMBOL
               : apply_is_member(job, subject, build(job, proviso->object, values, NULL));
}

/* The innermost clause is recorded first, and kept. */
static void record_error_place(RewriteJob *job, const RewriteClause *clause)
{
    if (job->error && !job->place.source)
        job->place = clause->span;
}

/* Does the term fit the clause's left side, and meet its provisos? Sets the value of each variable
 * but the first `given`. */
static bool fits_with(RewriteJob *job, const RewriteClause *clause, const ATerm *term,
                      const ATerm **values, int given)
{
    memset(values + given, 0, sizeof *values * (size_t)(clause->variable_count - given));
    bool fits = aterm_match(clause->left, term, values) && rewrite_spend(job);
    for (int i = 0; fits && i < clause->proviso_count; i++)
        fits = meets(job, &clause->provisos[i], values);
    record_error_place(job, clause);
    return fits;
}

bool apply_is_member(RewriteJob *job, const ATerm *term, const ATerm *class)
{
    const ClauseSet *family = &job->algebra->classes[class->value];
    Bindings values;
    memcpy(values, class->parts, sizeof class->parts);
    bool member = false;
    if (++job->depth > REWRITE_DEPTH_MAX)
        rewrite_fail(job, "classes rest on one another more than %d deep", REWRITE_DEPTH_MAX);
    for (int i = 0; !member && !job->error && i < family->count; i++)
        member = fits_with(job, &family->clauses[i], term, values, family->arity);
    job->depth--;
    return member;
}

/* Applies the first clause that matches the whole term, whose parts are already in normal form. */
static const ATerm *rewrite_root(RewriteJob *job, const Repeat *repeat, const ATerm *term)
{
    for (int i = 0; i < repeat->count; i++)
        for (int j = 0; j < repeat->rules[i]->count && !job->error; j++) {
            const RewriteClause *clause = &repeat->rules[i]->clauses[j];
            Bindings values;
            if (!fits_with(job, clause, term, values, 0))
                continue;
            term = build(job, clause->right, values, repeat);
            record_error_place(job, clause);
            return term;
        }
    return term;
}

static bool run_repeat(RewriteJob *job, const Repeat *repeat, const ATerm **values)
{
    const ATerm *start = build(job, repeat->start, values, NULL);
    const ATerm *end = values[repeat->postcondition.subject->value] =
        build(job, start, values, repeat);
    if (meets(job, &repeat->postcondition, values) || job->error)
        return !job->error;
    job->violated_postcondition = true;
    return rewrite_fail(job, "the repeat takes %.150s to %.150s, which is not in '%s'",
                        aterm_text(job->arena, start), aterm_text(job->arena, end),
                        repeat->postcondition.object->name);
}

const ATerm *apply_clause(RewriteJob *job, const RewriteClause *clause, const ATerm *term)
{
    Bindings values;
    bool applies = fits_with(job, clause, term, values, 0) &&
                   (!clause->repeat || run_repeat(job, clause->repeat, values));
    const ATerm *result = applies ? build(job, clause->right, values, NULL) : NULL;
    record_error_place(job, clause);
    return job->error ? NULL : result;
}

/* A concept whose first `path.steps` steps have been taken. */
typedef struct {
    RewriteJob *job;
    const RuleSequence *sequence;
    TermVisitor at_goal;
    RewriteTrace path, *best; /* no terms are kept if `best` is NULL */
    const ATerm **around;     /* the bindings of the current step's context */
} SequenceRun;

static bool follow(SequenceRun run, const ATerm *term);

static bool follow_result(void *context, const ATerm *result)
{
    SequenceRun run = *(const SequenceRun *)context;
    const Application *step = &run.sequence->steps[run.path.steps++];
    run.around[0] = result;
    return follow(run, aterm_fill(run.job, step->context.left, run.around));
}

static void record_progress(const SequenceRun *run, const ATerm *term)
{
    RewriteTrace path = run->path;
    path.terms[path.steps] = term;
    if (path.steps > run->best->steps || path.steps == run->sequence->count) {
        memcpy(run->best->terms, path.terms, sizeof *path.terms * (size_t)(path.steps + 1));
        run->best->steps = path.steps;
    }
}

static bool follow(SequenceRun run, const ATerm *term)
{
    if (run.best)
        record_progress(&run, term);
    if (run.path.steps == run.sequence->count)
        return apply_is_member(run.job, term, run.sequence->goal) &&
               run.at_goal.visit(run.at_goal.context, term);
    const Application *step = &run.sequence->steps[run.path.steps];
    Bindings values;
    run.around = values;
    return fits_with(run.job, &step->context, term, values, 0) &&
           apply_each(run.job, step, values[0], (TermVisitor){follow_result, &run});
}

bool apply_each(RewriteJob *job, const Application *step, const ATerm *term, TermVisitor visitor)
{
    if (step->concept)
        return follow((SequenceRun){job, step->concept, .at_goal = visitor}, term);
    for (int i = 0; i < step->rule->count && !job->error; i++) {
        const ATerm *result = apply_clause(job, &step->rule->clauses[i], term);
        if (result && visitor.visit(visitor.context, result))
            return true;
    }
    return false;
}

static bool stop(void *context, const ATerm *term)
{
    (void)context, (void)term;
    return true;
}

Verdict apply_sequence(RewriteJob *job, const RuleSequence *sequence, const ATerm *term,
                       RewriteTrace *progress)
{
    RewriteTrace path = {0, ARENA_ARRAY(job->arena, const ATerm *, sequence->count + 1)};
    *progress = (RewriteTrace){-1, ARENA_ARRAY(job->arena, const ATerm *, sequence->count + 1)};
    bool solved = follow((SequenceRun){job, sequence, {stop, NULL}, path, progress, NULL}, term);
    return job->error ? VERDICT_UNKNOWN : solved ? VERDICT_TRUE : VERDICT_FALSE;
}

void apply_print(FILE *out, Arena *arena, const RuleSequence *sequence, RewriteTrace progress)
{
    int width = 0;
    for (int i = 0; i < progress.steps; i++)
        if ((int)strlen(sequence->steps[i].rule->name) > width)
            width = (int)strlen(sequence->steps[i].rule->name);
    for (int i = 0; i <= progress.steps; i++)
        fprintf(out, "  %-*s  %s\n", width, i ? sequence->steps[i - 1].rule->name : "",
                aterm_text(arena, progress.terms[i]));
}
