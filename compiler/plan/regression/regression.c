#include "compiler/plan/regression/regression.h"

#include <string.h>

void **planner_memo(Planner *planner, const char *kind, const void *subject, int detail)
{
    graph_spend(planner->graph, planner->memo_count / 16);
    for (int i = 0; i < planner->memo_count; i++) {
        Memo *memo = planner->memos[i];
        if (memo->subject == subject && memo->detail == detail && strcmp(memo->kind, kind) == 0)
            return &memo->result;
    }
    Arena *arena = planner->graph->arena;
    Memo *memo = arena_copy(arena, &(Memo){kind, subject, detail, NULL}, sizeof(Memo));
    ARENA_PUSH(arena, planner->memos, planner->memo_count, memo);
    return &memo->result;
}

Function *planner_function(Planner *planner, const char *stem, ExprList parameters, Expr *body)
{
    Graph *graph = planner->graph;
    for (int i = 0; i < planner->module->function_count; i++)
        if (planner->module->functions[i]->body == body && planner->module->functions[i]->shared)
            return planner->module->functions[i];

    ExprList used = {0};
    list_push(graph, &used, graph->state);
    for (int i = 0; i < parameters.count; i++)
        if (expr_depends(body, parameters.items[i]) && !list_has(used, parameters.items[i]))
            list_push(graph, &used, parameters.items[i]);
    Function *function = module_add(planner->module, stem, body->type, used);
    function->body = body;
    function->shared = true;
    return function;
}

Type planner_value_type(Sort sort)
{
    static const Type types[] = {TYPE_SQUARE, TYPE_PIECE, TYPE_DIRECTION, TYPE_SET};
    return types[sort];
}

Expr *planner_unknown(Planner *planner, const Variable *variable)
{
    static const Type types[] = {TYPE_SQUARE, TYPE_PIECES, TYPE_DIRECTIONS, TYPE_SQUARE};
    return expr_variable(planner->graph, types[variable->sort], variable->name);
}
