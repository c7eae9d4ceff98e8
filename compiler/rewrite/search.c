/* Breadth first, and each term once, so rules that lead round in a circle do no harm. A rewrite
 * that has a fault is passed over, and the first such is reported if no solution is found. */
#include "compiler/rewrite/search.h"

#include "compiler/front/bounds.h"
#include "compiler/rewrite/apply.h"
#include "compiler/support/diagnostic.h"

enum { BUCKETS = 1 << 16 };

/* A part of a term: part `index` of the one at `outer`, or the whole if that is NULL. */
typedef struct Spot {
    const Form *term;
    const struct Spot *outer;
    int index;
} Spot;

typedef struct Reached {
    const Form *term;
    const struct Reached *from;
    const Family *rule;
    const Spot *spot; /* in the term before */
    int steps;
    struct Reached *next, *next_in_bucket;
} Reached;

typedef struct {
    Work *work;
    Reached **buckets, *last;
    int count;
    bool solved; /* by `last` */
    Work failed; /* as it was at the first fault */
} Search;

static void reach(Search *search, Reached reached)
{
    Work *work = search->work;
    Reached **bucket = &search->buckets[reached.term->hash % BUCKETS];
    for (const Reached *old = *bucket; old; old = old->next_in_bucket)
        if (form_equal(old->term, reached.term))
            return;
    reached.next_in_bucket = *bucket;
    *bucket = arena_copy(work->arena, &reached, sizeof reached);
    if (search->last)
        search->last->next = *bucket;
    search->last = *bucket;
    search->count++;
    search->solved = apply_is_member(work, reached.term, work->algebra->goal);
}

static bool goes_on(Search *search)
{
    Work *work = search->work;
    if (work->fault && work->left >= 0) {
        if (!search->failed.fault)
            search->failed = *work;
        *work = (Work){work->arena, work->algebra, .left = work->left};
    }
    return !search->solved && work_spend(work);
}

static const Form *put(Work *work, const Spot *spot, const Form *part)
{
    if (!spot->outer)
        return part;
    Form whole = *spot->outer->term;
    whole.parts[spot->index] = part;
    return put(work, spot->outer, form_new(work, whole));
}

static const Spot *kept(Arena *arena, const Spot *spot)
{
    return spot ? arena_copy(arena, &(Spot){spot->term, kept(arena, spot->outer), spot->index},
                             sizeof *spot)
                : NULL;
}

static void try_rule(Search *search, const Reached *from, const Family *rule, const Spot *spot)
{
    Work *work = search->work;
    for (int i = 0; i < rule->count && !search->solved && !work->fault; i++) {
        const Form *term = apply_clause(work, &rule->clauses[i], spot->term);
        term = term ? put(work, spot, term) : NULL;
        if (term && !work->fault)
            reach(search,
                  (Reached){term, from, rule, kept(work->arena, spot), .steps = from->steps + 1});
    }
    for (int i = 0; goes_on(search) && i < spot->term->count; i++)
        try_rule(search, from, rule, &(Spot){spot->term->parts[i], spot, i});
}

/* The constructors on the way down to the spot, with a variable for all else. */
static Rewrite context_of(Work *work, const Spot *spot)
{
    Rewrite context = {.left = form_variable(work, 0, "here")};
    ARENA_PUSH(work->arena, context.variables, context.variable_count, context.left);
    for (; spot->outer; spot = spot->outer) {
        Form whole = *spot->outer->term;
        for (int i = 0; i < whole.count; i++) {
            whole.parts[i] =
                i == spot->index ? context.left : form_variable(work, context.variable_count, "_");
            if (i != spot->index)
                ARENA_PUSH(work->arena, context.variables, context.variable_count, whole.parts[i]);
        }
        context.left = form_new(work, whole);
    }
    if (context.variable_count > FORM_VARIABLE_MAX || context.left->height > NESTING_MAX / 2)
        work_fail(work, "the solution rewrites a part that lies too deep for a concept to name");
    return context;
}

static Sequence solution_of(Work *work, const Reached *end)
{
    Sequence solution = {end->steps, ARENA_ARRAY(work->arena, Application, end->steps),
                         .goal = work->algebra->goal};
    for (; end->from; end = end->from)
        solution.steps[end->steps - 1] = (Application){end->rule, context_of(work, end->spot)};
    return solution;
}

static bool refuse(const Search *search, const Reached *next, const Host *host)
{
    if (search->failed.fault)
        diagnostic_error(host, search->failed.place, NULL, "%s", search->failed.fault);
    const char *goal = search->work->algebra->goal->name;
    if (search->work->fault)
        diagnostic_error(host, (Span){0}, "--budget allows a longer search",
                         "no solution within the budget: none of %d terms is in '%s'",
                         search->count, goal);
    else if (next)
        diagnostic_error(host, (Span){0}, NULL, "there is no solution of at most %d steps",
                         STEP_MAX);
    else
        diagnostic_error(
            host, (Span){0}, NULL,
            "no solution: the rules stop, or loop, after %d term%s, and none is in '%s'",
            search->count, search->count == 1 ? "" : "s", goal);
    return false;
}

bool search_solve(Work *work, const Form *problem, Sequence *solution, const Host *host)
{
    Search search = {work, .buckets = ARENA_ARRAY(work->arena, Reached *, BUCKETS)};
    reach(&search, (Reached){.term = problem});
    const Reached *from = search.last;
    for (; from && from->steps < STEP_MAX && goes_on(&search); from = from->next)
        for (int i = 0; i < work->algebra->rule_count && goes_on(&search); i++)
            try_rule(&search, from, &work->algebra->rules[i], &(Spot){.term = from->term});
    if (!search.solved)
        return refuse(&search, from, host);
    *work = algebra_work(work->arena, work->algebra);
    *solution = solution_of(work, search.last);
    if (work->fault)
        diagnostic_error(host, (Span){0}, NULL, "%s", work->fault);
    return !work->fault;
}
