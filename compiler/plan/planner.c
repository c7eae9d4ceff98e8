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

/* The pieces of which each side has at most one in a valid state, and also at least one if
 * `exactly`. */
static Contents find_limited(Planner *planner, ExprList validity_rules, bool exactly)
{
    Graph *graph = planner->graph;
    Contents limited = 0;
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        bool both = true;
        for (int enemy = 0; enemy < 2; enemy++) {
            Expr *cells = expr_cells(graph, contents_of(planner->game, enemy, piece));
            both = both && (!exactly || list_has(validity_rules, expr_some(graph, cells))) &&
                   list_has(validity_rules, expr_not(graph, expr_many(graph, cells)));
        }
        if (both)
            limited |= contents_of(planner->game, 0, piece) | contents_of(planner->game, 1, piece);
    }
    return limited;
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
    for (const NamedSet *set = domain->sets; set < domain->sets + domain->set_count; set++)
        if (set->of_game)
            ARENA_PUSH(module->graph.arena, module->set_names, module->set_name_count,
                       ((SetName){set->name, set->sort, set->members}));
    planner_assume_valid(planner, false);
}

void planner_assume_valid(Planner *planner, bool valid)
{
    Graph *graph = planner->graph;
    ExprList rules = valid ? validity_conditions(planner) : (ExprList){0};
    Contents unique = find_limited(planner, rules, true);
    graph->scarce = find_limited(planner, rules, false) & ~unique;
    graph->unique = unique;
    graph->state = expr_variable(graph, TYPE_STATE, "p");
    planner->board = board_of_state(planner);
    planner->memo_count = 0;
    planner->known = valid ? validity_conditions(planner) : (ExprList){0};
}
