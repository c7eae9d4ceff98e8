#include "compiler/plan/planner.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/translate.h"

#include <string.h>

static ExprList demanded(Planner *planner)
{
    Expr *all = planner->graph->yes;
    for (int i = 0; i < planner->game->validity_rule_count; i++)
        all = expr_and(
            planner->graph, all,
            translate_query(planner, planner->board, planner->domain->validity_rules[i], NULL));
    return expr_parts(planner->graph, OP_AND, all);
}

/* The pieces of which a valid state has exactly one. */
static Contents find_unique(Planner *planner, ExprList validity_rules)
{
    Graph *graph = planner->graph;
    Contents unique = 0;
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        bool both = true;
        for (int enemy = 0; enemy < 2; enemy++) {
            Expr *cells = expr_cells(graph, contents_of(planner->game, enemy, piece));
            both = both && list_has(validity_rules, expr_some(graph, cells)) &&
                   list_has(validity_rules, expr_not(graph, expr_many(graph, cells)));
        }
        if (both)
            unique |= contents_of(planner->game, 0, piece) | contents_of(planner->game, 1, piece);
    }
    return unique;
}

void planner_open(Planner *planner, Module *module, const Program *program)
{
    const Domain *domain = program->domain;
    *planner =
        (Planner){module, &module->graph, program, domain, &domain->game, NULL, {0}, 0, NULL};
    planner_trust(planner, false);
}

void planner_trust(Planner *planner, bool valid)
{
    Graph *graph = planner->graph;
    graph->unique = valid ? find_unique(planner, demanded(planner)) : 0;
    graph->state = expr_variable(graph, TYPE_STATE, "p");
    planner->board = board_of_state(planner);
    planner->memo_count = 0;
    planner->known = valid ? demanded(planner) : (ExprList){0};
}

void **planner_memo(Planner *planner, const char *role, const void *subject, int detail)
{
    graph_spend(planner->graph, planner->memo_count / 16);
    for (int i = 0; i < planner->memo_count; i++) {
        Memo *memo = planner->memos[i];
        if (memo->subject == subject && memo->detail == detail && strcmp(memo->role, role) == 0)
            return &memo->result;
    }
    Arena *arena = planner->graph->arena;
    Memo *memo = arena_copy(arena, &(Memo){role, subject, detail, NULL}, sizeof(Memo));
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
        if (expr_depends(body, parameters.items[i]))
            list_push(graph, &used, parameters.items[i]);
    Function *function = module_add(planner->module, stem, body->type, used);
    function->body = body;
    function->shared = true;
    return function;
}

Expr *planner_call(Planner *planner, Function *function, const Board *board)
{
    ExprList arguments = {0};
    list_push(planner->graph, &arguments, board_state(planner, board));
    for (int i = 1; i < function->parameters.count; i++)
        list_push(planner->graph, &arguments, function->parameters.items[i]);
    return expr_call(planner->graph, function, arguments);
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
