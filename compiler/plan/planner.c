#include "compiler/plan/planner.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/moves/legal_moves.h"
#include "compiler/plan/moves/lookahead.h"

static ExprList validity_conditions(Planner *planner)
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
    *planner = (Planner){module,
                         &module->graph,
                         program,
                         domain,
                         &domain->game,
                         .plan_can = moves_exist,
                         .plan_reaches = lookahead_reaches};
    planner_assume_valid(planner, false);
}

void planner_assume_valid(Planner *planner, bool valid)
{
    Graph *graph = planner->graph;
    graph->unique = valid ? find_unique(planner, validity_conditions(planner)) : 0;
    graph->state = expr_variable(graph, TYPE_STATE, "p");
    planner->board = board_of_state(planner);
    planner->memo_count = 0;
    planner->known = valid ? validity_conditions(planner) : (ExprList){0};
}
