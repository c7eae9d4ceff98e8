/* Weakens a condition to a guard by abstract interpretation. Each set is replaced by a superset, or
 * under a negation by a subset. A condition that has no such bound is taken to be true. */
#include "compiler/plan/query/weaken.h"

enum { VALUE_LIMIT = 4 };

typedef struct {
    Graph *graph;
    const ContentOrigins *origins;
    Expr *through;  /* if not NULL, what rays from a unique piece may pass */
    Expr *unplaced; /* see weaken_unplaced; or NULL */
    Expr *square;   /* if not NULL, the one square variable that the bound may use */
    ExprMap done[2];
} Weakener;

Contents origins_of(const ContentOrigins *origins, Contents contents)
{
    if (!origins)
        return contents;
    Contents before = 0;
    for (; contents; contents &= contents - 1)
        before |= origins->of[__builtin_ctzll(contents)];
    return before;
}

static Expr *bound(Weakener *weakener, Expr *expr, bool upper);

static Expr *any_unplaced(Graph *graph, Expr *unplaced, Contents contents)
{
    Expr *any = graph->no;
    for (; contents; contents &= contents - 1) {
        Expr *count =
            EXPR_NODE(graph, OP_ELEMENT, TYPE_NUMBER, __builtin_ctzll(contents), unplaced);
        any = expr_or(graph, any, expr_less(graph, expr_number(graph, 0), count));
    }
    return any;
}

/* The squares that may have one of these contents once all pieces are placed. Bit 0 means empty. */
static Expr *cells_after_placing(const Weakener *weakener, Contents contents)
{
    Graph *graph = weakener->graph;
    Expr *cells = expr_cells(graph, contents);
    if (contents & 1)
        return cells;
    Expr *coming = any_unplaced(graph, weakener->unplaced, contents & ~graph->unique);
    return expr_or(graph, cells, expr_when(graph, coming, expr_cells(graph, 1)));
}

static Expr *bound_cells(const Weakener *weakener, const Expr *set, bool upper)
{
    Graph *graph = weakener->graph;
    if (weakener->unplaced)
        return upper ? cells_after_placing(weakener, set->may)
                     : expr_not(graph, cells_after_placing(weakener, graph->contents & ~set->must));
    if (upper)
        return expr_cells(graph, origins_of(weakener->origins, set->may));
    Contents others = origins_of(weakener->origins, graph->contents & ~set->must);
    return expr_cells(graph, graph->contents & ~others);
}

static Expr *bound_operands(Weakener *weakener, Expr *expr, bool upper)
{
    ExprList operands = {0};
    for (int i = 0; i < expr->count; i++)
        list_push(weakener->graph, &operands, bound(weakener, expr->operands[i], upper));
    return expr_rebuild(weakener->graph, expr, operands.items);
}

static Expr *bound_if(Weakener *weakener, Expr *expr, bool upper)
{
    Graph *graph = weakener->graph;
    Expr *then = bound(weakener, expr->operands[0], upper);
    Expr *otherwise = expr_not(graph, bound(weakener, expr->operands[0], !upper));
    if (otherwise == expr_not(graph, then))
        return bound_operands(weakener, expr, upper);
    return expr_or(graph, expr_when(graph, then, bound(weakener, expr->operands[1], upper)),
                   expr_when(graph, otherwise, bound(weakener, expr->operands[2], upper)));
}

/* Lists what a number may be, as sums of counters and constants. False if it is anything else. */
static bool list_values(Graph *graph, Expr *number, ExprList *values)
{
    Expr *const *operands = number->operands;
    if (number->op == OP_IF)
        return list_values(graph, operands[1], values) && list_values(graph, operands[2], values);
    if (number->op == OP_ADD || number->op == OP_SUBTRACT) {
        ExprList left = {0}, right = {0};
        if (!list_values(graph, operands[0], &left) || !list_values(graph, operands[1], &right))
            return false;
        for (int i = 0; i < left.count * right.count; i++)
            list_push(graph, values,
                      expr_arithmetic(graph, number->op, left.items[i / right.count],
                                      right.items[i % right.count]));
        return values->count <= VALUE_LIMIT;
    }
    list_push(graph, values, number);
    return number->type == TYPE_NUMBER && values->count <= VALUE_LIMIT &&
           (number->op == OP_CONSTANT || (number->op == OP_FIELD && operands[0] == graph->state));
}

static Expr *bound_comparison(const Weakener *weakener, Expr *comparison, bool upper)
{
    Graph *graph = weakener->graph;
    ExprList left = {0}, right = {0}, outcomes = {0};
    if (weakener->origins || weakener->unplaced ||
        !list_values(graph, comparison->operands[0], &left) ||
        !list_values(graph, comparison->operands[1], &right))
        return upper ? graph->yes : graph->no;
    for (int i = 0; i < left.count * right.count; i++) {
        Expr *operands[] = {left.items[i / right.count], right.items[i % right.count]};
        list_push(graph, &outcomes, expr_rebuild(graph, comparison, operands));
    }
    return (upper ? expr_any : expr_all)(graph, TYPE_BOOL, outcomes);
}

static bool is_ray_from_unique_piece(const Expr *ray)
{
    return ray->op == OP_RAY && ray->operands[0]->op == OP_CELLS && ray->operands[0]->single &&
           ray->operands[2]->op == OP_CELLS;
}

/* Is the loop's value a subset of its range? */
static bool is_selection(const Graph *graph, const Expr *fold)
{
    const Expr *body = fold->operands[2];
    return body->op == OP_IF && body->operands[2] == graph->nowhere &&
           body->operands[1]->op == OP_ONLY && body->operands[1]->operands[0] == fold->operands[0];
}

static Expr *find_bound(Weakener *weakener, Expr *expr, bool upper)
{
    Graph *graph = weakener->graph;
    Expr *const *operands = expr->operands;
    switch (expr->op) {
    case OP_CONSTANT:
    case OP_VARIABLE:
        return expr;
    case OP_NOT:
        return expr_not(graph, bound(weakener, operands[0], !upper));
    case OP_RAY:
        if (upper && weakener->through && is_ray_from_unique_piece(expr))
            return expr_reach(graph, OP_RAY, operands[0], operands[1], weakener->through);
        return bound_operands(weakener, expr, upper);
    case OP_AND:
    case OP_OR:
    case OP_SOME:
    case OP_MANY:
    case OP_STEP:
    case OP_PICK:
        return bound_operands(weakener, expr, upper);
    case OP_IF:
        return bound_if(weakener, expr, upper);
    case OP_EQUAL:
    case OP_LESS:
        return bound_comparison(weakener, expr, upper);
    case OP_ONLY:
    case OP_AMONG:
        if (expr->op == OP_ONLY && weakener->square && operands[0] != weakener->square)
            break;
        if (!expr_depends(expr, graph->state))
            return expr;
        break;
    case OP_FIELD:
    case OP_AFTER:
        if (!weakener->origins && (!weakener->unplaced || expr->op == OP_FIELD))
            return expr;
        break;
    case OP_NAMED:
        return bound_operands(weakener, expr, upper);
    case OP_LEAST:
        if (bound(weakener, operands[0], true) == operands[0] && !weakener->origins &&
            !weakener->unplaced)
            return expr;
        break;
    case OP_FOLD:
        if (upper && expr->type == TYPE_BOOL && operands[1]->type == TYPE_SET)
            return expr_some(graph, bound(weakener, operands[1], upper));
        if (upper && weakener->square && is_selection(graph, expr))
            return bound(weakener, operands[1], upper);
        break;
    default:
        break;
    }
    if (expr->type == TYPE_SET)
        return bound_cells(weakener, expr, upper);
    return upper ? graph->yes : graph->no;
}

/* An upper or lower bound of a set or condition. */
static Expr *bound(Weakener *weakener, Expr *expr, bool upper)
{
    Expr *result = map_get(&weakener->done[upper], expr);
    if (!result) {
        result = find_bound(weakener, expr, upper);
        map_put(weakener->graph, &weakener->done[upper], expr, result);
    }
    return result;
}

Expr *weaken(Graph *graph, Expr *condition, const ContentOrigins *origins)
{
    return bound(&(Weakener){.graph = graph, .origins = origins}, condition, true);
}

Expr *weaken_for_square(Graph *graph, Expr *condition, Expr *square)
{
    return bound(&(Weakener){.graph = graph, .square = square}, condition, true);
}

static Contents passable_contents(Graph *graph, ExprMap *seen, Expr *expr)
{
    if (!map_visit(graph, seen, expr))
        return 0;
    Contents passed = is_ray_from_unique_piece(expr) ? expr->operands[2]->may : 0;
    for (int i = 0; i < expr->count; i++)
        passed |= passable_contents(graph, seen, expr->operands[i]);
    return passed;
}

Expr *weaken_rays(Graph *graph, Expr *guard)
{
    Contents passed = passable_contents(graph, &(ExprMap){0}, guard);
    if (__builtin_popcountll(passed & ~graph->unique) > 2)
        return guard;
    return bound(&(Weakener){.graph = graph, .through = expr_cells(graph, passed)}, guard, true);
}

Expr *weaken_to_lines(Graph *graph, Expr *guard)
{
    return bound(&(Weakener){.graph = graph, .through = graph->everywhere}, guard, true);
}

/* The simplifier assumes that the unique pieces are on the board, so until then the guard is true.
 */
Expr *weaken_unplaced(Graph *graph, Expr *guard, Expr *unplaced)
{
    Expr *weakened = bound(&(Weakener){.graph = graph, .unplaced = unplaced}, guard, true);
    return expr_if(graph, any_unplaced(graph, unplaced, graph->unique), graph->yes, weakened);
}
