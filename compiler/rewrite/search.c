/* Breadth-first search that visits each term once, so cycles among the rules do no harm. A rewrite
 * that fails is skipped, and the first such error is reported if no solution is found. */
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
    const ClauseSet *rule;
    const Subterm *subterm; /* in the term before */
    int steps;
    struct TermNode *next; /* in the queue */
} TermNode;

typedef struct {
    RewriteJob *job;
    HashTable visited;
    TermNode *last;
    bool solved;       /* by `last` */
    RewriteJob failed; /* as it was at the first error */
} RewriteSearch;

static bool has_term(const void *node, const void *term)
{
    return aterm_equal(((const TermNode *)node)->term, term);
}

static void add_node(RewriteSearch *search, TermNode node)
{
    RewriteJob *job = search->job;
    if (hash_table_find(&search->visited, node.term->hash, has_term, node.term))
        return;
    TermNode *added = arena_copy(job->arena, &node, sizeof node);
    hash_table_add(job->arena, &search->visited, node.term->hash, added);
    if (search->last)
        search->last->next = added;
    search->last = added;
    search->solved = apply_is_member(job, node.term, job->algebra->goal);
}

static bool can_continue(RewriteSearch *search)
{
    RewriteJob *job = search->job;
    if (job->error && job->left >= 0) {
        if (!search->failed.error)
            search->failed = *job;
        *job = (RewriteJob){job->arena, job->algebra, .left = job->left};
    }
    return !search->solved && rewrite_spend(job);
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

static void try_rule(RewriteSearch *search, const TermNode *from, const ClauseSet *rule,
                     const Subterm *subterm)
{
    RewriteJob *job = search->job;
    for (int i = 0; i < rule->count && !search->solved && !job->error; i++) {
        const ATerm *term = apply_clause(job, &rule->clauses[i], subterm->term);
        term = term ? replace_subterm(job, subterm, term) : NULL;
        if (term && !job->error)
            add_node(search, (TermNode){term, from, rule, kept(job->arena, subterm),
                                        .steps = from->steps + 1});
    }
    for (int i = 0; can_continue(search) && i < subterm->term->count; i++)
        try_rule(search, from, rule, &(Subterm){subterm->term->parts[i], subterm, i});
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
        solution.steps[end->steps - 1] = (Application){end->rule, context_of(job, end->subterm)};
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

bool search_solve(RewriteJob *job, const ATerm *problem, RuleSequence *solution, const Host *host)
{
    RewriteSearch search = {.job = job};
    add_node(&search, (TermNode){.term = problem});
    const TermNode *from = search.last;
    for (; from && from->steps < STEP_MAX && can_continue(&search); from = from->next)
        for (int i = 0; i < job->algebra->rule_count && can_continue(&search); i++)
            try_rule(&search, from, &job->algebra->rules[i], &(Subterm){.term = from->term});
    if (!search.solved)
        return report_no_solution(&search, from, host);
    *job = rewrite_job(job->arena, job->algebra);
    *solution = solution_of(job, search.last);
    if (job->error)
        diagnostic_error(host, (Span){0}, NULL, "%s", job->error);
    return !job->error;
}
