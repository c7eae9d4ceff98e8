/* A clause's provisos only guide the choice of its values, so a sample may miss them. */
#include "compiler/rewrite/sample.h"

#include "compiler/rewrite/apply.h"
#include "compiler/support/diagnostic.h"
#include "runtime/random.h"

enum { DEPTH = 3, ATTEMPTS = 4, PROMISE_TRIALS = 200, PROMISE_BUDGET = 20000 };

typedef struct {
    Work work;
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

static const Form *any_symbol(Sampler *sampler)
{
    const char *name = pick(sampler, 4) ? "x" : "y";
    int64_t value = (unsigned char)*name;
    while (algebra_constructor(sampler->work.algebra, name, -1) >= 0)
        name = arena_format(sampler->work.arena, "%s_", name);
    return form_new(&sampler->work, (Form){FORM_SYMBOL, .value = value, .name = name});
}

static const Form *any_number(Sampler *sampler, Series series)
{
    int64_t first = series.least != INT64_MIN  ? series.least
                    : series.most != INT64_MAX ? series.most - 7 * series.step
                                               : series.remainder - 2 * series.step;
    return form_number(&sampler->work, first + pick(sampler, 8) * series.step);
}

static const Form *any_term(Sampler *sampler, int depth)
{
    if (depth <= 0 || pick(sampler, 3) == 0)
        return pick(sampler, 2) ? any_symbol(sampler) : any_number(sampler, SERIES_ALL);
    int index = pick(sampler, sampler->work.algebra->constructor_count);
    const TreeConstructor *constructor = &sampler->work.algebra->constructors[index];
    Form form = {FORM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < form.count; i++)
        form.parts[i] = any_term(sampler, depth - 1);
    return form_new(&sampler->work, form);
}

static const Form *any_instance(Sampler *sampler, const Rewrite *clause, const Form **values,
                                int depth);

/* Gives a value to each variable of the pattern that has none, and fills it. */
static const Form *completed(Sampler *sampler, const Form *pattern, const Form **values)
{
    if (pattern->kind == FORM_ARITHMETIC)
        return any_number(sampler, SERIES_ALL);
    if (pattern->kind == FORM_VARIABLE && !values[pattern->value])
        values[pattern->value] = any_term(sampler, 1);
    Form form = pattern->kind == FORM_VARIABLE ? *values[pattern->value] : *pattern;
    for (int i = 0; i < pattern->count; i++)
        form.parts[i] = completed(sampler, pattern->parts[i], values);
    return form_new(&sampler->work, form);
}

static const Form *any_member(Sampler *sampler, const Form *class, int depth)
{
    const Family *family = &sampler->work.algebra->classes[class->value];
    const Form *term = any_term(sampler, 0);
    for (int i = 0; depth > 0 && i < ATTEMPTS && !sampler->work.fault; i++) {
        Bindings values = {0};
        for (int j = 0; j < class->count; j++)
            values[j] = class->parts[j];
        term = any_instance(sampler, &family->clauses[pick(sampler, family->count)], values,
                            depth - 1);
        if (apply_is_member(&sampler->work, term, class))
            break;
    }
    return term;
}

/* Classes with arguments come last, when those have their values. */
static const Form *any_instance(Sampler *sampler, const Rewrite *clause, const Form **values,
                                int depth)
{
    for (int i = 0; i < 2 * clause->proviso_count; i++) {
        const Proviso *proviso = &clause->provisos[i % clause->proviso_count];
        const Form *subject = proviso->subject, *class = proviso->object;
        if (subject->kind != FORM_VARIABLE || values[subject->value] ||
            (class && class->count > 0 && i < clause->proviso_count))
            continue;
        values[subject->value] =
            class ? any_member(sampler, completed(sampler, class, values), depth)
            : proviso->kind == PROVISO_SYMBOL ? any_symbol(sampler)
                                              : any_number(sampler, proviso->series);
    }
    return completed(sampler, clause->left, values);
}

static const Form *any_of(Sampler *sampler, const Family *family)
{
    return any_instance(sampler, &family->clauses[pick(sampler, family->count)], (Bindings){0},
                        DEPTH);
}

/* The term with one part changed: a number a little, and a constructor for another. */
static const Form *changed(Sampler *sampler, const Form *term)
{
    const Algebra *algebra = sampler->work.algebra;
    Form form = *term;
    int other = pick(sampler, algebra->constructor_count);
    if (form.count > 0 && pick(sampler, 4)) {
        int index = pick(sampler, form.count);
        form.parts[index] = changed(sampler, form.parts[index]);
    } else if (form.kind == FORM_NUMBER && pick(sampler, 4)) {
        form.value += pick(sampler, 13) - 8;
    } else if (form.count > 0 && algebra->constructors[other].arity == form.count) {
        form.value = other;
        form.name = algebra->constructors[other].name;
    } else {
        return any_term(sampler, 1);
    }
    return form_new(&sampler->work, form);
}

static const Form *any_problem(Sampler *sampler, const Sequence *sequence)
{
    int kind = pick(sampler, 8);
    if (kind < 5 && sequence->preimage.count > 0)
        return any_of(sampler, &sequence->preimage);
    if (kind == 7 || sequence->count == 0)
        return any_term(sampler, DEPTH);
    Bindings values = {any_of(sampler, sequence->steps->rule)};
    return completed(sampler, sequence->steps->context.left, values);
}

const char *sample_term(Arena *arena, const Algebra *algebra, const Sequence *sequence, int index)
{
    Sampler sampler = sampler_for(arena, algebra, index);
    const Form *term = any_problem(&sampler, sequence);
    term = pick(&sampler, 2) ? changed(&sampler, term) : term;
    bool readable = term->size <= TREE_NODES_MAX && term->height <= TREE_DEPTH_MAX / 2;
    return form_text(arena, readable ? term : any_term(&sampler, 1));
}

static bool keeps_promise(const Algebra *algebra, const Rewrite *clause, const Host *host)
{
    bool kept = true;
    for (int i = 0; kept && i < PROMISE_TRIALS; i++) {
        Arena arena = {0};
        Sampler sampler = sampler_for(&arena, algebra, i);
        sampler.work.left = PROMISE_BUDGET;
        apply_clause(&sampler.work, clause, any_instance(&sampler, clause, (Bindings){0}, DEPTH));
        kept = !sampler.work.broken;
        if (!kept)
            diagnostic_error(host, sampler.work.place, NULL, "%s", sampler.work.fault);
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
            kept &= !rule->clauses[i].repeat || keeps_promise(algebra, &rule->clauses[i], host);
    return kept;
}
