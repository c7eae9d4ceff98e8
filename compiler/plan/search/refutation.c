/* Before a deep search, checks come first, since they leave the attacker few moves. If material
 * counts, the next moves are recaptures, free captures, and escapes of threatened pieces. Finding
 * those costs about as much as a search of one ply, so then any one move is tried before them.
 * In a placing game, the first moves take the squares on which the attacker would win. */
#include "compiler/plan/search/refutation.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/checks.h"
#include "compiler/plan/legality/forbidden.h"

enum { DEEP = 3 };

/* A subset of the moves. The pieces on `movers` go to `their_targets`, and others to `targets`. */
typedef struct {
    Expr *movers, *their_targets, *targets;
    Expr *with_complex; /* whether it has the moves that are neither simple nor drops */
} MoveSubset;

typedef struct {
    MoveVisitor inner;
    MoveSubset subset;
} SubsetVisit;

static Expr *visit_in_subset(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const SubsetVisit *visit = visitor->context;
    MoveSubset subset = visit->subset;
    Expr *is_tried = subset.with_complex;
    SimpleMove simple;
    if (move_is_simple_or_drop(planner, move, &simple)) {
        Expr *is_mover =
            expr_some(graph, expr_and(graph, subset.movers, move_vacated(graph, simple)));
        is_tried = expr_has(graph, expr_if(graph, is_mover, subset.their_targets, subset.targets),
                            simple.to);
    }
    return expr_and(graph, is_tried, visit->inner.visit(planner, move, &visit->inner));
}

static Expr *call_on(Graph *graph, Function *function, MoveSubset parameters, MoveSubset subset)
{
    ExprList arguments = {0};
    for (int i = 0; i < function->parameters.count; i++) {
        Expr *parameter = function->parameters.items[i];
        list_push(graph, &arguments,
                  parameter == parameters.movers          ? subset.movers
                  : parameter == parameters.their_targets ? subset.their_targets
                  : parameter == parameters.targets       ? subset.targets
                  : parameter == parameters.with_complex  ? subset.with_complex
                                                          : parameter);
    }
    return expr_call(graph, function, arguments);
}

/* The own pieces that are attacked by a cheaper one, or are attacked and not defended. */
static Expr *threatened_pieces(Planner *planner, const Threat *threat, Expr **attacked)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    Expr *empty = expr_cells(graph, 1), *threatened = graph->nowhere;
    for (int kind = 1; kind < game->piece_count; kind++) {
        Contents dearer = 0;
        for (int piece = 1; piece < game->piece_count; piece++)
            dearer |= game->worth[piece] > game->worth[kind] ? contents_of(game, false, piece) : 0;
        Expr *attacks = expr_named(
            graph, "attacks", threat_attacked(graph, threat, contents_of(game, true, kind), empty));
        threatened =
            expr_or(graph, threatened, expr_and(graph, attacks, expr_cells(graph, dearer)));
        *attacked = expr_or(graph, *attacked, attacks);
    }
    Expr *defended =
        threat_attacked(graph, checks_of(planner)->threat, contents_of_side(game, false), empty);
    Expr *hanging = expr_minus(graph, expr_and(graph, *attacked, threat->own), defended);
    return expr_named(graph, "threatened", expr_or(graph, threatened, hanging));
}

static MoveSubset likely_moves(Planner *planner, const Threat *threat, Expr *balance)
{
    Graph *graph = planner->graph;
    Expr *attacked = graph->nowhere;
    Expr *movers = threat ? threatened_pieces(planner, threat, &attacked) : graph->nowhere;
    Expr *safe = expr_named(graph, "safe", expr_not(graph, attacked));
    Expr *is_behind = expr_less(graph, balance, expr_number(graph, 0));
    Expr *enemies = planner->board->all[OWNER_ENEMY];
    Expr *captures = expr_if(graph, is_behind, enemies, expr_and(graph, enemies, safe));
    return (MoveSubset){movers, expr_if(graph, is_behind, enemies, safe),
                        expr_named(graph, "captures", captures), graph->no};
}

/* The royal piece's first step, which need not be legal. */
static MoveSubset one_move(Graph *graph, const Threat *threat, Expr *steps)
{
    Expr *free = expr_minus(graph, steps, threat->own);
    return (MoveSubset){threat->royals,
                        expr_when(graph, expr_some(graph, free), expr_least(graph, free)),
                        graph->nowhere, graph->no};
}

static Expr *search_by_material(Planner *planner, Defence defence, const Threat *threat,
                                MoveVisitor refutes)
{
    Graph *graph = planner->graph;
    SubsetVisit visit = {refutes,
                         {expr_variable(graph, TYPE_SET, "movers"),
                          expr_variable(graph, TYPE_SET, "their_targets"),
                          expr_variable(graph, TYPE_SET, "targets"),
                          expr_variable(graph, TYPE_BOOL, "with_others")}};
    Expr *body = moves_fold(planner, planner->board,
                            (MoveVisitor){FOLD_ANY, visit_in_subset, &visit, refutes.requirement});
    if (!expr_depends(body, visit.subset.targets))
        return expr_substitute(graph, body, visit.subset.with_complex, graph->yes);
    Function *function = planner_function(planner, defence.name,
                                          (ExprList){(Expr **)body->free, body->free_count}, body);
    function_describe(function,
                      "Does one of some moves refute the line? The likeliest come first.");

    MoveSubset likely = likely_moves(planner, threat, defence.balance);
    MoveSubset rest = {likely.movers, expr_not(graph, likely.their_targets),
                       expr_not(graph, likely.targets), graph->yes};
    Expr *found = expr_let(graph, EXPR_LIST(likely.movers, likely.targets),
                           expr_or(graph, call_on(graph, function, visit.subset, likely),
                                   call_on(graph, function, visit.subset, rest)));
    if (!threat || defence.depth > 1)
        return found;
    Expr *steps = threat_attacked(graph, checks_of(planner)->threat, threat->royals->may,
                                  expr_cells(graph, 1));
    Expr *is_level = expr_not(graph, expr_less(graph, defence.balance, expr_number(graph, 0)));
    Expr *at_once = call_on(graph, function, visit.subset, one_move(graph, threat, steps));
    return expr_or(graph, expr_and(graph, is_level, at_once), found);
}

static Expr *visit_winning(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    (void)visitor;
    SimpleMove ends;
    if (!move_is_simple_or_drop(planner, move, &ends))
        return planner->graph->nowhere;
    return expr_when(planner->graph, translate_goal(planner, move_next(planner, move), 0),
                     expr_only(planner->graph, ends.to));
}

static Expr *search_subset(Planner *planner, MoveVisitor refutes, Expr *targets, Expr *with_complex)
{
    SubsetVisit visit = {refutes, {planner->graph->nowhere, targets, targets, with_complex}};
    return moves_fold(planner, planner->board,
                      (MoveVisitor){FOLD_ANY, visit_in_subset, &visit, refutes.requirement});
}

static Expr *search_blocks_first(Planner *planner, MoveVisitor refutes)
{
    Graph *graph = planner->graph;
    Expr *unordered = moves_fold(planner, planner->board, refutes);
    if (!unordered->heavy || planner->game->goal_count == 0)
        return unordered;
    Expr *wins = moves_fold(planner, forbidden_other_board(planner),
                            (MoveVisitor){FOLD_UNION, visit_winning, NULL, REQUIRE_NOTHING});
    if (wins->heavy || wins->op == OP_CONSTANT)
        return unordered;
    Expr *blocks = expr_named(graph, "blocks", wins);
    return expr_let(graph, EXPR_LIST(blocks),
                    expr_or(graph, search_subset(planner, refutes, blocks, graph->no),
                            search_subset(planner, refutes, expr_not(graph, blocks), graph->yes)));
}

Expr *refutation_search(Planner *planner, Defence defence, MoveVisitor refutes)
{
    Graph *graph = planner->graph;
    if (moves_only_place(planner) && defence.depth > 0 && planner->economy < ECONOMY_GENERIC)
        return search_blocks_first(planner, refutes);
    bool may_grow =
        planner->economy < ECONOMY_GENERIC && (defence.balance || defence.depth >= DEEP);
    const Threat *threat = may_grow && checks_of(planner)->threat
                               ? forbidden_threat_of_game(planner, planner->board)
                               : NULL;
    MoveVisitor checking = refutes;
    checking.requirement =
        (Requirement){FORCING_CHECK, graph->no, graph->no, NULL, refutes.requirement.is_evasion};
    Expr *by_check =
        threat && defence.depth >= DEEP ? moves_fold(planner, planner->board, checking) : graph->no;
    return expr_or(graph, by_check,
                   defence.balance && planner->economy < ECONOMY_PLAIN
                       ? search_by_material(planner, defence, threat, refutes)
                       : moves_fold(planner, planner->board, refutes));
}
