/* A move is taken as two changes of one square each: the piece leaves, and then it arrives. If the
 * condition is false before and true after, one of the two has made it true.
 *
 * For each change, the expression is followed from its root to the squares that it reads, keeping
 * the region of each set that can matter. Steps and rays carry the region backwards, and an
 * intersection narrows it by an upper bound that holds both before and after the change. So the
 * region that reaches the blockers of a ray is the squares between a royal piece and a slider that
 * aims at it. */
#include "compiler/plan/legality/sensitivity.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"
#include "compiler/plan/query/weaken.h"

enum { VISIT_LIMIT = 1000 };

/* How a condition, a number or a square's membership of a set changes. */
typedef enum { RISES = 1, FALLS = 2, VARIES = RISES | FALLS } Trend;

typedef struct {
    Graph *graph;
    Contents before, after; /* of the square that changes */
    ContentOrigins earlier; /* covers an earlier move, if any */
    ContentOrigins origins; /* covers that, this change and any between */
    int visits;
} Change;

/* A superset of the squares whose change gives `expr` this trend, somewhere in `region` if it is a
 * set. */
static Expr *causes(Change *change, Expr *expr, Expr *region, Trend trend);

static Expr *upper_bound(const Change *change, Expr *expr)
{
    return weaken(change->graph, expr, &change->origins);
}

static Expr *causes_in_cells(const Change *change, Contents contents, Expr *region, Trend trend)
{
    Contents before = 0;
    if ((trend & RISES) && (change->after & contents))
        before |= change->before & ~contents;
    if ((trend & FALLS) && (change->after & ~contents))
        before |= change->before & contents;
    return expr_and(change->graph, region,
                    expr_cells(change->graph, origins_of(&change->earlier, before)));
}

static Expr *causes_in_operands(Change *change, const Expr *expr, Expr *region, Trend trend)
{
    ExprList parts = {0};
    for (int i = 0; i < expr->count; i++)
        list_push(change->graph, &parts, causes(change, expr->operands[i], region, trend));
    return expr_any(change->graph, TYPE_SET, parts);
}

/* The region is usually empty, and the generated code then skips the rest. */
static Expr *causes_in_conjunction(Change *change, Expr *expr, Expr *region, Trend trend)
{
    Graph *graph = change->graph;
    Expr *bound = upper_bound(change, expr);
    if (expr->type == TYPE_BOOL)
        return expr_when(graph, bound, causes_in_operands(change, expr, region, trend));
    region = expr_named(graph, "possible", expr_and(graph, region, bound));
    Expr *squares = causes_in_operands(change, expr, region, trend);
    return expr_when(graph, expr_some(graph, region), squares);
}

static Expr *causes_in_if(Change *change, Expr *expr, Expr *region, Trend trend)
{
    Graph *graph = change->graph;
    if (expr->operands[2] == graph->nowhere)
        return causes_in_conjunction(change, expr, region, trend);
    return expr_any(graph, TYPE_SET,
                    EXPR_LIST(causes(change, expr->operands[0], graph->everywhere, VARIES),
                              causes(change, expr->operands[1], region, trend),
                              causes(change, expr->operands[2], region, trend)));
}

static Expr *reach_in(Graph *graph, Op op, Expr *sources, Bits directions, Expr *through, bool back)
{
    directions = back ? geometry_opposites(graph, &directions) : directions;
    return expr_reach(graph, op, sources, expr_constant_set(graph, TYPE_DIRECTIONS, &directions),
                      through);
}

/* The squares that a ray passes on its way from `sources` to `region`. */
static Expr *squares_between(Graph *graph, Expr *sources, Expr *region, const Bits *directions,
                             Expr *through)
{
    Expr *between = graph->nowhere;
    BITS_EACH (direction, directions) {
        Bits ahead = sources->single ? *directions : bits_only(direction);
        between = expr_or(graph, between,
                          expr_and(graph, reach_in(graph, OP_RAY, sources, ahead, through, false),
                                   reach_in(graph, OP_RAY, region, ahead, through, true)));
    }
    return between;
}

static Expr *causes_in_reach(Change *change, Expr *reach, Expr *region, Trend trend)
{
    Graph *graph = change->graph;
    Expr *const *operands = reach->operands;
    Expr *through = reach->op == OP_RAY ? upper_bound(change, operands[2]) : NULL;
    Expr *sources = reach_in(graph, reach->op, region, *operands[1]->bits, through, true);
    Expr *squares = causes(change, operands[0], sources, trend);
    if (!through)
        return squares;
    Expr *between = squares_between(graph, upper_bound(change, operands[0]), region,
                                    operands[1]->bits, through);
    return expr_or(graph, squares, causes(change, operands[2], between, trend));
}

static Expr *causes_in_loop(Change *change, const Expr *loop, Expr *region, Trend trend)
{
    Graph *graph = change->graph;
    Expr *variable = loop->operands[0], *set = loop->operands[1];
    if (set->type != TYPE_SET || variable->domain)
        return graph->everywhere;
    trend = loop->type == TYPE_NUMBER ? VARIES : trend;
    return expr_or(graph, causes(change, set, graph->everywhere, trend),
                   expr_fold(graph, FOLD_UNION, variable, upper_bound(change, set),
                             causes(change, loop->operands[2], region, trend)));
}

static Expr *causes(Change *change, Expr *expr, Expr *region, Trend trend)
{
    Graph *graph = change->graph;
    region = expr->type == TYPE_SET ? region : graph->everywhere;
    if (region == graph->nowhere || !expr_depends(expr, graph->state) || expr->op == OP_FIELD)
        return graph->nowhere;
    if (++change->visits > VISIT_LIMIT)
        return graph->everywhere;
    switch (expr->op) {
    case OP_CELLS:
        return causes_in_cells(change, expr->may, region, trend);
    case OP_NOT:
        return causes(change, expr->operands[0], region, trend == VARIES ? trend : VARIES - trend);
    case OP_OR:
    case OP_NAMED:
    case OP_SOME:
    case OP_MANY:
        return causes_in_operands(change, expr, region, trend);
    case OP_AND:
        return causes_in_conjunction(change, expr, region, trend);
    case OP_IF:
        return causes_in_if(change, expr, region, trend);
    case OP_STEP:
    case OP_RAY:
        return causes_in_reach(change, expr, region, trend);
    case OP_FOLD:
        return causes_in_loop(change, expr, region, trend);
    default:
        return causes_in_operands(change, expr, graph->everywhere, VARIES);
    }
}

static bool reads_only_pieces(Graph *graph, ExprMap *seen, Expr *expr)
{
    if (!map_visit(graph, seen, expr))
        return true;
    bool fits =
        !expr->function && (expr->op != OP_FIELD || expr->number == game_side_word(graph->game));
    for (int i = 0; fits && i < expr->count; i++)
        fits = reads_only_pieces(graph, seen, expr->operands[i]);
    return fits;
}

Expr *sensitivity_relax(Graph *graph, Expr *condition)
{
    if (condition->op != OP_AND && condition->op != OP_OR) {
        bool is_closed = condition->free_count == expr_depends(condition, graph->state);
        return is_closed && reads_only_pieces(graph, &(ExprMap){0}, condition) ? condition
                                                                               : graph->yes;
    }
    ExprList parts = {0};
    for (int i = 0; i < condition->count; i++)
        list_push(graph, &parts, sensitivity_relax(graph, condition->operands[i]));
    return expr_rebuild(graph, condition, parts.items);
}

/* Begins the analysis of another change, which follows those that `change` has covered. */
static void add_change(Change *change, Contents before, Contents after)
{
    change->before = before;
    change->after = after;
    change->visits = 0;
    for (; after; after &= after - 1)
        change->origins.of[__builtin_ctzll(after)] |= origins_of(&change->earlier, before);
}

/* A change that has covered nothing yet. */
static Change no_change(Graph *graph)
{
    Change change = {.graph = graph};
    for (Contents rest = graph->contents; rest; rest &= rest - 1)
        change.origins.of[__builtin_ctzll(rest)] = rest & -rest;
    change.earlier = change.origins;
    return change;
}

/* Covers a move of one side in `change`. All simple moves are taken to leave and replace the same
 * contents, so that their cases share the code. */
static Sensitivity add_move(Change *change, Expr *condition, Contents own, Contents arriving,
                            bool is_drop)
{
    Graph *graph = change->graph;
    add_change(change, is_drop ? 0 : own & ~graph->unique, 1);
    Expr *origins = causes(change, condition, graph->everywhere, RISES);
    add_change(change, is_drop ? 1 : graph->contents & ~own, arriving);
    return (Sensitivity){origins, causes(change, condition, graph->everywhere, RISES)};
}

static Expr *vacate(Graph *graph, Expr *node, void *square)
{
    if (node->op != OP_CELLS)
        return node->op == OP_FIELD ? node : NULL;
    return (node->may & 1 ? expr_or : expr_minus)(graph, node, square);
}

/* Keeps the origins that do make the condition true, at the cost of one test for each piece. */
static Expr *tested_origins(Planner *planner, Expr *origins, Expr *condition, Contents leaving)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "tested origins", origins, condition->id);
    if (*memo || origins->op == OP_CONSTANT)
        return *memo ? *memo : origins;
    Expr *from = expr_variable_within(graph, "from", expr_cells(graph, leaving));
    Expr *vacated = expr_rewrite(graph, condition, graph->state, vacate, expr_only(graph, from));
    Function *test = planner_function(planner, "is_needed", EXPR_LIST(from), vacated);
    function_describe(test, "Could leaving this square make the condition true?");
    Expr *is_needed = expr_call(graph, test, test->parameters);
    return *memo = expr_fold(graph, FOLD_UNION, from, expr_and(graph, origins, from->domain),
                             expr_when(graph, is_needed, expr_only(graph, from)));
}

/* A superset of the destinations for which a condition on that slot holds after the move. */
static Expr *possible_targets(const Change *change, Expr *to, Expr *condition)
{
    Graph *graph = change->graph;
    Expr *targets = solve_square(graph, to, weaken(graph, condition, &change->origins)).set;
    return targets->free_count > expr_depends(targets, graph->state) ? graph->everywhere : targets;
}

/* Do the `valid` rules say that the condition is false? */
static bool is_ruled_out(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    Expr *invalid = expr_not(graph, expr_all(graph, TYPE_BOOL, planner->known));
    return expr_or(graph, invalid, condition) == invalid;
}

static Sensitivity analyse(Planner *planner, Expr *condition, Expr *to, Contents arriving,
                           bool is_drop)
{
    Graph *graph = planner->graph;
    Conjuncts parts = alternatives_split(graph, to, condition);
    condition = sensitivity_relax(graph, parts.without);
    Contents own = contents_of_side(graph->game, false);
    Change change = no_change(graph), departure = change;
    Sensitivity found = add_move(&change, condition, own, arriving, is_drop);

    /* The upper bound has been computed for `origins`, and is usually false. */
    add_change(&departure, is_drop ? 0 : own & ~graph->unique, 1);
    Expr *holds =
        expr_in_order(graph, OP_AND, EXPR_LIST(upper_bound(&departure, condition), condition));
    holds = is_ruled_out(planner, condition) ? graph->no : holds;
    found.origins = tested_origins(planner, found.origins, condition, own & ~graph->unique);
    Expr *always = expr_named(graph, "holds", expr_when(graph, holds, graph->everywhere));
    found.targets =
        expr_any(graph, TYPE_SET,
                 EXPR_LIST(always, found.targets, possible_targets(&change, to, parts.with)));
    return (Sensitivity){expr_named(graph, "sensitive_origins", found.origins),
                         expr_named(graph, "sensitive_targets", found.targets)};
}

static bool moves_unique_piece(Planner *planner, SymbolicMove *move, SimpleMove ends)
{
    Graph *graph = planner->graph;
    return (move_arriving(planner, move) | move_vacated(graph, ends)->may) & graph->unique;
}

bool sensitivity_find(Planner *planner, SymbolicMove *move, SimpleMove ends, Expr *condition,
                      Sensitivity *sensitivity)
{
    Graph *graph = planner->graph;
    if (move->before != planner->board || moves_unique_piece(planner, move, ends))
        return false;
    int slot = 0;
    while (move->slots.items[slot] != ends.to)
        slot++;
    Expr *to = move_slot_variable(planner, slot, TYPE_SQUARE, "to");
    Contents arriving = move_arriving(planner, move);
    void **memo = planner_memo(planner, ends.from ? "sensitivity" : "sensitivity to drops",
                               condition, (int)arriving * SLOT_MAX + slot);
    if (!*memo) {
        Sensitivity found = analyse(planner, condition, to, arriving, !ends.from);
        *memo = arena_copy(graph->arena, &found, sizeof found);
    }
    *sensitivity = *(Sensitivity *)*memo;
    return sensitivity->origins != graph->everywhere && sensitivity->targets != graph->everywhere;
}

bool sensitivity_of_reply(Planner *planner, SymbolicMove *reply, SimpleMove ends, Expr *condition,
                          Sensitivity *sensitivity)
{
    Graph *graph = planner->graph;
    if (moves_unique_piece(planner, reply, ends) ||
        sensitivity_relax(graph, condition) != condition)
        return false;
    Contents own = contents_of_side(graph->game, false);
    Contents enemy = contents_of_side(graph->game, true);
    Change change = no_change(graph);
    add_change(&change, own, 1);
    add_change(&change, graph->contents & ~own & ~graph->unique, own);
    change.earlier = change.origins;
    *sensitivity = add_move(&change, condition, enemy, move_arriving(planner, reply), !ends.from);
    sensitivity->targets =
        expr_or(graph, sensitivity->targets, expr_cells(graph, own & graph->unique));
    return true;
}

Expr *sensitivity_drop_targets(Planner *planner, SymbolicMove *drop, Expr *to, Expr *condition)
{
    Change change = no_change(planner->graph);
    add_change(&change, 1, move_arriving(planner, drop));
    return possible_targets(&change, to, condition);
}

Expr *sensitivity_is_touched(Graph *graph, Sensitivity sensitivity, SimpleMove ends)
{
    Expr *leaves =
        expr_some(graph, expr_and(graph, sensitivity.origins, move_vacated(graph, ends)));
    return expr_has(graph, expr_if(graph, leaves, graph->everywhere, sensitivity.targets), ends.to);
}

Expr *sensitivity_movers(Graph *graph, Sensitivity sensitivity)
{
    return expr_named(graph, "movers",
                      expr_if(graph, expr_some(graph, sensitivity.targets), graph->everywhere,
                              sensitivity.origins));
}

Join sensitivity_avoid(Graph *graph, Sensitivity sensitivity, Join join, SimpleMove ends)
{
    join = join_within(graph, join, ends.to, expr_not(graph, sensitivity.targets));
    return ends.from ? join_within(graph, join, ends.from, expr_not(graph, sensitivity.origins))
                     : join;
}
