/* A case is solved by reducing one proviso at a time: an equation by unification, a class by trying
 * each of its clauses, and arithmetic on one variable to a progression. The provisos that remain
 * mention only the pattern's variables. Cases are immutable: a reduction makes a new one. */
#include "compiler/rewrite/regress.h"

#include <string.h>

enum { CASE_MAX = 256 };

typedef struct {
    Work *job;
    int next_variable; /* from FORM_VARIABLE_MAX, above those of any clause */
    Family cases;
} CaseSolver;

static void solve(CaseSolver *solver, Rewrite at);

/* Cases */

/* A copy in which `count` provisos at `index` are replaced by `added` blank ones. */
static Rewrite spliced(Work *job, Rewrite at, int index, int count, int added)
{
    Proviso *provisos = ARENA_ARRAY(job->arena, Proviso, at.proviso_count + added);
    for (int i = 0; i < at.proviso_count; i++)
        if (i < index || i >= index + count)
            provisos[i < index ? i : i - count + added] = at.provisos[i];
    job->left -= at.proviso_count / 4;
    at.provisos = provisos;
    at.proviso_count += added - count;
    return at;
}

static Rewrite with(Work *job, Rewrite at, Proviso proviso)
{
    at = spliced(job, at, 0, 0, 1);
    at.provisos[0] = proviso;
    return at;
}

static Rewrite with_unified(Work *job, Rewrite at, const Form *a, const Form *b)
{
    return with(job, at, (Proviso){PROVISO_SAME, a, .object = b});
}

static Rewrite with_series(Work *job, Rewrite at, const Form *subject, Series series)
{
    return with(job, at, (Proviso){PROVISO_SERIES, subject, .series = series});
}

static Rewrite with_equation(Work *job, Rewrite at, const Form *a, const Form *b)
{
    return with_series(job, at, form_difference(job, a, b), (Series){0, 0, 1, 0});
}

static Proviso filled(Work *job, Proviso proviso, const Form *const *values)
{
    proviso.subject = form_fill(job, proviso.subject, values);
    proviso.object = proviso.object ? form_fill(job, proviso.object, values) : NULL;
    return proviso;
}

/* Gives the clause's variables from `first` on new names in `values`, and adds its provisos. */
static Rewrite with_clause(CaseSolver *solver, Rewrite at, const Rewrite *clause,
                           const Form **values, int first)
{
    for (int i = first; i < clause->variable_count; i++)
        values[i] = form_variable(solver->job, solver->next_variable++, clause->variables[i]->name);
    at = spliced(solver->job, at, 0, 0, clause->proviso_count);
    for (int i = 0; i < clause->proviso_count; i++)
        at.provisos[i] = filled(solver->job, clause->provisos[i], values);
    return at;
}

static Rewrite substituted(Work *job, Rewrite at, const Form *variable, const Form *value)
{
    at = spliced(job, at, 0, 0, 0);
    at.left = form_replace(job, at.left, variable, value);
    at.right = form_replace(job, at.right, variable, value);
    for (Proviso *proviso = at.provisos; proviso < at.provisos + at.proviso_count; proviso++) {
        proviso->subject = form_replace(job, proviso->subject, variable, value);
        if (proviso->object)
            proviso->object = form_replace(job, proviso->object, variable, value);
    }
    return at;
}

static bool same_proviso(const Proviso *a, const Proviso *b)
{
    return a->kind == b->kind && a->negated == b->negated && form_equal(a->subject, b->subject) &&
           series_equal(a->series, b->series) && (!a->object || form_equal(a->object, b->object));
}

/* A syntactic test of subsumption, which may miss some. */
static bool subsumes(Work *job, const Rewrite *wide, const Rewrite *narrow)
{
    Bindings values = {0};
    bool implied = form_match(wide->left, narrow->left, values);
    for (int i = 0; implied && i < wide->proviso_count; i++) {
        Proviso wanted = filled(job, wide->provisos[i], values);
        implied = false;
        for (int j = 0; j < narrow->proviso_count; j++)
            implied |= same_proviso(&wanted, &narrow->provisos[j]);
    }
    return implied;
}

static bool is_subsumed(Work *job, const Family *cases, const Rewrite *narrow)
{
    for (int i = 0; i < cases->count; i++)
        if (subsumes(job, &cases->clauses[i], narrow))
            return true;
    return false;
}

/* Reductions. Each takes one proviso and the rest of its case. It calls solve() on every case that
 * they reduce to, or returns false if the proviso cannot be reduced. */

static bool is_numeric(const Form *aterm)
{
    return aterm->kind == FORM_NUMBER || aterm->kind == FORM_ARITHMETIC;
}

static bool unify(CaseSolver *solver, Rewrite rest, const Form *a, const Form *b)
{
    Work *job = solver->job;
    if (b->kind == FORM_VARIABLE && (a->kind != FORM_VARIABLE || *b->name == '_')) {
        const Form *other = a;
        a = b, b = other;
    }
    if (form_equal(a, b)) {
        solve(solver, rest);
    } else if (a->kind == FORM_VARIABLE && !form_contains(b, a)) {
        solve(solver, substituted(job, rest, a, b));
    } else if ((is_numeric(a) || a->kind == FORM_VARIABLE) && is_numeric(b)) {
        solve(solver, with_equation(job, rest, a, b));
    } else if (a->kind == FORM_COMPOUND && b->kind == FORM_COMPOUND && a->value == b->value) {
        for (int i = 0; i < a->count; i++)
            rest = with_unified(job, rest, a->parts[i], b->parts[i]);
        solve(solver, rest);
    } else {
        return a->kind != FORM_OPAQUE && b->kind != FORM_OPAQUE &&
               !(a->kind == FORM_VARIABLE && form_find(b, FORM_OPAQUE));
    }
    return true;
}

/* Is the variable known to be a number or a symbol? */
static bool is_atom(const Rewrite *at, const Form *variable)
{
    for (const Proviso *known = at->provisos; known < at->provisos + at->proviso_count; known++)
        if (!known->object && form_equal(known->subject, variable))
            return true;
    return false;
}

/* A class of a variable is left as it is, unless its clauses would say no more than it does. */
static bool reduce_member(CaseSolver *solver, Rewrite rest, const Form *subject, const Form *class)
{
    Work *job = solver->job;
    const Family *family = &job->algebra->classes[class->value];
    if (subject->kind == FORM_OPAQUE && form_equal(subject->parts[0], class))
        return solve(solver, rest), true;
    bool is_alias = family->count == 1 && family->clauses->left->kind == FORM_VARIABLE;
    bool is_open = subject->kind == FORM_OPAQUE ||
                   (subject->kind == FORM_VARIABLE && !is_atom(&rest, subject));
    if (is_open && !is_alias)
        return false;
    for (const Rewrite *clause = family->clauses; clause < family->clauses + family->count;
         clause++) {
        Bindings values;
        memcpy(values, class->parts, sizeof class->parts);
        Rewrite next = with_clause(solver, rest, clause, values, family->arity);
        solve(solver, with_unified(job, next, form_fill(job, clause->left, values), subject));
    }
    return true;
}

static bool reduce_series(CaseSolver *solver, Rewrite rest, Proviso proviso)
{
    Work *job = solver->job;
    const Form *subject = proviso.subject;
    if (subject->kind == FORM_VARIABLE) {
        bool is_one = !proviso.negated && proviso.series.least == proviso.series.most;
        if (is_one)
            solve(solver, substituted(job, rest, subject, form_number(job, proviso.series.least)));
        return is_one;
    }
    AffineTerm linear = series_linear(subject);
    if (linear.unknown == subject)
        return subject->kind == FORM_COMPOUND;
    proviso.subject = linear.unknown;
    proviso.series = series_preimage(job, linear, proviso.series);
    bool none = series_is_empty(proviso.series), all = series_equal(proviso.series, SERIES_ALL);
    if (!none && !all)
        solve(solver, with(job, rest, proviso));
    else if (none == proviso.negated)
        solve(solver, rest);
    return true;
}

/* Two provisos on one subject, of which `known` has no negation. Neither is in `rest`. */
static bool reduce_pair(CaseSolver *solver, Rewrite rest, Proviso known, Proviso other)
{
    Work *job = solver->job;
    Series series = known.series, both = series_intersect(job, series, other.series);
    bool is_one = both.least == both.most;
    if (!other.negated)
        series = both;
    else if (series_equal(both, series))
        return true;
    else if (is_one && (both.least == series.least || both.most == series.most))
        series =
            series_intersect(job, series,
                             both.least == series.least ? (Series){both.least + 1, INT64_MAX, 1, 0}
                                                        : (Series){INT64_MIN, both.most - 1, 1, 0});
    else if (!series_is_empty(both))
        return false;
    if (!series_is_empty(series))
        solve(solver, with_series(job, rest, known.subject, series));
    return true;
}

static bool reduce_with_others(CaseSolver *solver, Rewrite rest, Proviso proviso)
{
    for (int i = 0; i < rest.proviso_count; i++) {
        Proviso other = rest.provisos[i];
        if (same_proviso(&proviso, &other))
            return solve(solver, rest), true;
        if (proviso.kind != PROVISO_SERIES || proviso.negated || other.object ||
            !form_equal(proviso.subject, other.subject))
            continue;
        if (other.kind == PROVISO_SYMBOL ||
            reduce_pair(solver, spliced(solver->job, rest, i, 1, 0), proviso, other))
            return true;
    }
    return false;
}

static bool reduce(CaseSolver *solver, Rewrite rest, Proviso proviso)
{
    FormKind kind = proviso.subject->kind;
    switch (proviso.kind) {
    case PROVISO_SAME:
        return unify(solver, rest, proviso.subject, proviso.object);
    case PROVISO_MEMBER:
        return reduce_member(solver, rest, proviso.subject, proviso.object);
    case PROVISO_SERIES:
        return reduce_series(solver, rest, proviso);
    case PROVISO_SYMBOL:
        break;
    }
    return kind != FORM_VARIABLE && kind != FORM_OPAQUE;
}

/* Solved cases */

static bool is_name_taken(const Work *job, const Rewrite *at, const char *name)
{
    for (int i = 0; i < at->variable_count; i++)
        if (strcmp(at->variables[i]->name, name) == 0)
            return true;
    return algebra_constructor(job->algebra, name, -1) >= 0;
}

/* Numbers the variables of a part of the pattern from left to right. */
static Rewrite numbered(Work *job, Rewrite at, const Form *part)
{
    for (int i = 0; i < part->count; i++)
        at = numbered(job, at, part->parts[i]);
    if (part->kind != FORM_VARIABLE || !form_contains(at.left, part) || job->fault)
        return at;
    if (at.variable_count == FORM_VARIABLE_MAX)
        work_fail(job, "the preimage has more than %d variables", FORM_VARIABLE_MAX);
    const char *stem = *part->name == '_' ? "t" : part->name, *name = stem;
    for (int i = 2; is_name_taken(job, &at, name); i++)
        name = arena_format(job->arena, "%.*s%d", (int)strcspn(stem, "0123456789"), stem, i);
    const Form *variable = form_variable(job, at.variable_count, name);
    ARENA_PUSH(job->arena, at.variables, at.variable_count, variable);
    return substituted(job, at, part, variable);
}

/* Provisos on variables go first, in the order of those, and then arithmetic. */
static Rewrite ordered(Work *job, Rewrite at)
{
    Proviso *provisos = NULL;
    int count = 0;
    for (int index = 0; index <= at.variable_count; index++)
        for (int i = 0; i < at.proviso_count; i++) {
            const Form *subject = at.provisos[i].subject;
            if (index == (subject->kind == FORM_VARIABLE ? subject->value : at.variable_count))
                ARENA_PUSH(job->arena, provisos, count, at.provisos[i]);
        }
    at.provisos = provisos;
    return at;
}

static void check_testable(Work *job, const Rewrite *at)
{
    const Form *opaque = form_find(at->left, FORM_OPAQUE);
    for (const Proviso *proviso = at->provisos; proviso < at->provisos + at->proviso_count;
         proviso++) {
        const Form *object = proviso->object ? proviso->object : proviso->subject;
        opaque = opaque ? opaque : form_find(proviso->subject, FORM_OPAQUE);
        opaque = opaque ? opaque : form_find(object, FORM_OPAQUE);
        if (proviso->kind == PROVISO_MEMBER && form_find(object, FORM_ARITHMETIC))
            work_fail(job, "there is no preimage that needs no rewriting: it would ask for %.200s",
                      form_text(job->arena, object));
        series_check_range(job, proviso->subject);
    }
    if (opaque)
        work_fail(job,
                  "there is no exact preimage: the later steps ask more of '%s' than that it "
                  "is in '%s'",
                  opaque->name, opaque->parts[0]->name);
}

static void keep(CaseSolver *solver, Rewrite at)
{
    Work *job = solver->job;
    Family *cases = &solver->cases;
    check_testable(job, &at);
    at = ordered(job, numbered(job, at, at.left));
    if (job->fault || is_subsumed(job, cases, &at))
        return;
    int kept = 0;
    for (int i = 0; i < cases->count; i++)
        if (!subsumes(job, &at, &cases->clauses[i]))
            cases->clauses[kept++] = cases->clauses[i];
    cases->count = kept;
    ARENA_PUSH(job->arena, cases->clauses, cases->count, at);
    if (cases->count > CASE_MAX)
        work_fail(job, "the preimage has more than %d cases", CASE_MAX);
}

/* A pattern cannot compute, so a variable and an equation stand in for its arithmetic. */
static Rewrite lifted(CaseSolver *solver, Rewrite at, const Form *arithmetic)
{
    Work *job = solver->job;
    const Form *variable = form_variable(job, solver->next_variable++, "n");
    at.left = form_replace(job, at.left, arithmetic, variable);
    return with_series(job, with_equation(job, at, variable, arithmetic), variable, SERIES_ALL);
}

static void solve(CaseSolver *solver, Rewrite at)
{
    Work *job = solver->job;
    if (++job->depth > WORK_DEPTH_MAX)
        work_fail(job, "the preimage does not settle within %d reductions", WORK_DEPTH_MAX);
    bool done = !work_spend(job);
    for (int i = 0; !done && i < at.proviso_count; i++) {
        Rewrite rest = spliced(job, at, i, 1, 0);
        done = reduce(solver, rest, at.provisos[i]) ||
               reduce_with_others(solver, rest, at.provisos[i]);
    }
    const Form *arithmetic = done ? NULL : form_find(at.left, FORM_ARITHMETIC);
    if (arithmetic)
        solve(solver, lifted(solver, at, arithmetic));
    else if (!done)
        keep(solver, at);
    job->depth--;
}

/* Preimages */

static CaseSolver solver_for(Work *job)
{
    return (CaseSolver){job, .next_variable = FORM_VARIABLE_MAX};
}

Family regress_class(Work *job, const Form *class)
{
    CaseSolver solver = solver_for(job);
    const Form *term = form_variable(job, solver.next_variable++, "_");
    solve(&solver, with(job, (Rewrite){term, .right = term},
                        (Proviso){PROVISO_MEMBER, term, .object = class}));
    return solver.cases;
}

/* The clause as a rewrite of the whole term. */
static Rewrite in_context(CaseSolver *solver, const Rewrite *clause, const Rewrite *context)
{
    Work *job = solver->job;
    Bindings values, around;
    Rewrite at = with_clause(solver, (Rewrite){0}, clause, values, 0);
    at = with_clause(solver, at, context, around, 0);
    if (clause->repeat) {
        Proviso postcondition = clause->repeat->postcondition;
        values[postcondition.subject->value] =
            form_new(job, (Form){FORM_OPAQUE, 1, 0, postcondition.subject->name,
                                 .parts = {form_fill(job, postcondition.object, values)}});
    }
    around[0] = form_fill(job, clause->left, values);
    at.left = form_fill(job, context->left, around);
    around[0] = form_fill(job, clause->right, values);
    at.right = form_fill(job, context->left, around);
    return at;
}

Family regress_step(Work *job, const Application *step, const Family *after)
{
    CaseSolver solver = solver_for(job);
    for (int i = 0; i < step->rule->count; i++)
        for (int j = 0; j < after->count && !job->fault; j++) {
            Bindings values;
            Rewrite at = in_context(&solver, &step->rule->clauses[i], &step->context);
            at = with_clause(&solver, at, &after->clauses[j], values, 0);
            const Form *wanted = form_fill(job, after->clauses[j].left, values);
            solve(&solver, with_unified(job, at, wanted, at.right));
            if (job->fault)
                job->place = step->rule->clauses[i].span;
        }
    return solver.cases;
}

Family regress_sequence(Work *job, const Sequence *sequence)
{
    Family cases = regress_class(job, sequence->goal);
    for (int i = sequence->count; i-- > 0;)
        cases = regress_step(job, &sequence->steps[i], &cases);
    return cases;
}

bool regress_agrees(Work *job, const Family *clauses, const Family *preimage)
{
    CaseSolver solver = solver_for(job);
    for (int i = 0; i < clauses->count; i++) {
        Bindings values;
        Rewrite at = with_clause(&solver, (Rewrite){0}, &clauses->clauses[i], values, 0);
        at.left = at.right = form_fill(job, clauses->clauses[i].left, values);
        solve(&solver, at);
    }
    bool agrees = true;
    for (int i = 0; i < solver.cases.count; i++)
        agrees &= is_subsumed(job, preimage, &solver.cases.clauses[i]);
    for (int i = 0; i < preimage->count; i++)
        agrees &= is_subsumed(job, &solver.cases, &preimage->clauses[i]);
    return agrees;
}
