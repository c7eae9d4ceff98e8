/* Trying many moves at once. Where the rest of a line has a guard, the states after the moves are
 * queued in a block, the guard runs on them in lanes, and only those that pass are proved. */
#include "compiler/plan/proof.h"

typedef struct {
    Visitor inner;
    Expr *batch;
    Function **callee;
} Batcher;

static Expr *visit_queuing(Planner *planner, SymbolicMove *move, const Visitor *visitor)
{
    Graph *graph = planner->graph;
    const Batcher *batcher = visitor->context;
    Expr *value = batcher->inner.visit(planner, move, &batcher->inner);
    ExprList conjuncts = expr_parts(graph, OP_AND, value);
    Expr *call = conjuncts.items[--conjuncts.count];
    bool waits = call->op == OP_CALL && call->count == 1 && move->next &&
                 call->operands[0] == board_state(planner, move->next);
    if (!waits || (*batcher->callee && *batcher->callee != call->function))
        return expr_when(graph, value, expr_number(graph, 1));
    *batcher->callee = call->function;
    Expr *queued =
        expr_intern(graph, (Expr){.op = OP_QUEUE,
                                  .type = TYPE_NUMBER,
                                  .function = call->function,
                                  .count = 2,
                                  .operands = (Expr *[]){batcher->batch, call->operands[0]}});
    return expr_when(graph, expr_all(graph, TYPE_BOOL, conjuncts), queued);
}

Expr *batch_fold(Planner *planner, const Board *board, Visitor visitor, Expr *guard)
{
    Graph *graph = planner->graph;
    if (guard->op == OP_CONSTANT)
        return moves_fold(planner, board, visitor);
    Function *callee = NULL;
    Batcher batcher = {visitor, expr_variable(graph, TYPE_BATCH, "batch"), &callee};
    Expr *found =
        moves_fold(planner, board, (Visitor){FOLD_MAX, visit_queuing, &batcher, visitor.need});
    found = expr_less(graph, expr_number(graph, 0), found);
    if (!callee)
        return found;
    if (!callee->sieve) {
        const char *name = arena_format(graph->arena, "may_pass_%s", callee->name);
        callee->sieve = module_add(planner->module, name, TYPE_BOOL, EXPR_LIST(graph->state));
        callee->sieve->body = guard;
        callee->sieve->in_lanes = true;
    }
    return expr_intern(graph, (Expr){.op = OP_BATCH,
                                     .type = TYPE_BOOL,
                                     .function = callee,
                                     .count = 2,
                                     .operands = (Expr *[]){batcher.batch, found}});
}
