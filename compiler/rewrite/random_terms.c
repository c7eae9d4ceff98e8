/* A clause's provisos only guide the choice of its values, so a sample may miss them. */
#include "compiler/rewrite/apply.h"

#include "compiler/support/diagnostic.h"
#include "runtime/random.h"

enum { DEPTH = 3, RETRIES = 4, POSTCONDITION_SAMPLES = 200, POSTCONDITION_BUDGET = 20000 };

typedef struct {
    RewriteJob job;
    uint64_t next;
} Sampler;

static Sampler sampler_for(Arena *arena, const Algebra *algebra, int index)
{
    return (Sampler){rewrite_job(arena, algebra), (uint64_t)index << 32};
}

static int pick(Sampler *sampler, int count)
{
    return (int)(random_at(sampler->next++) % (uint64_t)count);
}

static const ATerm *random_symbol(Sampler *sampler)
{
    const char *name = pick(sampler, 4) ? "x" : "y";
    int64_t value = (unsigned char)*name;
    while (algebra_constructor(sampler->job.algebra, name, -1) >= 0)
        name = arena_format(sampler->job.arena, "%s_", name);
    return aterm_new(&sampler->job, (ATerm){ATERM_SYMBOL, .value = value, .name = name});
}

static const ATerm *random_number(Sampler *sampler, Progression progression)
{
    int64_t first = progression.least != INT64_MIN  ? progression.least
                    : progression.most != INT64_MAX ? progression.most - 7 * progression.step
                                                    : progression.remainder - 2 * progression.step;
    return aterm_number(&sampler->job, first + pick(sampler, 8) * progression.step);
}

static const ATerm *random_term(Sampler *sampler, int depth)
{
    if (depth <= 0 || pick(sampler, 3) == 0)
        return pick(sampler, 2) ? random_symbol(sampler) : random_number(sampler, ALL_INTEGERS);
    int index = pick(sampler, sampler->job.algebra->constructor_count);
    const TreeConstructor *constructor = &sampler->job.algebra->constructors[index];
    ATerm aterm = {ATERM_COMPOUND, constructor->arity, index, .name = constructor->name};
    for (int i = 0; i < aterm.count; i++)
        aterm.parts[i] = random_term(sampler, depth - 1);
    return aterm_new(&sampler->job, aterm);
}

static const ATerm *random_instance(Sampler *sampler, const RewriteClause *clause,
                                    const ATerm **values, int depth);

/* Gives a value to each variable of the pattern that has none, and fills it. */
static const ATerm *completed(Sampler *sampler, const ATerm *pattern, const ATerm **values)
{
    if (pattern->kind == ATERM_ARITHMETIC)
        return random_number(sampler, ALL_INTEGERS);
    if (pattern->kind == ATERM_VARIABLE && !values[pattern->value])
        values[pattern->value] = random_term(sampler, 1);
    ATerm aterm = pattern->kind == ATERM_VARIABLE ? *values[pattern->value] : *pattern;
    for (int i = 0; i < pattern->count; i++)
        aterm.parts[i] = completed(sampler, pattern->parts[i], values);
    return aterm_new(&sampler->job, aterm);
}

static const ATerm *random_member(Sampler *sampler, const ATerm *class, int depth)
{
    const ClauseSet *family = &sampler->job.algebra->classes[class->value];
    const ATerm *term = random_term(sampler, 0);
    for (int i = 0; depth > 0 && i < RETRIES && !sampler->job.error; i++) {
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
static const ATerm *random_instance(Sampler *sampler, const RewriteClause *clause,
                                    const ATerm **values, int depth)
{
    for (int i = 0; i < 2 * clause->proviso_count; i++) {
        const Proviso *proviso = &clause->provisos[i % clause->proviso_count];
        const ATerm *subject = proviso->subject, *class = proviso->object;
        if (subject->kind != ATERM_VARIABLE || values[subject->value] ||
            (class && class->count > 0 && i < clause->proviso_count))
            continue;
        values[subject->value] =
            class ? random_member(sampler, completed(sampler, class, values), depth)
            : proviso->kind == PROVISO_SYMBOL ? random_symbol(sampler)
                                              : random_number(sampler, proviso->progression);
    }
    return completed(sampler, clause->left, values);
}

static const ATerm *random_case(Sampler *sampler, const ClauseSet *family)
{
    return random_instance(sampler, &family->clauses[pick(sampler, family->count)], (Bindings){0},
                           DEPTH);
}

/* The term with one part changed: a number a little, and a constructor for another. */
static const ATerm *changed(Sampler *sampler, const ATerm *term)
{
    const Algebra *algebra = sampler->job.algebra;
    ATerm aterm = *term;
    int other = pick(sampler, algebra->constructor_count);
    if (aterm.count > 0 && pick(sampler, 4)) {
        int index = pick(sampler, aterm.count);
        aterm.parts[index] = changed(sampler, aterm.parts[index]);
    } else if (aterm.kind == ATERM_NUMBER && pick(sampler, 4)) {
        aterm.value += pick(sampler, 13) - 8;
    } else if (aterm.count > 0 && algebra->constructors[other].arity == aterm.count) {
        aterm.value = other;
        aterm.name = algebra->constructors[other].name;
    } else {
        return random_term(sampler, 1);
    }
    return aterm_new(&sampler->job, aterm);
}

static const ATerm *random_problem(Sampler *sampler, const RuleSequence *sequence)
{
    int kind = pick(sampler, 8);
    if (kind < 5 && sequence->preimage.count > 0)
        return random_case(sampler, &sequence->preimage);
    if (kind == 7 || sequence->count == 0 || sequence->steps->rule->count == 0)
        return random_term(sampler, DEPTH);
    Bindings values = {random_case(sampler, sequence->steps->rule)};
    return completed(sampler, sequence->steps->context.left, values);
}

const char *sample_term(Arena *arena, const Algebra *algebra, const RuleSequence *sequence,
                        int index)
{
    Sampler sampler = sampler_for(arena, algebra, index);
    const ATerm *term = random_problem(&sampler, sequence);
    term = pick(&sampler, 2) ? changed(&sampler, term) : term;
    bool readable = term->size <= TREE_NODES_MAX && term->height <= TREE_DEPTH_MAX / 2;
    return aterm_text(arena, readable ? term : random_term(&sampler, 1));
}

static bool meets_postcondition(const Algebra *algebra, const RewriteClause *clause,
                                const Host *host)
{
    bool kept = true;
    for (int i = 0; kept && i < POSTCONDITION_SAMPLES; i++) {
        Arena arena = {0};
        Sampler sampler = sampler_for(&arena, algebra, i);
        sampler.job.left = POSTCONDITION_BUDGET;
        apply_clause(&sampler.job, clause, random_instance(&sampler, clause, (Bindings){0}, DEPTH));
        kept = !sampler.job.violated_postcondition;
        if (!kept)
            diagnostic_error(host, sampler.job.place, NULL, "%s", sampler.job.error);
        arena_free(&arena);
    }
    return kept;
}

bool sample_postconditions(const Algebra *algebra, const Host *host)
{
    bool kept = true;
    for (const ClauseSet *rule = algebra->rules;
         rule && rule < algebra->rules + algebra->rule_count; rule++)
        for (int i = 0; i < rule->count; i++)
            kept &=
                !rule->clauses[i].repeat || meets_postcondition(algebra, &rule->clauses[i], host);
    return kept;
}
