/* Weakening a condition to a guard. Each set is replaced by one that holds it, or under a negation
 * by one that it holds; whatever has no such bound counts as true. */
#include "compiler/plan/guards/guards.h"

typedef struct {
    Graph *graph;
    const ContentOrigins *origins;
    Expr *through;  /* if not NULL, what rays from one square are let through */
    Expr *unplaced; /* or NULL */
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

static Expr *bound(Weakener *weakener, Expr *expr, bool above);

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

/* The squares that may yet have one of these contents. Content 0 is an empty square's. */
static Expr *cells_to_come(const Weakener *weakener, Contents contents)
{
    Graph *graph = weakener->graph;
    Expr *cells = expr_cells(graph, contents);
    if (contents & 1)
        return cells;
    Expr *coming = any_unplaced(graph, weakener->unplaced, contents & ~graph->unique);
    return expr_or(graph, cells, expr_when(graph, coming, expr_cells(graph, 1)));
}

static Expr *bound_cells(const Weakener *weakener, const Expr *set, bool above)
{
    Graph *graph = weakener->graph;
    if (weakener->unplaced)
        return above ? cells_to_come(weakener, set->may)
                     : expr_not(graph, cells_to_come(weakener, graph->contents & ~set->must));
    if (above)
        return expr_cells(graph, origins_of(weakener->origins, set->may));
    Contents others = origins_of(weakener->origins, graph->contents & ~set->must);
    return expr_cells(graph, graph->contents & ~others);
}

static Expr *bound_operands(Weakener *weakener, Expr *expr, bool above)
{
    ExprList operands = {0};
    for (int i = 0; i < expr->count; i++)
        list_push(weakener->graph, &operands, bound(weakener, expr->operands[i], above));
    return expr_rebuild(weakener->graph, expr, operands.items);
}

static Expr *bound_if(Weakener *weakener, Expr *expr, bool above)
{
    Graph *graph = weakener->graph;
    Expr *then = bound(weakener, expr->operands[0], above);
    Expr *otherwise = expr_not(graph, bound(weakener, expr->operands[0], !above));
    if (otherwise == expr_not(graph, then))
        return bound_operands(weakener, expr, above);
    return expr_or(graph, expr_when(graph, then, bound(weakener, expr->operands[1], above)),
                   expr_when(graph, otherwise, bound(weakener, expr->operands[2], above)));
}

static bool passes_cells(const Expr *ray)
{
    return ray->op == OP_RAY && ray->operands[0]->op == OP_CELLS && ray->operands[0]->single &&
           ray->operands[2]->op == OP_CELLS;
}

static Expr *find_bound(Weakener *weakener, Expr *expr, bool above)
{
    Graph *graph = weakener->graph;
    Expr *const *operands = expr->operands;
    switch (expr->op) {
    case OP_CONSTANT:
    case OP_VARIABLE:
        return expr;
    case OP_NOT:
        return expr_not(graph, bound(weakener, operands[0], !above));
    case OP_RAY:
        if (above && weakener->through && passes_cells(expr))
            return expr_reach(graph, OP_RAY, operands[0], operands[1], weakener->through);
        return bound_operands(weakener, expr, above);
    case OP_AND:
    case OP_OR:
    case OP_SOME:
    case OP_MANY:
    case OP_STEP:
    case OP_PICK:
        return bound_operands(weakener, expr, above);
    case OP_IF:
        return bound_if(weakener, expr, above);
    case OP_ONLY:
    case OP_AMONG:
        if (!expr_depends(expr, graph->state))
            return expr;
        break;
    case OP_FIELD:
    case OP_AFTER:
        if (!weakener->origins && (!weakener->unplaced || expr->op == OP_FIELD))
            return expr;
        break;
    case OP_NAMED:
        return bound_operands(weakener, expr, above);
    case OP_LEAST:
        if (bound(weakener, operands[0], true) == operands[0] && !weakener->origins &&
            !weakener->unplaced)
            return expr;
        break;
    case OP_FOLD:
        if (above && expr->type == TYPE_BOOL && operands[1]->type == TYPE_SET)
            return expr_some(graph, bound(weakener, operands[1], above));
        break;
    default:
        break;
    }
    if (expr->type == TYPE_SET)
        return bound_cells(weakener, expr, above);
    return above ? graph->yes : graph->no;
}

static Expr *bound(Weakener *weakener, Expr *expr, bool above)
{
    Expr *result = map_get(&weakener->done[above], expr);
    if (!result) {
        result = find_bound(weakener, expr, above);
        map_put(weakener->graph, &weakener->done[above], expr, result);
    }
    return result;
}

Expr *weaken(Graph *graph, Expr *condition, const ContentOrigins *origins)
{
    return bound(&(Weakener){.graph = graph, .origins = origins}, condition, true);
}

static Contents all_passed(Graph *graph, ExprMap *seen, Expr *expr)
{
    if (!map_visit(graph, seen, expr))
        return 0;
    Contents passed = passes_cells(expr) ? expr->operands[2]->may : 0;
    for (int i = 0; i < expr->count; i++)
        passed |= all_passed(graph, seen, expr->operands[i]);
    return passed;
}

Expr *weaken_rays(Graph *graph, Expr *guard)
{
    Contents passed = all_passed(graph, &(ExprMap){0}, guard);
    if (__builtin_popcountll(passed & ~graph->unique) > 2)
        return guard;
    return bound(&(Weakener){.graph = graph, .through = expr_cells(graph, passed)}, guard, true);
}

/* The simplifier counts on the pieces that a valid state has one of, so those must be there. */
Expr *weaken_unplaced(Graph *graph, Expr *guard, Expr *unplaced)
{
    Expr *weakened = bound(&(Weakener){.graph = graph, .unplaced = unplaced}, guard, true);
    return expr_if(graph, any_unplaced(graph, unplaced, graph->unique), graph->yes, weakened);
}
