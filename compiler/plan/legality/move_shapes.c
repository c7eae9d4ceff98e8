#include "compiler/plan/legality/move_shapes.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/query/weaken.h"

static bool only_fills(Planner *planner, SymbolicMove *move, Expr *square)
{
    Graph *graph = planner->graph;
    const SymbolicBoard *before = move->before, *after = move_after(planner, move);
    Expr *to = expr_only(graph, square);
    return to->may == 1 && after->touched == to &&
           after->all[OWNER_OWN] == expr_or(graph, before->all[OWNER_OWN], to) &&
           after->all[OWNER_ENEMY] == before->all[OWNER_ENEMY];
}

bool move_is_simple_or_drop(Planner *planner, SymbolicMove *move, SimpleMove *ends)
{
    if (move_is_simple(planner, move, ends))
        return true;
    for (int i = 0; move_clause(move)->gathering != GATHER_CHAIN && i < move->slots.count; i++) {
        *ends = (SimpleMove){NULL, move->slots.items[i]};
        if (ends->to->type == TYPE_SQUARE && only_fills(planner, move, ends->to))
            return true;
    }
    return false;
}

Expr *move_vacated(Graph *graph, SimpleMove ends)
{
    return ends.from ? expr_only(graph, ends.from) : graph->nowhere;
}

Contents move_arriving(Planner *planner, SymbolicMove *move)
{
    Contents arriving = 0;
    BITS_EACH (piece, &move_after(planner, move)->arrivals)
        arriving |= contents_of(planner->game, move->before->flipped, piece);
    return arriving;
}

/* The moves of a case in which the square of one range has one of these contents. */
static MoveCase narrowed(Graph *graph, MoveCase whole, int index, Contents contents)
{
    Range range = whole.join.ranges[index];
    Expr *cells = expr_cells(graph, contents & range.variable->domain->may);
    Expr *square = expr_variable_within(graph, range.variable->name, cells);
    MoveCase part = whole;
    part.join.ranges = ARENA_COPY(graph->arena, whole.join.ranges, whole.join.count);
    part.join.ranges[index] = (Range){square, expr_and(graph, range.set, cells)};
    part.join.condition = expr_substitute(graph, whole.join.condition, range.variable, square);
    part.move.given = part.join.condition;
    part.move.after = part.move.next = NULL;
    part.move.slots = (ExprList){0};
    for (int i = 0; i < whole.move.slots.count; i++)
        list_push(graph, &part.move.slots,
                  expr_substitute(graph, whole.move.slots.items[i], range.variable, square));
    return part;
}

static bool is_mixed(Range range, Contents contents)
{
    return range.variable->type == TYPE_SQUARE && (range.variable->domain->may & contents) &&
           (range.variable->domain->may & ~contents);
}

/* The contents by which a range is worth splitting, or 0. */
static Contents split_by(Planner *planner, MoveCase *move, int index)
{
    Range range = move->join.ranges[index];
    SimpleMove ends;
    if (move_clause(&move->move)->leaving->kind == FORMULA_TRUE)
        return 0;
    if (move_is_simple(planner, &move->move, &ends)) {
        const Threat *threat =
            range.variable == ends.from ? forbidden_threat(planner, &move->move) : NULL;
        return threat && is_mixed(range, threat->royals->may) ? threat->royals->may : 0;
    }
    if (!is_mixed(range, 1))
        return 0;
    MoveCase quiet = narrowed(planner->graph, *move, index, 1);
    return move_is_simple(planner, &quiet.move, &ends);
}

static void add_shaped(Planner *planner, MoveCases *cases, MoveCase *move)
{
    Graph *graph = planner->graph;
    for (int i = 0; i < move->join.count; i++) {
        Contents contents = split_by(planner, move, i);
        if (!contents)
            continue;
        MoveCase parts[] = {narrowed(graph, *move, i, contents),
                            narrowed(graph, *move, i, ~contents)};
        add_shaped(planner, cases, &parts[0]);
        add_shaped(planner, cases, &parts[1]);
        return;
    }
    ARENA_PUSH(graph->arena, cases->items, cases->count, *move);
}

MoveCases shaped_cases(Planner *planner, const SymbolicBoard *board, int action)
{
    void **memo = planner_memo(planner, "shaped cases", board, action);
    if (!*memo) {
        MoveCases *shaped = ARENA_NEW(planner->graph->arena, MoveCases);
        MoveCases cases =
            cases_find(planner, board, &planner->domain->actions[action], action, NULL);
        for (int i = 0; i < cases.count; i++)
            add_shaped(planner, shaped, &cases.items[i]);
        *memo = shaped;
    }
    return *(MoveCases *)*memo;
}

MoveCases shaped_cases_of_board(Planner *planner, const SymbolicBoard *board)
{
    void **memo = planner_memo(planner, "shaped cases", board, -1);
    if (!*memo) {
        MoveCases *all = ARENA_NEW(planner->graph->arena, MoveCases);
        for (int i = 0; i < planner->game->action_count; i++) {
            MoveCases cases = shaped_cases(planner, board, i);
            for (int j = 0; j < cases.count; j++)
                ARENA_PUSH(planner->graph->arena, all->items, all->count, cases.items[j]);
        }
        *memo = all;
    }
    return *(MoveCases *)*memo;
}

Join case_relaxed(Graph *graph, Join join, int cost)
{
    ExprList conjuncts = expr_parts(graph, OP_AND, weaken(graph, join.condition, NULL));
    join.condition = graph->yes;
    for (int i = 0; i < conjuncts.count; i++)
        if (conjuncts.items[i]->cost <= cost)
            join.condition = expr_and(graph, join.condition, conjuncts.items[i]);
    return join;
}
