/* Sets of squares. Most of the rewrites follow from two laws: steps and rays distribute over union,
 * and a step from X meets Y if and only if the reverse step from Y meets X. */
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

/* Is it `condition ? set : {}`? */
static bool is_conditional(Graph *graph, const Expr *set)
{
    return set->op == OP_IF && set->operands[2] == graph->nowhere;
}

static Expr *reach(Graph *graph, Op op, Expr *sources, Expr *directions, Expr *through, bool back)
{
    if (sources == graph->nowhere)
        return sources;
    if (is_conditional(graph, sources))
        return expr_when(graph, sources->operands[0],
                         reach(graph, op, sources->operands[1], directions, through, back));

    directions = expr_as_choice(graph, directions);
    if (directions->type == TYPE_DIRECTION) { /* known only at run time */
        ExprList alternatives = {0};
        for (int i = 0; i < graph->game->direction_count; i++) {
            Expr *direction = expr_constant(graph, TYPE_DIRECTION, i);
            list_push(graph, &alternatives,
                      expr_when(graph, expr_equal(graph, directions, direction),
                                reach(graph, op, sources, direction, through, back)));
        }
        return expr_any(graph, TYPE_SET, alternatives);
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

static bool is_small(const Expr *set)
{
    return set->single || set->scarce;
}

/* An operand of an intersection that has one member, or else no more than one; or NULL. */
static Expr *small_factor(Expr *set)
{
    Expr *small = expr_single_factor(set);
    for (int i = 0; !small && i < set->count; i++)
        small = set->operands[i]->scarce ? set->operands[i] : NULL;
    return small;
}

static bool reaches_from_many(const Expr *set)
{
    if (set->op == OP_STEP || set->op == OP_RAY)
        return !is_small(set->operands[0]);
    for (int i = 0; set->op == OP_OR && i < set->count; i++)
        if (reaches_from_many(set->operands[i]))
            return true;
    return false;
}

static Expr *emptiness_witness(Graph *graph, Expr *set);

/* A set that is empty if and only if `set` does not meet `single`, which is small. */
static Expr *reverse_reaches(Graph *graph, Expr *single, Expr *set)
{
    if (set->op != OP_OR)
        return reaches_from_many(set)
                   ? emptiness_witness(graph, expr_and(graph, set->operands[0],
                                                       expr_reach_back(graph, set, single)))
                   : emptiness_witness(graph, expr_and(graph, single, set));
    ExprList parts = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, &parts, reverse_reaches(graph, single, set->operands[i]));
    return expr_any(graph, TYPE_SET, parts);
}

/* A set that is empty if and only if this one is, but whose reaches start from one square where
 * possible. To test whether any of many pieces attacks a square, it looks outward from the square.
 */
static Expr *emptiness_witness(Graph *graph, Expr *set)
{
    if (is_conditional(graph, set))
        return expr_when(graph, set->operands[0], emptiness_witness(graph, set->operands[1]));
    if (set->op == OP_OR) {
        ExprList parts = {0};
        bool changed = false;
        for (int i = 0; i < set->count; i++) {
            list_push(graph, &parts, emptiness_witness(graph, set->operands[i]));
            changed |= parts.items[i] != set->operands[i];
        }
        return changed ? expr_any(graph, TYPE_SET, parts) : set;
    }
    Expr *single = set->op == OP_AND ? small_factor(set) : NULL;
    for (int i = 0; single && i < set->count; i++) {
        if (!reaches_from_many(set->operands[i]))
            continue;
        ExprList others = {0};
        for (int j = 0; j < set->count; j++)
            if (j != i)
                list_push(graph, &others, set->operands[j]);
        return expr_when(graph, expr_some(graph, expr_all(graph, TYPE_SET, others)),
                         reverse_reaches(graph, single, set->operands[i]));
    }
    return set;
}

Expr *expr_some(Graph *graph, Expr *set)
{
    set = emptiness_witness(graph, set);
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
    if (is_conditional(graph, set))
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

static bool same_kind_of_reach(const Expr *a, const Expr *b)
{
    return expr_is_reach(a) && a->op == b->op && a->number == b->number &&
           through_of(a) == through_of(b);
}

static bool is_reverse_ray(Graph *graph, const Expr *out, const Expr *back)
{
    const Bits *direction = out->op == OP_RAY ? out->operands[1]->bits : NULL;
    if (!direction || bits_count(direction) != 1 || !back->operands[1]->bits ||
        !out->operands[0]->single)
        return false;
    Bits opposite = geometry_opposites(graph, direction);
    return bits_count(back->operands[1]->bits) == 1 &&
           bits_within(&opposite, back->operands[1]->bits);
}

/* Suppose that a ray from one square is followed by the reverse ray, which can pass that square. No
 * square of `targets` lies before it, so the two simplify to the reverse ray from that square.
 * Gives the intersection with `targets`, or NULL if the rule does not apply. */
static Expr *extend_reverse_ray(Graph *graph, Expr *ray, Expr *targets)
{
    Expr *sources = ray->operands[0];
    for (int i = 0; sources->op == OP_AND && i < sources->count; i++) {
        const Expr *out = sources->operands[i];
        if (!is_reverse_ray(graph, out, ray))
            continue;
        Contents passed = out->operands[0]->may | out->operands[2]->may;
        if (contents_within(passed, ray->operands[2]->must) && !(passed & targets->may))
            return expr_when(
                graph, expr_some(graph, sources),
                expr_and(graph, targets, expr_reach_from(graph, ray, out->operands[0])));
    }
    return NULL;
}

/* Is `b` all but the square of the scarce piece that `a` may have? */
static bool removes_scarce(const Expr *a, const Expr *b)
{
    return a->scarce && b->op == OP_NOT && b->operands[0]->op == OP_ONLY &&
           b->operands[0]->may == a->may;
}

static Expr *intersect(Graph *graph, Expr *a, Expr *b)
{
    if ((a->may & b->may) == 0 || removes_scarce(a, b) || removes_scarce(b, a))
        return graph->nowhere;
    if (is_conditional(graph, b))
        return expr_when(graph, b->operands[0], expr_and(graph, a, b->operands[1]));
    if (is_conditional(graph, a))
        return intersect(graph, b, a);
    if ((a->op == OP_RAY) != (b->op == OP_RAY) && (a->op == OP_CELLS || b->op == OP_CELLS))
        return a->op == OP_RAY ? extend_reverse_ray(graph, a, b) : extend_reverse_ray(graph, b, a);
    if (a->op == OP_OR && b->op == OP_CONSTANT)
        return intersect(graph, b, a);
    if (a->op == OP_CONSTANT && a->single && b->op == OP_OR) {
        ExprList parts = {0};
        for (int i = 0; i < b->count; i++)
            list_push(graph, &parts, expr_and(graph, a, b->operands[i]));
        return expr_any(graph, TYPE_SET, parts);
    }
    const Bits *directions = a->op == OP_STEP ? a->operands[1]->bits : NULL;
    if (directions && bits_count(directions) == 1 && same_kind_of_reach(a, b) &&
        a->operands[1] == b->operands[1])
        return expr_reach_from(graph, a, expr_and(graph, a->operands[0], b->operands[0]));
    return NULL;
}

static Expr *unite_reaches(Graph *graph, Expr *a, Expr *b)
{
    Expr *sources = a->operands[0];
    if (a->operands[1] == b->operands[1] && !is_small(sources) && !is_small(b->operands[0]))
        return expr_reach_from(graph, a, expr_or(graph, sources, b->operands[0]));
    if (a->op == OP_FLOOD || sources != b->operands[0] || !a->operands[1]->bits ||
        !b->operands[1]->bits)
        return NULL;
    Bits both = bits_union(a->operands[1]->bits, b->operands[1]->bits);
    return expr_reach(graph, a->op, sources, expr_constant_set(graph, TYPE_DIRECTIONS, &both),
                      through_of(a));
}

/* Counts the factors of `a` that are not in `b`, and sets `*unshared` to one of them. */
static int count_unshared(ExprList a, ExprList b, Expr **unshared)
{
    int count = 0;
    for (int i = 0; i < a.count; i++)
        if (!list_has(b, a.items[i])) {
            *unshared = a.items[i];
            count++;
        }
    return count;
}

/* Rewrites (x and y) or (x and z) as x and (y or z), if y and z merge; or gives NULL. */
static Expr *factor_out(Graph *graph, Expr *a, Expr *b)
{
    ExprList of_a = a->op == OP_AND ? expr_parts(graph, OP_AND, a) : (ExprList){&a, 1};
    ExprList of_b = b->op == OP_AND ? expr_parts(graph, OP_AND, b) : (ExprList){&b, 1};
    Expr *unshared_a = NULL;
    Expr *unshared_b = NULL;
    int only_in_a = count_unshared(of_a, of_b, &unshared_a);
    int only_in_b = count_unshared(of_b, of_a, &unshared_b);
    if (only_in_a == 0 || only_in_b == 0)
        return only_in_a == 0 ? a : b;
    Expr *merged =
        only_in_a + only_in_b == 2 ? sets_merge(graph, OP_OR, unshared_a, unshared_b) : NULL;
    for (int i = 0; merged && i < of_a.count; i++)
        if (of_a.items[i] != unshared_a)
            merged = expr_and(graph, merged, of_a.items[i]);
    return merged;
}

static Expr *unite(Graph *graph, Expr *a, Expr *b)
{
    if (same_kind_of_reach(a, b))
        return unite_reaches(graph, a, b);
    if ((is_conditional(graph, a) && a->operands[1] == b) ||
        (is_conditional(graph, b) && b->operands[1] == a))
        return a->id < b->id ? a : b; /* an operand has a lower id than its user */
    if (is_conditional(graph, a) && is_conditional(graph, b) && a->operands[0] == b->operands[0])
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
