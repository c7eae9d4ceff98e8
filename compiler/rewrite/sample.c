/* A clause's provisos only guide the choice of its values, so a sample may miss them. */
#include "compiler/rewrite/sample.h"

#include "compiler/rewrite/apply.h"
#include "compiler/support/diagnostic.h"
#include "runtime/random.h"

enum { DEPTH = 3, RETRIES = 4, POSTCONDITION_SAMPLES = 200, POSTCONDITION_BUDGET = 20000 };

typedef struct {
    Work job;
    uint64_t next;
} Sampler;

static Sampler sampler_for(Arena *arena, const Algebra *algebra, int index)
{
    return (Sampler){algebra_work(arena, algebra), (uint64_t)index << 32};
}

static int pick(Sampler *sampler, int count)
{
    return (int)(random_at(sampler->next++) % (uint64_t)count);
}

static const Form *random_symbol(Sampler *sampler)
{
    const char *name = pick(sampler, 4) ? "x" : "y";
    int64_t value = (unsigned char)*name;
    while (algebra_constructor(sampler->job.algebra, name, -1) >= 0)
        name = arena_format(sampler->job.arena, "%s_", name);
    return form_new(&sampler->job, (Form){FORM_SYMBOL, .value = value, .name = name});
}

static const Form *random_number(Sampler *sampler, Series series)
{
    int64_t first = series.least != INT64_MIN  ? series.least
                    : series.most != INT64_MAX ? series.most - 7 * series.step
                                               : series.remainder - 2 * series.step;
    return form_number(&sampler->job, first + pick(sampler, 8) * series.step);
}

static const Form *random_term(Sampler *sampler, int depth)
{
    if (depth <= 0 || pick(sampler, 3) == 0)
        return pick(sampler, 2) ? random_symbol(sampler) : random_number(sampler, SERIES_ALL);
    int index = pick(sampler, sampler->job.algebra->constructor_count);
    const TreeConstructor *constructor = &sampler->job.algebra->constructors[index];
    Form aterm = {FORM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = random_term(sampler, depth - 1);
    return form_new(&sampler->job, aterm);
}

static const Form *random_instance(Sampler *sampler, const Rewrite *clause, const Form **values,
                                   int depth);

/* Gives a value to each variable of the pattern that has none, and fills it. */
static const Form *completed(Sampler *sampler, const Form *pattern, const Form **values)
{
    if (pattern->kind == FORM_ARITHMETIC)
        return random_number(sampler, SERIES_ALL);
    if (pattern->kind == FORM_VARIABLE && !values[pattern->value])
        values[pattern->value] = random_term(sampler, 1);
    Form aterm = pattern->kind == FORM_VARIABLE ? *values[pattern->value] : *pattern;
    for (int i = 0; i < pattern->count; i++)
        aterm.parts[i] = completed(sampler, pattern->parts[i], values);
    return form_new(&sampler->job, aterm);
}

static const Form *random_member(Sampler *sampler, const Form *class, int depth)
{
    const Family *family = &sampler->job.algebra->classes[class->value];
    const Form *term = random_term(sampler, 0);
    for (int i = 0; depth > 0 && i < RETRIES && !sampler->job.fault; i++) {
        Bindings values = {0};
        for (int j = 0; j < class->count; j++)
            values[j] = class->parts[j];
        term = random_instance(sampler, &family->clauses[pick(sampler, family->count)], values,
                               depth - 1);
        if (apply_is_member(&sampler->job, term, class))
            break;
    }
    return term;
}

/* Classes with arguments come last, when those have their values. */
static const Form *random_instance(Sampler *sampler, const Rewrite *clause, const Form **values,
                                   int depth)
{
    for (int i = 0; i < 2 * clause->proviso_count; i++) {
        const Proviso *proviso = &clause->provisos[i % clause->proviso_count];
        const Form *subject = proviso->subject, *class = proviso->object;
        if (subject->kind != FORM_VARIABLE || values[subject->value] ||
            (class && class->count > 0 && i < clause->proviso_count))
            continue;
        values[subject->value] =
            class ? random_member(sampler, completed(sampler, class, values), depth)
            : proviso->kind == PROVISO_SYMBOL ? random_symbol(sampler)
                                              : random_number(sampler, proviso->series);
    }
    return completed(sampler, clause->left, values);
}

static const Form *random_case(Sampler *sampler, const Family *family)
{
    return random_instance(sampler, &family->clauses[pick(sampler, family->count)], (Bindings){0},
                           DEPTH);
}

/* The term with one part changed: a number a little, and a constructor for another. */
static const Form *changed(Sampler *sampler, const Form *term)
{
    const Algebra *algebra = sampler->job.algebra;
    Form aterm = *term;
    int other = pick(sampler, algebra->constructor_count);
    if (aterm.count > 0 && pick(sampler, 4)) {
        int index = pick(sampler, aterm.count);
        aterm.parts[index] = changed(sampler, aterm.parts[index]);
    } else if (aterm.kind == FORM_NUMBER && pick(sampler, 4)) {
        aterm.value += pick(sampler, 13) - 8;
    } else if (aterm.count > 0 && algebra->constructors[other].arity == aterm.count) {
        aterm.value = other;
        aterm.name = algebra->constructors[other].name;
    } else {
        return random_term(sampler, 1);
    }
    return form_new(&sampler->job, aterm);
}

static const Form *random_problem(Sampler *sampler, const Sequence *sequence)
{
    int kind = pick(sampler, 8);
    if (kind < 5 && sequence->preimage.count > 0)
        return random_case(sampler, &sequence->preimage);
    if (kind == 7 || sequence->count == 0)
        return random_term(sampler, DEPTH);
    Bindings values = {random_case(sampler, sequence->steps->rule)};
    return completed(sampler, sequence->steps->context.left, values);
}

const char *sample_term(Arena *arena, const Algebra *algebra, const Sequence *sequence, int index)
{
    Sampler sampler = sampler_for(arena, algebra, index);
    const Form *term = random_problem(&sampler, sequence);
    term = pick(&sampler, 2) ? changed(&sampler, term) : term;
    bool readable = term->size <= TREE_NODES_MAX && term->height <= TREE_DEPTH_MAX / 2;
    return form_text(arena, readable ? term : random_term(&sampler, 1));
}

static bool meets_postcondition(const Algebra *algebra, const Rewrite *clause, const Host *host)
{
    bool kept = true;
    for (int i = 0; kept && i < POSTCONDITION_SAMPLES; i++) {
        Arena arena = {0};
        Sampler sampler = sampler_for(&arena, algebra, i);
        sampler.job.left = POSTCONDITION_BUDGET;
        apply_clause(&sampler.job, clause, random_instance(&sampler, clause, (Bindings){0}, DEPTH));
        kept = !sampler.job.broken;
        if (!kept)
            diagnostic_error(host, sampler.job.place, NULL, "%s", sampler.job.fault);
        arena_free(&arena);
    }
    return kept;
}

bool sample_promises(const Algebra *algebra, const Host *host)
{
    bool kept = true;
    for (const Family *rule = algebra->rules; rule && rule < algebra->rules + algebra->rule_count;
         rule++)
        for (int i = 0; i < rule->count; i++)
            kept &=
                !rule->clauses[i].repeat || meets_postcondition(algebra, &rule->clauses[i], host);
    return kept;
}
