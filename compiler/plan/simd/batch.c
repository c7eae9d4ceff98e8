/* Tries many moves at once. If the rest of a line has a guard, the states after the moves are
 * queued in a block, the guard runs on them as SIMD code, and only those that pass are searched. */
#include "compiler/plan/simd/simd.h"

static Expr *queue(Graph *graph, Function *callee, Expr *batch, Expr *state)
{
    return expr_with_callee(graph, OP_QUEUE, TYPE_NUMBER, callee, EXPR_LIST(batch, state));
}

static Function *add_prefilter(Planner *planner, const char *name, Expr *body)
{
    Function *prefilter =
        module_add(planner->module, name, body->type, EXPR_LIST(planner->graph->state));
    prefilter->body = body;
    prefilter->is_simd = true;
    prefilter->comment = "Tests queued positions, one in each lane, so that few need the search.";
    return prefilter;
}

typedef struct {
    MoveVisitor inner;
    Expr *batch;
    Function **callee;
} Batcher;

static Expr *visit_queuing(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const Batcher *batcher = visitor->context;
    Expr *value = batcher->inner.visit(planner, move, &batcher->inner);
    ExprList conjuncts = expr_parts(graph, OP_AND, value);
    Expr *call = conjuncts.items[--conjuncts.count];
    bool can_queue = call->op == OP_CALL && call->count == 1 && move->next &&
                     call->operands[0] == board_state(planner, move->next);
    if (!can_queue || (*batcher->callee && *batcher->callee != call->function))
        return expr_when(graph, value, expr_number(graph, 1));
    *batcher->callee = call->function;
    Expr *queued = queue(graph, call->function, batcher->batch, call->operands[0]);
    return expr_when(graph, expr_all(graph, TYPE_BOOL, conjuncts), queued);
}

Expr *batch_fold(Planner *planner, const SymbolicBoard *board, MoveVisitor visitor, Expr *guard)
{
    Graph *graph = planner->graph;
    if (guard->op == OP_CONSTANT)
        return moves_fold(planner, board, visitor);
    Function *callee = NULL;
    Batcher batcher = {visitor, expr_variable(graph, TYPE_BATCH, "batch"), &callee};
    Expr *found = moves_fold(planner, board,
                             (MoveVisitor){FOLD_MAX, visit_queuing, &batcher, visitor.requirement});
    found = expr_less(graph, expr_number(graph, 0), found);
    if (!callee)
        return found;
    if (!callee->prefilters[0])
        callee->prefilters[0] =
            add_prefilter(planner, arena_format(graph->arena, "may_pass_%s", callee->name), guard);
    return expr_with_callee(graph, OP_BATCH, TYPE_BOOL, callee, EXPR_LIST(batcher.batch, found));
}

static Expr *visit_counted(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    const Batcher *batcher = visitor->context;
    return queue(planner->graph, *batcher->callee, batcher->batch,
                 board_state(planner, move_next(planner, move)));
}

Expr *batch_sum(Planner *planner, Function *count, Expr *simd_count)
{
    Graph *graph = planner->graph;
    for (int side = 0; side < 2; side++) {
        count->prefilters[side] = add_prefilter(
            planner, arena_format(graph->arena, side ? "%s_second" : "%s_first", count->name),
            simd_count);
        count->prefilters[side]->only_side = 1 + side;
    }
    Batcher batcher = {.batch = expr_variable(graph, TYPE_BATCH, "batch"), .callee = &count};
    Expr *sum = moves_fold(planner, planner->board,
                           (MoveVisitor){FOLD_SUM, visit_counted, &batcher, REQUIRE_NOTHING});
    return expr_with_callee(graph, OP_BATCH, TYPE_NUMBER, count, EXPR_LIST(batcher.batch, sum));
}
