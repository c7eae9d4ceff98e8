/* Sets of squares. Steps and rays distribute over union, and a step from X meets Y just when a step
 * back from Y meets X. Most of what is simplified here follows from those two laws. */
#include "compiler/ir/build.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

Expr *expr_cells(Graph *graph, Contents contents)
{
    if (contents == 0 || contents == graph->contents)
        return contents ? graph->everywhere : graph->nowhere;
    return EXPR_NODE(graph, OP_CELLS, TYPE_SET, (int64_t)contents, graph->state);
}

Expr *expr_only(Graph *graph, Expr *square)
{
    if (square->op == OP_MEMBER)
        return square->operands[0];
    if (square->op == OP_CONSTANT) {
        Bits only = bits_only((int)square->number);
        return expr_constant_set(graph, TYPE_SET, &only);
    }
    return EXPR_NODE(graph, OP_ONLY, TYPE_SET, 0, square);
}

Expr *expr_member(Graph *graph, Expr *single)
{
    if (single->op == OP_ONLY)
        return single->operands[0];
    if (single->op == OP_CONSTANT && single->single)
        return expr_constant(graph, TYPE_SQUARE, bits_next(single->bits, 0));
    return EXPR_NODE(graph, OP_MEMBER, TYPE_SQUARE, 0, single);
}

static bool has_one_at_most(const Expr *set)
{
    const Bits *directions = set->op == OP_STEP ? set->operands[1]->bits : NULL;
    return set->single ||
           (directions && bits_count(directions) == 1 && has_one_at_most(set->operands[0]));
}

Expr *expr_least(Graph *graph, Expr *set)
{
    if (set == graph->nowhere || has_one_at_most(set))
        return set;
    return EXPR_NODE(graph, OP_LEAST, TYPE_SET, 0, set);
}

Expr *expr_single_factor(Expr *set)
{
    if (set->single)
        return set;
    for (int i = 0; set->op == OP_AND && i < set->count; i++)
        if (set->operands[i]->single)
            return set->operands[i];
    return NULL;
}

/* Reaches */

static Expr *through_of(const Expr *reach)
{
    return reach->op == OP_STEP ? NULL : reach->operands[2];
}

static Expr *constant_reach(Graph *graph, const Bits *sources, const Bits *directions, bool far)
{
    Bits reached = {0};
    BITS_EACH (square, sources) {
        Bits more = geometry_reach(graph, square, directions, far);
        reached = bits_union(&reached, &more);
    }
    return expr_constant_set(graph, TYPE_SET, &reached);
}

static bool is_gated(Graph *graph, const Expr *set)
{
    return set->op == OP_IF && set->operands[2] == graph->nowhere;
}

static Expr *reach(Graph *graph, Op op, Expr *sources, Expr *directions, Expr *through, bool back)
{
    if (sources == graph->nowhere)
        return sources;
    if (is_gated(graph, sources))
        return expr_when(graph, sources->operands[0],
                         reach(graph, op, sources->operands[1], directions, through, back));

    directions = expr_as_choice(graph, directions);
    if (directions->type == TYPE_DIRECTION) { /* known only when the code runs */
        ExprList ways = {0};
        for (int i = 0; i < graph->game->direction_count; i++) {
            Expr *direction = expr_constant(graph, TYPE_DIRECTION, i);
            list_push(graph, &ways,
                      expr_when(graph, expr_equal(graph, directions, direction),
                                reach(graph, op, sources, direction, through, back)));
        }
        return expr_any(graph, TYPE_SET, ways);
    }
    if (directions->bits && back) {
        Bits opposites = geometry_opposites(graph, directions->bits);
        directions = expr_constant_set(graph, TYPE_DIRECTIONS, &opposites);
        back = false;
    }
    if (op == OP_RAY && through == graph->nowhere)
        op = OP_STEP;
    bool unblocked = op == OP_STEP || (op == OP_RAY && through == graph->everywhere);
    if (unblocked && sources->bits && directions->bits)
        return constant_reach(graph, sources->bits, directions->bits, op == OP_RAY);
    if (op == OP_STEP)
        return EXPR_NODE(graph, op, TYPE_SET, back, sources, directions);
    return EXPR_NODE(graph, op, TYPE_SET, back, sources, directions, through);
}

Expr *expr_reach(Graph *graph, Op op, Expr *sources, Expr *directions, Expr *through)
{
    return reach(graph, op, sources, directions, through, false);
}

Expr *expr_reach_from(Graph *graph, const Expr *like, Expr *sources)
{
    return reach(graph, like->op, sources, like->operands[1], through_of(like), like->number);
}

Expr *expr_reach_back(Graph *graph, const Expr *like, Expr *targets)
{
    return reach(graph, like->op, targets, like->operands[1], through_of(like), !like->number);
}

Expr *expr_reach_like(Graph *graph, const Expr *like, Expr *const *operands)
{
    Expr *through = like->op == OP_STEP ? NULL : operands[2];
    return reach(graph, like->op, operands[0], operands[1], through, like->number);
}

/* Tests */

static bool spreads_from_many(const Expr *set)
{
    if (set->op == OP_STEP || set->op == OP_RAY)
        return !set->operands[0]->single;
    for (int i = 0; set->op == OP_OR && i < set->count; i++)
        if (spreads_from_many(set->operands[i]))
            return true;
    return false;
}

static Expr *witness(Graph *graph, Expr *set);

/* A set that is empty just when `set` misses the one square of `single`. */
static Expr *look_back(Graph *graph, Expr *single, Expr *set)
{
    if (set->op != OP_OR)
        return spreads_from_many(set)
                   ? witness(graph,
                             expr_and(graph, set->operands[0], expr_reach_back(graph, set, single)))
                   : witness(graph, expr_and(graph, single, set));
    ExprList parts = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, &parts, look_back(graph, single, set->operands[i]));
    return expr_any(graph, TYPE_SET, parts);
}

/* A set that is empty just when this one is, in which reaches start from one square if they can:
 * to ask whether many pieces reach a square, look from that square for the pieces. */
static Expr *witness(Graph *graph, Expr *set)
{
    if (is_gated(graph, set))
        return expr_when(graph, set->operands[0], witness(graph, set->operands[1]));
    if (set->op == OP_OR) {
        ExprList parts = {0};
        bool changed = false;
        for (int i = 0; i < set->count; i++) {
            list_push(graph, &parts, witness(graph, set->operands[i]));
            changed |= parts.items[i] != set->operands[i];
        }
        return changed ? expr_any(graph, TYPE_SET, parts) : set;
    }
    Expr *single = set->op == OP_AND ? expr_single_factor(set) : NULL;
    for (int i = 0; single && i < set->count; i++) {
        if (!spreads_from_many(set->operands[i]))
            continue;
        ExprList others = {0};
        for (int j = 0; j < set->count; j++)
            if (j != i)
                list_push(graph, &others, set->operands[j]);
        return expr_when(graph, expr_some(graph, expr_all(graph, TYPE_SET, others)),
                         look_back(graph, single, set->operands[i]));
    }
    return set;
}

Expr *expr_some(Graph *graph, Expr *set)
{
    set = witness(graph, set);
    if (set->op == OP_CONSTANT || set->single || (set->must & graph->unique))
        return set == graph->nowhere ? graph->no : graph->yes;
    if (set->op == OP_IF)
        return expr_if(graph, set->operands[0], expr_some(graph, set->operands[1]),
                       expr_some(graph, set->operands[2]));
    return EXPR_NODE(graph, OP_SOME, TYPE_BOOL, 0, set);
}

Expr *expr_many(Graph *graph, Expr *set)
{
    if (expr_single_factor(set))
        return graph->no;
    if (set->op == OP_CONSTANT)
        return bits_count(set->bits) > 1 ? graph->yes : graph->no;
    return EXPR_NODE(graph, OP_MANY, TYPE_BOOL, 0, set);
}

Expr *expr_size(Graph *graph, Expr *set)
{
    if (set->op == OP_CONSTANT || set->single)
        return expr_number(graph, set->single ? 1 : bits_count(set->bits));
    if (is_gated(graph, set))
        return expr_when(graph, set->operands[0], expr_size(graph, set->operands[1]));
    return EXPR_NODE(graph, OP_SIZE, TYPE_NUMBER, 0, set);
}

Expr *expr_has(Graph *graph, Expr *set, Expr *square)
{
    return expr_some(graph, expr_and(graph, set, expr_only(graph, square)));
}

/* Merging */

bool sets_exclude(const Expr *a, const Expr *b)
{
    if (a->op != OP_AND || b->op != OP_AND || (a->may & b->may))
        return false;
    for (int i = 0; i < a->count; i++)
        if (has_one_at_most(a->operands[i]) &&
            list_has((ExprList){(Expr **)b->operands, b->count}, a->operands[i]))
            return true;
    return false;
}

static bool alike(const Expr *a, const Expr *b)
{
    return expr_is_reach(a) && a->op == b->op && a->number == b->number &&
           through_of(a) == through_of(b);
}

static bool turns_back(Graph *graph, const Expr *out, const Expr *back)
{
    const Bits *way = out->op == OP_RAY ? out->operands[1]->bits : NULL;
    if (!way || bits_count(way) != 1 || !back->operands[1]->bits || !out->operands[0]->single)
        return false;
    Bits opposite = geometry_opposites(graph, way);
    return bits_count(back->operands[1]->bits) == 1 &&
           bits_within(&opposite, back->operands[1]->bits);
}

/* A ray that comes back along a ray from one square, and can pass that square, goes on as a ray
 * from it. This gives what it meets of `targets`, which lie on no square before that; or NULL. */
static Expr *see_through(Graph *graph, Expr *ray, Expr *targets)
{
    Expr *sources = ray->operands[0];
    for (int i = 0; sources->op == OP_AND && i < sources->count; i++) {
        const Expr *out = sources->operands[i];
        if (!turns_back(graph, out, ray))
            continue;
        Contents passed = out->operands[0]->may | out->operands[2]->may;
        if (contents_within(passed, ray->operands[2]->must) && !(passed & targets->may))
            return expr_when(
                graph, expr_some(graph, sources),
                expr_and(graph, targets, expr_reach_from(graph, ray, out->operands[0])));
    }
    return NULL;
}

static Expr *intersect(Graph *graph, Expr *a, Expr *b)
{
    if ((a->may & b->may) == 0)
        return graph->nowhere;
    if (is_gated(graph, b))
        return expr_when(graph, b->operands[0], expr_and(graph, a, b->operands[1]));
    if (is_gated(graph, a))
        return intersect(graph, b, a);
    if ((a->op == OP_RAY) != (b->op == OP_RAY) && (a->op == OP_CELLS || b->op == OP_CELLS))
        return a->op == OP_RAY ? see_through(graph, a, b) : see_through(graph, b, a);
    if (a->op == OP_OR && b->op == OP_CONSTANT)
        return intersect(graph, b, a);
    if (a->op == OP_CONSTANT && a->single && b->op == OP_OR) {
        ExprList parts = {0};
        for (int i = 0; i < b->count; i++)
            list_push(graph, &parts, expr_and(graph, a, b->operands[i]));
        return expr_any(graph, TYPE_SET, parts);
    }
    const Bits *directions = a->op == OP_STEP ? a->operands[1]->bits : NULL;
    if (directions && bits_count(directions) == 1 && alike(a, b) &&
        a->operands[1] == b->operands[1])
        return expr_reach_from(graph, a, expr_and(graph, a->operands[0], b->operands[0]));
    return NULL;
}

static Expr *unite_reaches(Graph *graph, Expr *a, Expr *b)
{
    Expr *sources = a->operands[0];
    if (a->operands[1] == b->operands[1] && !sources->single && !b->operands[0]->single)
        return expr_reach_from(graph, a, expr_or(graph, sources, b->operands[0]));
    if (a->op == OP_FLOOD || sources != b->operands[0] || !a->operands[1]->bits ||
        !b->operands[1]->bits)
        return NULL;
    Bits both = bits_union(a->operands[1]->bits, b->operands[1]->bits);
    return expr_reach(graph, a->op, sources, expr_constant_set(graph, TYPE_DIRECTIONS, &both),
                      through_of(a));
}

/* How many factors of `a` are not in `b`; `*lone` is one of them. */
static int count_unshared(ExprList a, ExprList b, Expr **lone)
{
    int count = 0;
    for (int i = 0; i < a.count; i++)
        if (!list_has(b, a.items[i])) {
            *lone = a.items[i];
            count++;
        }
    return count;
}

/* (x and y) or (x and z), where y and z merge. */
static Expr *factor_out(Graph *graph, Expr *a, Expr *b)
{
    ExprList of_a = a->op == OP_AND ? expr_parts(graph, OP_AND, a) : (ExprList){&a, 1};
    ExprList of_b = b->op == OP_AND ? expr_parts(graph, OP_AND, b) : (ExprList){&b, 1};
    Expr *lone_a = NULL;
    Expr *lone_b = NULL;
    int only_in_a = count_unshared(of_a, of_b, &lone_a);
    int only_in_b = count_unshared(of_b, of_a, &lone_b);
    if (only_in_a == 0 || only_in_b == 0)
        return only_in_a == 0 ? a : b;
    Expr *merged = only_in_a + only_in_b == 2 ? sets_merge(graph, OP_OR, lone_a, lone_b) : NULL;
    for (int i = 0; merged && i < of_a.count; i++)
        if (of_a.items[i] != lone_a)
            merged = expr_and(graph, merged, of_a.items[i]);
    return merged;
}

static Expr *unite(Graph *graph, Expr *a, Expr *b)
{
    if (alike(a, b))
        return unite_reaches(graph, a, b);
    if ((is_gated(graph, a) && a->operands[1] == b) || (is_gated(graph, b) && b->operands[1] == a))
        return a->id < b->id ? a : b; /* an operand is older than its user */
    if (is_gated(graph, a) && is_gated(graph, b) && a->operands[0] == b->operands[0])
        return expr_when(graph, a->operands[0], expr_or(graph, a->operands[1], b->operands[1]));
    return a->op == OP_AND || b->op == OP_AND ? factor_out(graph, a, b) : NULL;
}

Expr *sets_merge(Graph *graph, Op op, Expr *a, Expr *b)
{
    bool meet = op == OP_AND;
    if (contents_within(a->may, b->must))
        return meet ? a : b;
    if (contents_within(b->may, a->must))
        return meet ? b : a;
    if (a->op == OP_CELLS && b->op == OP_CELLS)
        return expr_cells(graph, meet ? a->may & b->may : a->may | b->may);
    if (a->op == OP_CONSTANT && b->op == OP_CONSTANT) {
        Bits both = meet ? bits_common(a->bits, b->bits) : bits_union(a->bits, b->bits);
        return expr_constant_set(graph, TYPE_SET, &both);
    }
    return meet ? intersect(graph, a, b) : unite(graph, a, b);
}
