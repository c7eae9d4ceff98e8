/* A case is solved by reducing one proviso at a time: an equation by unification, a class by trying
 * each of its clauses, and arithmetic on one variable to a series. What is left speaks only of the
 * pattern's variables. Cases are values, and a reduction makes a new one. */
#include "compiler/rewrite/regress.h"

#include <string.h>

enum { CASE_MAX = 256 };

typedef struct {
    Work *work;
    int next_variable; /* from FORM_VARIABLE_MAX, above those of any clause */
    Family cases;
} Solver;

static void solve(Solver *solver, Rewrite at);

/* Cases */

/* A copy in which `count` provisos at `index` give way to `room` that are yet to be set. */
static Rewrite spliced(Work *work, Rewrite at, int index, int count, int room)
{
    Proviso *provisos = ARENA_ARRAY(work->arena, Proviso, at.proviso_count + room);
    for (int i = 0; i < at.proviso_count; i++)
        if (i < index || i >= index + count)
            provisos[i < index ? i : i - count + room] = at.provisos[i];
    work->left -= at.proviso_count / 4;
    at.provisos = provisos;
    at.proviso_count += room - count;
    return at;
}

static Rewrite with(Work *work, Rewrite at, Proviso proviso)
{
    at = spliced(work, at, 0, 0, 1);
    at.provisos[0] = proviso;
    return at;
}

static Rewrite with_same(Work *work, Rewrite at, const Form *a, const Form *b)
{
    return with(work, at, (Proviso){PROVISO_SAME, a, .object = b});
}

static Rewrite with_series(Work *work, Rewrite at, const Form *subject, Series series)
{
    return with(work, at, (Proviso){PROVISO_SERIES, subject, .series = series});
}

static Rewrite with_equation(Work *work, Rewrite at, const Form *a, const Form *b)
{
    return with_series(work, at, form_difference(work, a, b), (Series){0, 0, 1, 0});
}

static Proviso filled(Work *work, Proviso proviso, const Form *const *values)
{
    proviso.subject = form_fill(work, proviso.subject, values);
    proviso.object = proviso.object ? form_fill(work, proviso.object, values) : NULL;
    return proviso;
}

/* Gives the clause's variables from `first` on new names in `values`, and adds its provisos. */
static Rewrite with_clause(Solver *solver, Rewrite at, const Rewrite *clause, const Form **values,
                           int first)
{
    for (int i = first; i < clause->variable_count; i++)
        values[i] =
            form_variable(solver->work, solver->next_variable++, clause->variables[i]->name);
    at = spliced(solver->work, at, 0, 0, clause->proviso_count);
    for (int i = 0; i < clause->proviso_count; i++)
        at.provisos[i] = filled(solver->work, clause->provisos[i], values);
    return at;
}

static Rewrite bound(Work *work, Rewrite at, const Form *variable, const Form *value)
{
    at = spliced(work, at, 0, 0, 0);
    at.left = form_replace(work, at.left, variable, value);
    at.right = form_replace(work, at.right, variable, value);
    for (Proviso *proviso = at.provisos; proviso < at.provisos + at.proviso_count; proviso++) {
        proviso->subject = form_replace(work, proviso->subject, variable, value);
        if (proviso->object)
            proviso->object = form_replace(work, proviso->object, variable, value);
    }
    return at;
}

static bool same_proviso(const Proviso *a, const Proviso *b)
{
    return a->kind == b->kind && a->negated == b->negated && form_equal(a->subject, b->subject) &&
           series_equal(a->series, b->series) && (!a->object || form_equal(a->object, b->object));
}

/* Is it plain from their text that one case holds all of the other? */
static bool covers(Work *work, const Rewrite *wide, const Rewrite *narrow)
{
    Bindings values = {0};
    bool implied = form_match(wide->left, narrow->left, values);
    for (int i = 0; implied && i < wide->proviso_count; i++) {
        Proviso wanted = filled(work, wide->provisos[i], values);
        implied = false;
        for (int j = 0; j < narrow->proviso_count; j++)
            implied |= same_proviso(&wanted, &narrow->provisos[j]);
    }
    return implied;
}

static bool is_covered(Work *work, const Family *cases, const Rewrite *narrow)
{
    for (int i = 0; i < cases->count; i++)
        if (covers(work, &cases->clauses[i], narrow))
            return true;
    return false;
}

/* Reductions. Each is given a case less one proviso. It solves all that the two come to, or gives
 * false if it can make nothing of them. */

static bool is_numeric(const Form *form)
{
    return form->kind == FORM_NUMBER || form->kind == FORM_ARITHMETIC;
}

static bool reduce_same(Solver *solver, Rewrite rest, const Form *a, const Form *b)
{
    Work *work = solver->work;
    if (b->kind == FORM_VARIABLE && (a->kind != FORM_VARIABLE || *b->name == '_')) {
        const Form *other = a;
        a = b, b = other;
    }
    if (form_equal(a, b)) {
        solve(solver, rest);
    } else if (a->kind == FORM_VARIABLE && !form_contains(b, a)) {
        solve(solver, bound(work, rest, a, b));
    } else if ((is_numeric(a) || a->kind == FORM_VARIABLE) && is_numeric(b)) {
        solve(solver, with_equation(work, rest, a, b));
    } else if (a->kind == FORM_COMPOUND && b->kind == FORM_COMPOUND && a->value == b->value) {
        for (int i = 0; i < a->count; i++)
            rest = with_same(work, rest, a->parts[i], b->parts[i]);
        solve(solver, rest);
    } else {
        return a->kind != FORM_PROMISED && b->kind != FORM_PROMISED &&
               !(a->kind == FORM_VARIABLE && form_find(b, FORM_PROMISED));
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
static bool reduce_member(Solver *solver, Rewrite rest, const Form *subject, const Form *class)
{
    Work *work = solver->work;
    const Family *family = &work->algebra->classes[class->value];
    if (subject->kind == FORM_PROMISED && form_equal(subject->parts[0], class))
        return solve(solver, rest), true;
    bool is_alias = family->count == 1 && family->clauses->left->kind == FORM_VARIABLE;
    bool is_open = subject->kind == FORM_PROMISED ||
                   (subject->kind == FORM_VARIABLE && !is_atom(&rest, subject));
    if (is_open && !is_alias)
        return false;
    for (const Rewrite *clause = family->clauses; clause < family->clauses + family->count;
         clause++) {
        Bindings values;
        memcpy(values, class->parts, sizeof class->parts);
        Rewrite next = with_clause(solver, rest, clause, values, family->arity);
        solve(solver, with_same(work, next, form_fill(work, clause->left, values), subject));
    }
    return true;
}

static bool reduce_series(Solver *solver, Rewrite rest, Proviso proviso)
{
    Work *work = solver->work;
    const Form *subject = proviso.subject;
    if (subject->kind == FORM_VARIABLE) {
        bool is_one = !proviso.negated && proviso.series.least == proviso.series.most;
        if (is_one)
            solve(solver, bound(work, rest, subject, form_number(work, proviso.series.least)));
        return is_one;
    }
    Linear linear = series_linear(subject);
    if (linear.unknown == subject)
        return subject->kind == FORM_COMPOUND;
    proviso.subject = linear.unknown;
    proviso.series = series_preimage(work, linear, proviso.series);
    bool none = series_is_empty(proviso.series), all = series_equal(proviso.series, SERIES_ALL);
    if (!none && !all)
        solve(solver, with(work, rest, proviso));
    else if (none == proviso.negated)
        solve(solver, rest);
    return true;
}

/* Two provisos on one subject, of which `known` has no negation. Both are out of `rest`. */
static bool reduce_pair(Solver *solver, Rewrite rest, Proviso known, Proviso other)
{
    Work *work = solver->work;
    Series series = known.series, both = series_meet(work, series, other.series);
    bool is_one = both.least == both.most;
    if (!other.negated)
        series = both;
    else if (series_equal(both, series))
        return true;
    else if (is_one && (both.least == series.least || both.most == series.most))
        series = series_meet(work, series,
                             both.least == series.least ? (Series){both.least + 1, INT64_MAX, 1, 0}
                                                        : (Series){INT64_MIN, both.most - 1, 1, 0});
    else if (!series_is_empty(both))
        return false;
    if (!series_is_empty(series))
        solve(solver, with_series(work, rest, known.subject, series));
    return true;
}

static bool reduce_with_others(Solver *solver, Rewrite rest, Proviso proviso)
{
    for (int i = 0; i < rest.proviso_count; i++) {
        Proviso other = rest.provisos[i];
        if (same_proviso(&proviso, &other))
            return solve(solver, rest), true;
        if (proviso.kind != PROVISO_SERIES || proviso.negated || other.object ||
            !form_equal(proviso.subject, other.subject))
            continue;
        if (other.kind == PROVISO_SYMBOL ||
            reduce_pair(solver, spliced(solver->work, rest, i, 1, 0), proviso, other))
            return true;
    }
    return false;
}

static bool reduce(Solver *solver, Rewrite rest, Proviso proviso)
{
    FormKind kind = proviso.subject->kind;
    switch (proviso.kind) {
    case PROVISO_SAME:
        return reduce_same(solver, rest, proviso.subject, proviso.object);
    case PROVISO_MEMBER:
        return reduce_member(solver, rest, proviso.subject, proviso.object);
    case PROVISO_SERIES:
        return reduce_series(solver, rest, proviso);
    case PROVISO_SYMBOL:
        break;
    }
    return kind != FORM_VARIABLE && kind != FORM_PROMISED;
}

/* Solved cases */

static bool is_name_taken(const Work *work, const Rewrite *at, const char *name)
{
    for (int i = 0; i < at->variable_count; i++)
        if (strcmp(at->variables[i]->name, name) == 0)
            return true;
    return algebra_constructor(work->algebra, name, -1) >= 0;
}

/* Numbers the variables of a part of the pattern in the order in which they stand. */
static Rewrite numbered(Work *work, Rewrite at, const Form *part)
{
    for (int i = 0; i < part->count; i++)
        at = numbered(work, at, part->parts[i]);
    if (part->kind != FORM_VARIABLE || !form_contains(at.left, part) || work->fault)
        return at;
    if (at.variable_count == FORM_VARIABLE_MAX)
        work_fail(work, "the preimage has more than %d variables", FORM_VARIABLE_MAX);
    const char *stem = *part->name == '_' ? "t" : part->name, *name = stem;
    for (int i = 2; is_name_taken(work, &at, name); i++)
        name = arena_format(work->arena, "%.*s%d", (int)strcspn(stem, "0123456789"), stem, i);
    const Form *variable = form_variable(work, at.variable_count, name);
    ARENA_PUSH(work->arena, at.variables, at.variable_count, variable);
    return bound(work, at, part, variable);
}

/* Provisos on variables go first, in the order of those, and then arithmetic. */
static Rewrite ordered(Work *work, Rewrite at)
{
    Proviso *provisos = NULL;
    int count = 0;
    for (int index = 0; index <= at.variable_count; index++)
        for (int i = 0; i < at.proviso_count; i++) {
            const Form *subject = at.provisos[i].subject;
            if (index == (subject->kind == FORM_VARIABLE ? subject->value : at.variable_count))
                ARENA_PUSH(work->arena, provisos, count, at.provisos[i]);
        }
    at.provisos = provisos;
    return at;
}

static void check_testable(Work *work, const Rewrite *at)
{
    const Form *promised = form_find(at->left, FORM_PROMISED);
    for (const Proviso *proviso = at->provisos; proviso < at->provisos + at->proviso_count;
         proviso++) {
        const Form *object = proviso->object ? proviso->object : proviso->subject;
        promised = promised ? promised : form_find(proviso->subject, FORM_PROMISED);
        promised = promised ? promised : form_find(object, FORM_PROMISED);
        if (proviso->kind == PROVISO_MEMBER && form_find(object, FORM_ARITHMETIC))
            work_fail(work, "there is no preimage that needs no rewriting: it would ask for %.200s",
                      form_text(work->arena, object));
        series_check_range(work, proviso->subject);
    }
    if (promised)
        work_fail(work,
                  "there is no exact preimage: the later steps ask more of '%s' than that it "
                  "is in '%s'",
                  promised->name, promised->parts[0]->name);
}

static void keep(Solver *solver, Rewrite at)
{
    Work *work = solver->work;
    Family *cases = &solver->cases;
    check_testable(work, &at);
    at = ordered(work, numbered(work, at, at.left));
    if (work->fault || is_covered(work, cases, &at))
        return;
    int kept = 0;
    for (int i = 0; i < cases->count; i++)
        if (!covers(work, &at, &cases->clauses[i]))
            cases->clauses[kept++] = cases->clauses[i];
    cases->count = kept;
    ARENA_PUSH(work->arena, cases->clauses, cases->count, at);
    if (cases->count > CASE_MAX)
        work_fail(work, "the preimage has more than %d cases", CASE_MAX);
}

/* A pattern cannot compute, so a variable and an equation stand in for its arithmetic. */
static Rewrite lifted(Solver *solver, Rewrite at, const Form *arithmetic)
{
    Work *work = solver->work;
    const Form *variable = form_variable(work, solver->next_variable++, "n");
    at.left = form_replace(work, at.left, arithmetic, variable);
    return with_series(work, with_equation(work, at, variable, arithmetic), variable, SERIES_ALL);
}

static void solve(Solver *solver, Rewrite at)
{
    Work *work = solver->work;
    if (++work->depth > WORK_DEPTH_MAX)
        work_fail(work, "the preimage does not settle within %d reductions", WORK_DEPTH_MAX);
    bool done = !work_spend(work);
    for (int i = 0; !done && i < at.proviso_count; i++) {
        Rewrite rest = spliced(work, at, i, 1, 0);
        done = reduce(solver, rest, at.provisos[i]) ||
               reduce_with_others(solver, rest, at.provisos[i]);
    }
    const Form *arithmetic = done ? NULL : form_find(at.left, FORM_ARITHMETIC);
    if (arithmetic)
        solve(solver, lifted(solver, at, arithmetic));
    else if (!done)
        keep(solver, at);
    work->depth--;
}

/* Preimages */

static Solver solver_for(Work *work)
{
    return (Solver){work, .next_variable = FORM_VARIABLE_MAX};
}

Family regress_class(Work *work, const Form *class)
{
    Solver solver = solver_for(work);
    const Form *term = form_variable(work, solver.next_variable++, "_");
    solve(&solver, with(work, (Rewrite){term, .right = term},
                        (Proviso){PROVISO_MEMBER, term, .object = class}));
    return solver.cases;
}

/* The clause as a rewrite of the whole term. */
static Rewrite in_context(Solver *solver, const Rewrite *clause, const Rewrite *context)
{
    Work *work = solver->work;
    Bindings values, around;
    Rewrite at = with_clause(solver, (Rewrite){0}, clause, values, 0);
    at = with_clause(solver, at, context, around, 0);
    if (clause->repeat) {
        Proviso promise = clause->repeat->promise;
        values[promise.subject->value] =
            form_new(work, (Form){FORM_PROMISED, 1, 0, promise.subject->name,
                                  .parts = {form_fill(work, promise.object, values)}});
    }
    around[0] = form_fill(work, clause->left, values);
    at.left = form_fill(work, context->left, around);
    around[0] = form_fill(work, clause->right, values);
    at.right = form_fill(work, context->left, around);
    return at;
}

Family regress_step(Work *work, const Application *step, const Family *after)
{
    Solver solver = solver_for(work);
    for (int i = 0; i < step->rule->count; i++)
        for (int j = 0; j < after->count && !work->fault; j++) {
            Bindings values;
            Rewrite at = in_context(&solver, &step->rule->clauses[i], &step->context);
            at = with_clause(&solver, at, &after->clauses[j], values, 0);
            const Form *wanted = form_fill(work, after->clauses[j].left, values);
            solve(&solver, with_same(work, at, wanted, at.right));
            if (work->fault)
                work->place = step->rule->clauses[i].span;
        }
    return solver.cases;
}

Family regress_sequence(Work *work, const Sequence *sequence)
{
    Family cases = regress_class(work, sequence->goal);
    for (int i = sequence->count; i-- > 0;)
        cases = regress_step(work, &sequence->steps[i], &cases);
    return cases;
}

bool regress_agrees(Work *work, const Family *clauses, const Family *preimage)
{
    Solver solver = solver_for(work);
    for (int i = 0; i < clauses->count; i++) {
        Bindings values;
        Rewrite at = with_clause(&solver, (Rewrite){0}, &clauses->clauses[i], values, 0);
        at.left = at.right = form_fill(work, clauses->clauses[i].left, values);
        solve(&solver, at);
    }
    bool agrees = true;
    for (int i = 0; i < solver.cases.count; i++)
        agrees &= is_covered(work, preimage, &solver.cases.clauses[i]);
    for (int i = 0; i < preimage->count; i++)
        agrees &= is_covered(work, &solver.cases, &preimage->clauses[i]);
    return agrees;
}
