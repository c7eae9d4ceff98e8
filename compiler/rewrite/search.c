/* Breadth-first search that visits each term once, so cycles among the rules do no harm. A rewrite
 * that fails is skipped, and the first such error is reported if no solution is found.
 *
 * Known concepts are macro-operators. Once one has solved a part of the term, the search starts
 * again from there and leaves that part alone (enforced hill-climbing), so the work for several
 * parts adds up instead of multiplying. That may be a dead end, so if it finds nothing, a second
 * search with a budget of its own uses the rules alone. */
#include "compiler/rewrite/apply.h"

#include "compiler/front/bounds.h"
#include "compiler/support/diagnostic.h"
#include "compiler/support/hash_table.h"

/* A part of a term: part `index` of the one at `outer`, or the whole if that is NULL. */
typedef struct Subterm {
    const ATerm *term;
    const struct Subterm *outer;
    int index;
} Subterm;

typedef struct TermNode {
    const ATerm *term;
    const struct TermNode *from;
    Application step;       /* without its context */
    const Subterm *subterm; /* in the term before */
    int steps;
    struct TermNode *next; /* in the queue */
} TermNode;

typedef struct {
    RewriteJob *job;
    int concept_count; /* of the algebra's that it may apply */
    HashTable visited;
    TermNode *last;
    bool solved;   /* by `last` */
    bool advanced; /* a concept has solved a part in `last` */
    int solved_part_count;
    const ATerm **solved_parts;
    RewriteJob failed; /* as it was at the first error */
} RewriteSearch;

static bool has_term(const void *node, const void *term)
{
    return aterm_equal(((const TermNode *)node)->term, term);
}

/* False if the term has been visited. */
static bool add_node(RewriteSearch *search, TermNode node)
{
    RewriteJob *job = search->job;
    if (hash_table_find(&search->visited, node.term->hash, has_term, node.term))
        return false;
    TermNode *added = arena_copy(job->arena, &node, sizeof node);
    hash_table_add(job->arena, &search->visited, node.term->hash, added);
    if (search->last)
        search->last->next = added;
    search->last = added;
    search->solved = apply_is_member(job, node.term, job->algebra->goal);
    return true;
}

static bool can_continue(RewriteSearch *search)
{
    RewriteJob *job = search->job;
    if (job->error && job->left >= 0) {
        if (!search->failed.error)
            search->failed = *job;
        *job = (RewriteJob){job->arena, job->algebra, .left = job->left};
    }
    return !search->solved && !search->advanced && rewrite_spend(job);
}

static const ATerm *replace_subterm(RewriteJob *job, const Subterm *subterm, const ATerm *part)
{
    if (!subterm->outer)
        return part;
    ATerm whole = *subterm->outer->term;
    whole.parts[subterm->index] = part;
    return replace_subterm(job, subterm->outer, aterm_new(job, whole));
}

static const Subterm *kept(Arena *arena, const Subterm *subterm)
{
    return subterm
               ? arena_copy(arena,
                            &(Subterm){subterm->term, kept(arena, subterm->outer), subterm->index},
                            sizeof *subterm)
               : NULL;
}

/* One rule or concept, tried on one part of a node's term. */
typedef struct {
    RewriteSearch *search;
    const TermNode *from;
    Application step;
    const Subterm *subterm;
} Attempt;

static bool add_result(void *context, const ATerm *part)
{
    const Attempt *attempt = context;
    RewriteSearch *search = attempt->search;
    RewriteJob *job = search->job;
    const RuleSequence *concept = attempt->step.concept;
    const ATerm *term = replace_subterm(job, attempt->subterm, part);
    bool added = !job->error && add_node(search, (TermNode){term, attempt->from, attempt->step,
                                                            kept(job->arena, attempt->subterm),
                                                            .steps = attempt->from->steps + 1});
    search->advanced = added && concept && aterm_equal(concept->goal, job->algebra->goal);
    if (search->advanced)
        ARENA_PUSH(job->arena, search->solved_parts, search->solved_part_count, part);
    return search->solved || search->advanced;
}

/* Rewriting shares the parts that it leaves alone, so a solved part keeps its address. */
static bool is_solved_part(const RewriteSearch *search, const ATerm *part)
{
    for (int i = 0; i < search->solved_part_count; i++)
        if (search->solved_parts[i] == part)
            return true;
    return false;
}

static void try_step(RewriteSearch *search, const TermNode *from, Application step,
                     const Subterm *subterm)
{
    if (is_solved_part(search, subterm->term))
        return;
    apply_each(search->job, &step, subterm->term,
               (TermVisitor){add_result, &(Attempt){search, from, step, subterm}});
    for (int i = 0; can_continue(search) && i < subterm->term->count; i++)
        try_step(search, from, step, &(Subterm){subterm->term->parts[i], subterm, i});
}

static void expand(RewriteSearch *search, const TermNode *from)
{
    const Algebra *algebra = search->job->algebra;
    const Subterm whole = {.term = from->term};
    for (int i = 0; i < search->concept_count && can_continue(search); i++) {
        const RuleSequence *concept = &algebra->sequences[i];
        try_step(search, from, (Application){&concept->preimage, .concept = concept}, &whole);
    }
    for (int i = 0; i < algebra->rule_count && can_continue(search); i++)
        try_step(search, from, (Application){.rule = &algebra->rules[i]}, &whole);
}

/* Returns the node that would have been expanded next, or NULL. */
static const TermNode *run_search(RewriteSearch *search, const ATerm *problem)
{
    add_node(search, (TermNode){.term = problem});
    const TermNode *from = search->last;
    while (from && from->steps < STEP_MAX && can_continue(search)) {
        expand(search, from);
        from = search->advanced ? search->last : from->next;
        search->advanced = false;
    }
    return from;
}

/* The constructors on the way down to the subterm, with a variable for all else. */
static RewriteClause context_of(RewriteJob *job, const Subterm *subterm)
{
    RewriteClause context = {.left = aterm_variable(job, 0, "here")};
    ARENA_PUSH(job->arena, context.variables, context.variable_count, context.left);
    for (; subterm->outer; subterm = subterm->outer) {
        ATerm whole = *subterm->outer->term;
        for (int i = 0; i < whole.count; i++) {
            whole.parts[i] = i == subterm->index ? context.left
                                                 : aterm_variable(job, context.variable_count, "_");
            if (i != subterm->index)
                ARENA_PUSH(job->arena, context.variables, context.variable_count, whole.parts[i]);
        }
        context.left = aterm_new(job, whole);
    }
    if (context.variable_count > ATERM_VARIABLE_MAX || context.left->height > NESTING_MAX / 2)
        rewrite_fail(job, "the solution rewrites a part that lies too deep for a concept to name");
    return context;
}

static RuleSequence solution_of(RewriteJob *job, const TermNode *end)
{
    RuleSequence solution = {end->steps, ARENA_ARRAY(job->arena, Application, end->steps),
                             .goal = job->algebra->goal};
    for (; end->from; end = end->from)
        solution.steps[end->steps - 1] =
            (Application){end->step.rule, end->step.concept, context_of(job, end->subterm)};
    return solution;
}

static bool report_no_solution(const RewriteSearch *search, const TermNode *next, const Host *host)
{
    if (search->failed.error)
        diagnostic_error(host, search->failed.place, NULL, "%s", search->failed.error);
    int count = (int)search->visited.count;
    const char *goal = search->job->algebra->goal->name;
    if (search->job->error)
        diagnostic_error(host, (Span){0}, "--budget allows a longer search",
                         "no solution within the budget: none of %d terms is in '%s'", count, goal);
    else if (next)
        diagnostic_error(host, (Span){0}, NULL, "there is no solution of at most %d steps",
                         STEP_MAX);
    else
        diagnostic_error(
            host, (Span){0}, NULL,
            "no solution: the rules stop, or loop, after %d term%s, and none is in '%s'", count,
            count == 1 ? "" : "s", goal);
    return false;
}

bool search_solve(RewriteJob *job, const ATerm *problem, bool reuse, RuleSequence *solution,
                  const Host *host)
{
    const RewriteJob unspent = *job;
    RewriteSearch search = {job, .concept_count = reuse ? job->algebra->sequence_count : 0};
    const TermNode *next = run_search(&search, problem);
    if (!search.solved && search.concept_count > 0) {
        *job = unspent;
        return search_solve(job, problem, false, solution, host);
    }
    if (!search.solved)
        return report_no_solution(&search, next, host);
    *job = rewrite_job(job->arena, job->algebra);
    *solution = solution_of(job, search.last);
    if (job->error)
        diagnostic_error(host, (Span){0}, NULL, "%s", job->error);
    return !job->error;
}
