#include "compiler/plan/simd/count_terms.h"

#include "compiler/plan/simd/simd.h"

enum { SPLIT_LIMIT = 3 };

/* Some of a join's moves. */
typedef struct {
    Range from, to;
    Expr *link; /* the conditions on both squares */
    int times, splits;
} MovePart;

void count_terms_add(Graph *graph, CountTerms *terms, CountTerm term)
{
    for (CountTerm *other = terms->items; other < terms->items + terms->count; other++)
        if (other->op == term.op && other->direction == term.direction &&
            other->times == term.times && other->targets == term.targets &&
            !(other->sources->may & term.sources->may)) {
            other->sources = expr_or(graph, other->sources, term.sources);
            return;
        }
    ARENA_PUSH(graph->arena, terms->items, terms->count, term);
}

static bool narrow(Graph *graph, Range *range, Expr *condition)
{
    SquareSolution solution = solve_square(graph, range->variable, condition);
    range->set = expr_and(graph, range->set, solution.set);
    return solution.exact && simd_can_compute(graph, range->set);
}

/* Moves the conditions that are not on both squares into the ranges. */
static bool separate(Graph *graph, MovePart *part)
{
    Conjuncts on_from = conjuncts_split(graph, part->from.variable, part->link);
    Conjuncts on_both = conjuncts_split(graph, part->to.variable, on_from.with);
    part->link = on_both.with;
    return narrow(graph, &part->from, on_both.without) && narrow(graph, &part->to, on_from.without);
}

static bool add_reach(Graph *graph, MovePart part, CountTerms *terms)
{
    SquareSolution solution = solve_square(graph, part.to.variable, part.link);
    ExprList factors = expr_parts(graph, OP_AND, solution.set);
    Expr *reach = NULL;
    for (int i = 0; i < factors.count; i++)
        if (!reach && expr_depends(factors.items[i], part.from.variable))
            reach = factors.items[i];
        else
            part.to.set = expr_and(graph, part.to.set, factors.items[i]);
    if (!solution.exact || !reach || !simd_can_compute(graph, part.to.set) ||
        !(reach->op == OP_STEP ||
          (reach->op == OP_RAY && reach->operands[2] == expr_cells(graph, 1))) ||
        reach->operands[0] != expr_only(graph, part.from.variable))
        return false;
    BITS_EACH (direction, reach->operands[1]->bits)
        ARENA_PUSH(graph->arena, terms->items, terms->count,
                   ((CountTerm){reach->op, direction, part.times, part.from.set, part.to.set}));
    return true;
}

/* The origins that some alternative of the link tests for, such as a promotion zone; or NULL. */
static Expr *find_origin_test(Graph *graph, const MovePart *part, Expr *condition)
{
    if (!expr_depends(condition, part->from.variable))
        return NULL;
    if (condition->op == OP_SOME && !expr_depends(condition, part->to.variable))
        return condition;
    for (int i = 0; i < condition->count; i++) {
        Expr *operand = condition->operands[i];
        Expr *test = operand->type == TYPE_BOOL ? find_origin_test(graph, part, operand) : NULL;
        if (test)
            return test;
    }
    return NULL;
}

typedef struct {
    Expr *test, *value;
} Assumption;

static Expr *assume(Graph *graph, Expr *node, void *context)
{
    const Assumption *assumption = context;
    (void)graph;
    return node == assumption->test ? assumption->value : NULL;
}

static bool add_part(Graph *graph, MovePart part, CountTerms *terms);

/* The simplifier merges "`from` is in A or `to` is in B" into one test on a union. This undoes it.
 */
static Expr *unmerged(Graph *graph, Expr *condition)
{
    bool is_merged = condition->op == OP_SOME && condition->operands[0]->op == OP_OR;
    const Expr *whole = is_merged ? condition->operands[0] : condition;
    if (whole->op != OP_AND && whole->op != OP_OR && whole->op != OP_NOT)
        return condition;
    ExprList parts = {0};
    for (int i = 0; i < whole->count; i++)
        list_push(
            graph, &parts,
            unmerged(graph, is_merged ? expr_some(graph, whole->operands[i]) : whole->operands[i]));
    return expr_node(graph, whole->op, TYPE_BOOL, 0, parts.count, parts.items);
}

static bool add_split(Graph *graph, MovePart part, CountTerms *terms)
{
    Expr *link = unmerged(graph, part.link);
    Expr *test = part.splits++ < SPLIT_LIMIT ? find_origin_test(graph, &part, link) : NULL;
    for (int holds = 0; test && holds < 2; holds++) {
        Assumption assumption = {test, holds ? graph->yes : graph->no};
        part.link = expr_and(graph, holds ? test : expr_not(graph, test),
                             expr_rewrite(graph, link, part.from.variable, assume, &assumption));
        if (!add_part(graph, part, terms))
            return false;
    }
    return test != NULL;
}

static bool add_part(Graph *graph, MovePart part, CountTerms *terms)
{
    if (!separate(graph, &part))
        return false;
    return part.from.set == graph->nowhere || part.to.set == graph->nowhere ||
           add_reach(graph, part, terms) || add_split(graph, part, terms);
}

bool count_terms_find(Graph *graph, Join join, const Expr *from, CountTerms *terms)
{
    MovePart part = {.link = join.condition, .times = 1};
    int squares = 0;
    for (int i = 0; i < join.count; i++)
        if (join.ranges[i].set->type != TYPE_SET)
            part.times *= bits_count(join.ranges[i].set->bits);
        else
            *(squares++ ? &part.to : &part.from) = join.ranges[i];
    if (from && part.to.variable == from)
        part = (MovePart){part.to, part.from, part.link, part.times, 0};
    return squares == 2 && add_part(graph, part, terms);
}
