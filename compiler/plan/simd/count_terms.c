#include "compiler/plan/simd/count_terms.h"

#include "compiler/ir/geometry.h"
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
            other->screens == term.screens && !(other->sources->may & term.sources->may)) {
            other->sources = expr_or(graph, other->sources, term.sources);
            return;
        }
    ARENA_PUSH(graph->arena, terms->items, terms->count, term);
}

Expr *count_term_reach(Graph *graph, CountTerm term)
{
    Expr *direction = expr_constant(graph, TYPE_DIRECTION, term.direction);
    Expr *empty = expr_cells(graph, 1);
    Expr *reached = expr_reach(graph, term.op, term.sources, direction, empty);
    if (term.screens)
        reached =
            expr_reach(graph, OP_RAY, expr_and(graph, reached, term.screens), direction, empty);
    return expr_and(graph, reached, term.targets);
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

static bool is_plain_reach(Graph *graph, const Expr *set)
{
    return set->op == OP_STEP || (set->op == OP_RAY && set->operands[2] == expr_cells(graph, 1));
}

/* Adds to `term` the first of two steps or rays, which ends in `between`. A step changes the
 * vector, and a ray must go on the same way from a piece. */
static bool add_first_leg(Graph *graph, const Expr *between, const Expr *origin, CountTerm *term)
{
    if (between->op != OP_AND || between->count != 2)
        return false;
    int index = between->operands[1]->op == OP_CELLS;
    Expr *cells = between->operands[index], *first = between->operands[!index];
    if (cells->op != OP_CELLS || first->op != term->op || !is_plain_reach(graph, first) ||
        first->operands[0] != origin || bits_count(first->operands[1]->bits) != 1)
        return false;
    int direction = bits_next(first->operands[1]->bits, 0);
    if (first->op == OP_RAY) {
        term->screens = cells;
        return direction == term->direction && !(cells->may & 1);
    }
    Vector a = graph->vectors[direction], b = graph->vectors[term->direction];
    term->direction = geometry_direction(graph, (Vector){a.files + b.files, a.ranks + b.ranks});
    term->sources = expr_and(graph, term->sources, expr_reach_back(graph, first, cells));
    return a.files + b.files != 0 || a.ranks + b.ranks != 0;
}

/* Adds a copy of `term` for each direction of a union of reaches from `origin`. */
static bool add_directions(Graph *graph, const Expr *set, const Expr *origin, CountTerm term,
                           CountTerms *terms)
{
    for (int i = 0; set->op == OP_OR && i < set->count; i++)
        if (!add_directions(graph, set->operands[i], origin, term, terms))
            return false;
    if (!is_plain_reach(graph, set))
        return set->op == OP_OR;
    BITS_EACH (direction, set->operands[1]->bits) {
        CountTerm copy = term;
        copy.op = set->op;
        copy.direction = direction;
        if (set->operands[0] != origin && !add_first_leg(graph, set->operands[0], origin, &copy))
            return false;
        ARENA_PUSH(graph->arena, terms->items, terms->count, copy);
    }
    return true;
}

/* Could two of the terms from `first` on count the same move? */
static bool terms_overlap(const Graph *graph, const CountTerms *terms, int first)
{
    Bits directions = {0};
    bool has_ray = false;
    for (int i = first; i < terms->count; i++) {
        bits_add(&directions, terms->items[i].direction);
        has_ray |= terms->items[i].op == OP_RAY;
    }
    return bits_count(&directions) < terms->count - first ||
           (has_ray && geometry_rays_overlap(graph, &directions));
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
    if (!solution.exact || !reach || !simd_can_compute(graph, part.to.set))
        return false;
    int first = terms->count;
    CountTerm term = {.times = part.times, .sources = part.from.set, .targets = part.to.set};
    if (add_directions(graph, reach, expr_only(graph, part.from.variable), term, terms) &&
        !terms_overlap(graph, terms, first))
        return true;
    terms->count = first;
    return false;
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
