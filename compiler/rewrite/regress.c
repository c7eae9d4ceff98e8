/* A case is solved by reducing one proviso at a time: an equation by unification, a class by trying
 * each of its clauses, and arithmetic on one variable to a progression. The provisos that remain
 * mention only the pattern's variables. Cases are immutable: a reduction makes a new one. */
#include "compiler/rewrite/regress.h"

#include <string.h>

enum { CASE_MAX = 256 };

typedef struct {
    RewriteJob *job;
    int next_variable; /* from ATERM_VARIABLE_MAX, above those of any clause */
    ClauseSet cases;
} CaseSolver;

static void solve(CaseSolver *solver, RewriteClause at);

/* Cases */

/* A copy in which `count` provisos at `index` are replaced by `added` blank ones. */
static RewriteClause spliced(RewriteJob *job, RewriteClause at, int index, int count, int added)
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

static RewriteClause with(RewriteJob *job, RewriteClause at, Proviso proviso)
{
    at = spliced(job, at, 0, 0, 1);
    at.provisos[0] = proviso;
    return at;
}

static RewriteClause with_unified(RewriteJob *job, RewriteClause at, const ATerm *a, const ATerm *b)
{
    return with(job, at, (Proviso){PROVISO_SAME, a, .object = b});
}

static RewriteClause with_series(RewriteJob *job, RewriteClause at, const ATerm *subject,
                                 Progression progression)
{
    return with(job, at, (Proviso){PROVISO_PROGRESSION, subject, .progression = progression});
}

static RewriteClause with_equation(RewriteJob *job, RewriteClause at, const ATerm *a,
                                   const ATerm *b)
{
    return with_series(job, at, aterm_difference(job, a, b), (Progression){0, 0, 1, 0});
}

static Proviso filled(RewriteJob *job, Proviso proviso, const ATerm *const *values)
{
    proviso.subject = aterm_fill(job, proviso.subject, values);
    proviso.object = proviso.object ? aterm_fill(job, proviso.object, values) : NULL;
    return proviso;
}

/* Gives the clause's variables from `first` on new names in `values`, and adds its provisos. */
static RewriteClause with_clause(CaseSolver *solver, RewriteClause at, const RewriteClause *clause,
                                 const ATerm **values, int first)
{
    for (int i = first; i < clause->variable_count; i++)
        values[i] =
            aterm_variable(solver->job, solver->next_variable++, clause->variables[i]->name);
    at = spliced(solver->job, at, 0, 0, clause->proviso_count);
    for (int i = 0; i < clause->proviso_count; i++)
        at.provisos[i] = filled(solver->job, clause->provisos[i], values);
    return at;
}

static RewriteClause substituted(RewriteJob *job, RewriteClause at, const ATerm *variable,
                                 const ATerm *value)
{
    at = spliced(job, at, 0, 0, 0);
    at.left = aterm_replace(job, at.left, variable, value);
    at.right = aterm_replace(job, at.right, variable, value);
    for (Proviso *proviso = at.provisos; proviso < at.provisos + at.proviso_count; proviso++) {
        proviso->subject = aterm_replace(job, proviso->subject, variable, value);
        if (proviso->object)
            proviso->object = aterm_replace(job, proviso->object, variable, value);
    }
    return at;
}

static bool same_proviso(const Proviso *a, const Proviso *b)
{
    return a->kind == b->kind && a->negated == b->negated && aterm_equal(a->subject, b->subject) &&
           progression_equal(a->progression, b->progression) &&
           (!a->object || aterm_equal(a->object, b->object));
}

/* A syntactic test of subsumption, which may miss some. */
static bool subsumes(RewriteJob *job, const RewriteClause *wide, const RewriteClause *narrow)
{
    Bindings values = {0};
    bool implied = aterm_match(wide->left, narrow->left, values);
    for (int i = 0; implied && i < wide->proviso_count; i++) {
        Proviso wanted = filled(job, wide->provisos[i], values);
        implied = false;
        for (int j = 0; j < narrow->proviso_count; j++)
            implied |= same_proviso(&wanted, &narrow->provisos[j]);
    }
    return implied;
}

static bool is_subsumed(RewriteJob *job, const ClauseSet *cases, const RewriteClause *narrow)
{
    for (int i = 0; i < cases->count; i++)
        if (subsumes(job, &cases->clauses[i], narrow))
            return true;
    return false;
}

/* Reductions. Each takes one proviso and the rest of its case. It calls solve() on every case that
 * they reduce to, or returns false if the proviso cannot be reduced. */

static bool is_numeric(const ATerm *aterm)
{
    return aterm->kind == ATERM_NUMBER || aterm->kind == ATERM_ARITHMETIC;
}

static bool unify(CaseSolver *solver, RewriteClause rest, const ATerm *a, const ATerm *b)
{
    RewriteJob *job = solver->job;
    if (b->kind == ATERM_VARIABLE && (a->kind != ATERM_VARIABLE || *b->name == '_')) {
        const ATerm *other = a;
        a = b, b = other;
    }
    if (aterm_equal(a, b)) {
        solve(solver, rest);
    } else if (a->kind == ATERM_VARIABLE && !aterm_contains(b, a)) {
        solve(solver, substituted(job, rest, a, b));
    } else if ((is_numeric(a) || a->kind == ATERM_VARIABLE) && is_numeric(b)) {
        solve(solver, with_equation(job, rest, a, b));
    } else if (a->kind == ATERM_COMPOUND && b->kind == ATERM_COMPOUND && a->value == b->value) {
        for (int i = 0; i < a->count; i++)
            rest = with_unified(job, rest, a->parts[i], b->parts[i]);
        solve(solver, rest);
    } else {
        return a->kind != ATERM_OPAQUE && b->kind != ATERM_OPAQUE &&
               !(a->kind == ATERM_VARIABLE && aterm_find(b, ATERM_OPAQUE));
    }
    return true;
}

/* Is the variable known to be a number or a symbol? */
static bool is_atom(const RewriteClause *at, const ATerm *variable)
{
    for (const Proviso *known = at->provisos; known < at->provisos + at->proviso_count; known++)
        if (!known->object && aterm_equal(known->subject, variable))
            return true;
    return false;
}

/* A class of a variable is left as it is, unless its clauses would say no more than it does. */
static bool reduce_member(CaseSolver *solver, RewriteClause rest, const ATerm *subject,
                          const ATerm *class)
{
    RewriteJob *job = solver->job;
    const ClauseSet *family = &job->algebra->classes[class->value];
    if (subject->kind == ATERM_OPAQUE && aterm_equal(subject->parts[0], class))
        return solve(solver, rest), true;
    bool is_alias = family->count == 1 && family->clauses->left->kind == ATERM_VARIABLE;
    bool is_open = subject->kind == ATERM_OPAQUE ||
                   (subject->kind == ATERM_VARIABLE && !is_atom(&rest, subject));
    if (is_open && !is_alias)
        return false;
    for (const RewriteClause *clause = family->clauses; clause < family->clauses + family->count;
         clause++) {
        Bindings values;
        memcpy(values, class->parts, sizeof class->parts);
        RewriteClause next = with_clause(solver, rest, clause, values, family->arity);
        solve(solver, with_unified(job, next, aterm_fill(job, clause->left, values), subject));
    }
    return true;
}

static bool reduce_series(CaseSolver *solver, RewriteClause rest, Proviso proviso)
{
    RewriteJob *job = solver->job;
    const ATerm *subject = proviso.subject;
    if (subject->kind == ATERM_VARIABLE) {
        bool is_one = !proviso.negated && proviso.progression.least == proviso.progression.most;
        if (is_one)
            solve(solver,
                  substituted(job, rest, subject, aterm_number(job, proviso.progression.least)));
        return is_one;
    }
    AffineTerm linear = progression_linear(subject);
    if (linear.unknown == subject)
        return subject->kind == ATERM_COMPOUND;
    proviso.subject = linear.unknown;
    proviso.progression = progression_preimage(job, linear, proviso.progression);
    bool none = progression_is_empty(proviso.progression),
         all = progression_equal(proviso.progression, ALL_INTEGERS);
    if (!none && !all)
        solve(solver, with(job, rest, proviso));
    else if (none == proviso.negated)
        solve(solver, rest);
    return true;
}

/* Two provisos on one subject, of which `known` has no negation. Neither is in `rest`. */
static bool reduce_pair(CaseSolver *solver, RewriteClause rest, Proviso known, Proviso other)
{
    RewriteJob *job = solver->job;
    Progression progression = known.progression,
                both = progression_intersect(job, progression, other.progression);
    bool is_one = both.least == both.most;
    if (!other.negated)
        progression = both;
    else if (progression_equal(both, progression))
        return true;
    else if (is_one && (both.least == progression.least || both.most == progression.most))
        progression = progression_intersect(job, progression,
                                            both.least == progression.least
                                                ? (Progression){both.least + 1, INT64_MAX, 1, 0}
                                                : (Progression){INT64_MIN, both.most - 1, 1, 0});
    else if (!progression_is_empty(both))
        return false;
    if (!progression_is_empty(progression))
        solve(solver, with_series(job, rest, known.subject, progression));
    return true;
}

static bool reduce_with_others(CaseSolver *solver, RewriteClause rest, Proviso proviso)
{
    for (int i = 0; i < rest.proviso_count; i++) {
        Proviso other = rest.provisos[i];
        if (same_proviso(&proviso, &other))
            return solve(solver, rest), true;
        if (proviso.kind != PROVISO_PROGRESSION || proviso.negated || other.object ||
            !aterm_equal(proviso.subject, other.subject))
            continue;
        if (other.kind == PROVISO_SYMBOL ||
            reduce_pair(solver, spliced(solver->job, rest, i, 1, 0), proviso, other))
            return true;
    }
    return false;
}

static bool reduce(CaseSolver *solver, RewriteClause rest, Proviso proviso)
{
    FormKind kind = proviso.subject->kind;
    switch (proviso.kind) {
    case PROVISO_SAME:
        return unify(solver, rest, proviso.subject, proviso.object);
    case PROVISO_MEMBER:
        return reduce_member(solver, rest, proviso.subject, proviso.object);
    case PROVISO_PROGRESSION:
        return reduce_series(solver, rest, proviso);
    case PROVISO_SYMBOL:
        break;
    }
    return kind != ATERM_VARIABLE && kind != ATERM_OPAQUE;
}

/* Solved cases */

static bool is_name_taken(const RewriteJob *job, const RewriteClause *at, const char *name)
{
    for (int i = 0; i < at->variable_count; i++)
        if (strcmp(at->variables[i]->name, name) == 0)
            return true;
    return algebra_constructor(job->algebra, name, -1) >= 0;
}

/* Numbers the variables of a part of the pattern from left to right. */
static RewriteClause numbered(RewriteJob *job, RewriteClause at, const ATerm *part)
{
    for (int i = 0; i < part->count; i++)
        at = numbered(job, at, part->parts[i]);
    if (part->kind != ATERM_VARIABLE || !aterm_contains(at.left, part) || job->error)
        return at;
    if (at.variable_count == ATERM_VARIABLE_MAX)
        rewrite_fail(job, "the preimage has more than %d variables", ATERM_VARIABLE_MAX);
    const char *stem = *part->name == '_' ? "t" : part->name, *name = stem;
    for (int i = 2; is_name_taken(job, &at, name); i++)
        name = arena_format(job->arena, "%.*s%d", (int)strcspn(stem, "0123456789"), stem, i);
    const ATerm *variable = aterm_variable(job, at.variable_count, name);
    ARENA_PUSH(job->arena, at.variables, at.variable_count, variable);
    return substituted(job, at, part, variable);
}

/* Provisos on variables go first, in the order of those, and then arithmetic. */
static RewriteClause ordered(RewriteJob *job, RewriteClause at)
{
    Proviso *provisos = NULL;
    int count = 0;
    for (int index = 0; index <= at.variable_count; index++)
        for (int i = 0; i < at.proviso_count; i++) {
            const ATerm *subject = at.provisos[i].subject;
            if (index == (subject->kind == ATERM_VARIABLE ? subject->value : at.variable_count))
                ARENA_PUSH(job->arena, provisos, count, at.provisos[i]);
        }
    at.provisos = provisos;
    return at;
}

static void check_testable(RewriteJob *job, const RewriteClause *at)
{
    const ATerm *opaque = aterm_find(at->left, ATERM_OPAQUE);
    for (const Proviso *proviso = at->provisos; proviso < at->provisos + at->proviso_count;
         proviso++) {
        const ATerm *object = proviso->object ? proviso->object : proviso->subject;
        opaque = opaque ? opaque : aterm_find(proviso->subject, ATERM_OPAQUE);
        opaque = opaque ? opaque : aterm_find(object, ATERM_OPAQUE);
        if (proviso->kind == PROVISO_MEMBER && aterm_find(object, ATERM_ARITHMETIC))
            rewrite_fail(job,
                         "there is no preimage that needs no rewriting: it would ask for %.200s",
                         aterm_text(job->arena, object));
        progression_check_range(job, proviso->subject);
    }
    if (opaque)
        rewrite_fail(job,
                     "there is no exact preimage: the later steps ask more of '%s' than that it "
                     "is in '%s'",
                     opaque->name, opaque->parts[0]->name);
}

static void keep(CaseSolver *solver, RewriteClause at)
{
    RewriteJob *job = solver->job;
    ClauseSet *cases = &solver->cases;
    check_testable(job, &at);
    at = ordered(job, numbered(job, at, at.left));
    if (job->error || is_subsumed(job, cases, &at))
        return;
    int kept = 0;
    for (int i = 0; i < cases->count; i++)
        if (!subsumes(job, &at, &cases->clauses[i]))
            cases->clauses[kept++] = cases->clauses[i];
    cases->count = kept;
    ARENA_PUSH(job->arena, cases->clauses, cases->count, at);
    if (cases->count > CASE_MAX)
        rewrite_fail(job, "the preimage has more than %d cases", CASE_MAX);
}

/* A pattern cannot compute, so a variable and an equation stand in for its arithmetic. */
static RewriteClause lifted(CaseSolver *solver, RewriteClause at, const ATerm *arithmetic)
{
    RewriteJob *job = solver->job;
    const ATerm *variable = aterm_variable(job, solver->next_variable++, "n");
    at.left = aterm_replace(job, at.left, arithmetic, variable);
    return with_series(job, with_equation(job, at, variable, arithmetic), variable, ALL_INTEGERS);
}

static void solve(CaseSolver *solver, RewriteClause at)
{
    RewriteJob *job = solver->job;
    if (++job->depth > REWRITE_DEPTH_MAX)
        rewrite_fail(job, "the preimage does not settle within %d reductions", REWRITE_DEPTH_MAX);
    bool done = !rewrite_spend(job);
    for (int i = 0; !done && i < at.proviso_count; i++) {
        RewriteClause rest = spliced(job, at, i, 1, 0);
        done = reduce(solver, rest, at.provisos[i]) ||
               reduce_with_others(solver, rest, at.provisos[i]);
    }
    const ATerm *arithmetic = done ? NULL : aterm_find(at.left, ATERM_ARITHMETIC);
    if (arithmetic)
        solve(solver, lifted(solver, at, arithmetic));
    else if (!done)
        keep(solver, at);
    job->depth--;
}

/* Preimages */

ClauseSet regress_class(RewriteJob *job, const ATerm *class)
{
    CaseSolver solver = {job, .next_variable = ATERM_VARIABLE_MAX};
    const ATerm *term = aterm_variable(job, solver.next_variable++, "_");
    solve(&solver, with(job, (RewriteClause){term, .right = term},
                        (Proviso){PROVISO_MEMBER, term, .object = class}));
    return solver.cases;
}

/* Where a step applies: in its context, and inside the part that the steps around it apply to. */
typedef struct StepPlace {
    const RewriteClause *context;
    const struct StepPlace *outer;
} StepPlace;

/* The clause as a rewrite of the whole term. */
static RewriteClause in_context(CaseSolver *solver, const RewriteClause *clause,
                                const StepPlace *place)
{
    RewriteJob *job = solver->job;
    Bindings values, around;
    RewriteClause at = with_clause(solver, (RewriteClause){0}, clause, values, 0);
    if (clause->repeat) {
        Proviso postcondition = clause->repeat->postcondition;
        values[postcondition.subject->value] =
            aterm_new(job, (ATerm){ATERM_OPAQUE, 1, 0, postcondition.subject->name,
                                   .parts = {aterm_fill(job, postcondition.object, values)}});
    }
    at.left = aterm_fill(job, clause->left, values);
    at.right = aterm_fill(job, clause->right, values);
    for (; place; place = place->outer) {
        at = with_clause(solver, at, place->context, around, 0);
        around[0] = at.left;
        at.left = aterm_fill(job, place->context->left, around);
        around[0] = at.right;
        at.right = aterm_fill(job, place->context->left, around);
    }
    return at;
}

static ClauseSet regress_rule(RewriteJob *job, const ClauseSet *rule, const StepPlace *place,
                              const ClauseSet *after)
{
    CaseSolver solver = {job, .next_variable = ATERM_VARIABLE_MAX};
    for (int i = 0; i < rule->count; i++)
        for (int j = 0; j < after->count && !job->error; j++) {
            Bindings values;
            RewriteClause at = in_context(&solver, &rule->clauses[i], place);
            at = with_clause(&solver, at, &after->clauses[j], values, 0);
            const ATerm *wanted = aterm_fill(job, after->clauses[j].left, values);
            solve(&solver, with_unified(job, at, wanted, at.right));
            if (job->error)
                job->place = rule->clauses[i].span;
        }
    return solver.cases;
}

/* A concept's goal is regressed as a rule that leaves the members of that class unchanged. */
static ClauseSet regress_goal(RewriteJob *job, const ATerm *class, const StepPlace *place,
                              const ClauseSet *after)
{
    const ATerm *term = aterm_variable(job, 0, "_");
    Proviso member = {PROVISO_MEMBER, term, .object = class};
    RewriteClause identity = {term, term, 1, &member, .variable_count = 1, .variables = &term};
    return regress_rule(job, &(ClauseSet){.count = 1, .clauses = &identity}, place, after);
}

static ClauseSet regress_within(RewriteJob *job, const Application *step, const StepPlace *outer,
                                const ClauseSet *after)
{
    const StepPlace place = {&step->context, outer};
    if (!step->concept)
        return regress_rule(job, step->rule, &place, after);
    ClauseSet cases = regress_goal(job, step->concept->goal, &place, after);
    for (int i = step->concept->count; i-- > 0;)
        cases = regress_within(job, &step->concept->steps[i], &place, &cases);
    return cases;
}

ClauseSet regress_step(RewriteJob *job, const Application *step, const ClauseSet *after)
{
    return regress_within(job, step, NULL, after);
}

ClauseSet regress_sequence(RewriteJob *job, const RuleSequence *sequence)
{
    ClauseSet cases = regress_class(job, sequence->goal);
    for (int i = sequence->count; i-- > 0;)
        cases = regress_step(job, &sequence->steps[i], &cases);
    return cases;
}

bool regress_agrees(RewriteJob *job, const ClauseSet *clauses, const ClauseSet *preimage)
{
    CaseSolver solver = {job, .next_variable = ATERM_VARIABLE_MAX};
    for (int i = 0; i < clauses->count; i++) {
        Bindings values;
        RewriteClause at =
            with_clause(&solver, (RewriteClause){0}, &clauses->clauses[i], values, 0);
        at.left = at.right = aterm_fill(job, clauses->clauses[i].left, values);
        solve(&solver, at);
    }
    bool agrees = true;
    for (int i = 0; i < solver.cases.count; i++)
        agrees &= is_subsumed(job, preimage, &solver.cases.clauses[i]);
    for (int i = 0; i < preimage->count; i++)
        agrees &= is_subsumed(job, &solver.cases, &preimage->clauses[i]);
    return agrees;
}

bool regress_is_one_term(const ClauseSet *cases)
{
    if (cases->count != 1)
        return false;
    const RewriteClause *only = cases->clauses;
    int symbols = 0;
    for (int i = 0; i < only->proviso_count; i++)
        symbols += only->provisos[i].kind == PROVISO_SYMBOL;
    return symbols == only->variable_count;
}
