#include "compiler/plan/legality/checks.h"

#include "compiler/ir/analysis.h"

/* The royal piece's steps that no simple move can rule out, except by attacking their destination.
 */
static Expr *find_steps(Planner *planner, const CheckInfo *checks)
{
    Graph *graph = planner->graph;
    const Threat *threat = checks->threat;
    MoveCases cases = cases_of_board(planner, checks->other);
    Expr *steps = graph->nowhere;
    for (int i = 0; i < cases.count; i++) {
        RegularMove regular;
        if (case_is_regular(planner, &cases.items[i], &regular) && regular.reach->op == OP_STEP &&
            threat_mover(planner, threat, &cases.items[i].move, regular.ends) == MOVER_ROYAL &&
            regular.targets == expr_not(graph, threat->own))
            steps = expr_or(graph, steps, regular.reach);
    }
    return steps;
}

static Expr *find_discoverers(Graph *graph, const Threat *threat)
{
    Expr *snipers = threat_attackers(graph, threat, OP_RAY, expr_not(graph, threat->own));
    Expr *sniper = expr_variable(graph, TYPE_SQUARE, "sniper");
    Expr *between =
        expr_minus(graph, threat_segment(graph, threat, sniper), expr_only(graph, sniper));
    Expr *blockers = expr_minus(graph, between, expr_cells(graph, 1));
    Expr *only_blocker = expr_when(graph, expr_not(graph, expr_many(graph, blockers)), blockers);
    return expr_named(graph, "discovered",
                      expr_fold(graph, FOLD_UNION, sniper, snipers, only_blocker));
}

const CheckInfo *checks_of(Planner *planner)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "checks", NULL, 0);
    if (*memo)
        return *memo;
    CheckInfo *checks = *memo = ARENA_NEW(graph->arena, CheckInfo);
    checks->other = board_flip(planner, planner->board);
    const Threat *threat = checks->threat = threat_of_game(planner, checks->other);
    checks->clear = expr_or(graph, expr_not(graph, threat->own), threat->royal);
    checks->steps = find_steps(planner, checks);
    Expr *flights = expr_minus(graph, checks->steps, threat->own);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Expr *attacked =
            threat_attacked(graph, threat, contents_of(planner->game, false, piece), checks->clear);
        const char *name = arena_format(graph->arena, "%s_attacks", planner->game->pieces[piece]);
        checks->attacks[piece] = expr_named(graph, name, attacked);
        flights = expr_minus(graph, flights, checks->attacks[piece]);
    }
    checks->flights = expr_named(graph, "flights", flights);
    checks->flight = expr_variable(graph, TYPE_SQUARE, "flight");
    checks->discoverers = find_discoverers(graph, threat);
    return checks;
}

Contents checks_arriving_pieces(Planner *planner, MoveCase *move)
{
    Contents arriving = 0;
    BITS_EACH (piece, &move_after(planner, &move->move)->arrivals)
        arriving |= contents_of(planner->game, false, piece);
    return arriving;
}

/* Lets a set's rays pass the squares that the attacks' rays pass, so that the two share their
 * fills. */
static Expr *widen_rays(Graph *graph, Expr *set, Expr *clear)
{
    if (set->op == OP_RAY && contents_within(set->operands[2]->may, clear->must))
        return expr_reach(graph, OP_RAY, set->operands[0], set->operands[1], clear);
    if (set->op != OP_AND)
        return set;
    ExprList factors = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, &factors, widen_rays(graph, set->operands[i], clear));
    return expr_all(graph, TYPE_SET, factors);
}

Expr *checks_destinations(Planner *planner, MoveCase *move, SimpleMove simple)
{
    Expr *image = join_image(planner->graph, move->join, simple.to).set;
    return widen_rays(planner->graph, image, checks_of(planner)->clear);
}

Expr *checks_protected_squares(Planner *planner, SimpleMove simple)
{
    Graph *graph = planner->graph;
    const CheckInfo *checks = checks_of(planner);
    Contents leaving = expr_only(graph, simple.from)->may;
    Expr *safe = expr_not(graph, checks->steps);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Contents kind = contents_of(planner->game, false, piece);
        Expr *another_remains =
            kind == leaving ? expr_many(graph, expr_cells(graph, kind)) : graph->yes;
        safe = expr_or(graph, safe, expr_when(graph, another_remains, checks->attacks[piece]));
    }
    return safe;
}

static Expr *share(Graph *graph, ExprList *shared, const char *name, Expr *value)
{
    value = expr_named(graph, name, value);
    list_push(graph, shared, value);
    return value;
}

/* The squares from which one of these pieces would attack every flight square. */
static Expr *squares_covering_flights(Planner *planner, Contents pieces, ExprList *shared)
{
    Graph *graph = planner->graph;
    const CheckInfo *checks = checks_of(planner);
    for (int piece = 1; piece < planner->game->piece_count; piece++)
        list_push(graph, shared, checks->attacks[piece]);
    Expr *attacking = threat_attacking_squares(graph, checks->threat, pieces,
                                               expr_only(graph, checks->flight), graph->everywhere);
    Expr *missing =
        expr_fold(graph, FOLD_UNION, checks->flight, checks->flights, expr_not(graph, attacking));
    return expr_not(graph, share(graph, shared, "misses_a_flight", missing));
}

Join checks_restrict(Planner *planner, MoveCase *move, SimpleMove simple, Requirement requirement,
                     ExprList *shared)
{
    Graph *graph = planner->graph;
    const CheckInfo *checks = checks_of(planner);
    const Threat *threat = checks->threat;
    Contents arriving = checks_arriving_pieces(planner, move);
    Expr *movers = expr_cells(graph, expr_only(graph, simple.from)->may);

    /* A piece that could give check through the square that it leaves would be giving check
     * already. */
    Expr *through = move_keeps_piece(planner, &move->move, simple) ? expr_cells(graph, 1)
                                                                   : expr_not(graph, threat->own);
    Expr *check_squares =
        share(graph, shared, "check",
              threat_attacking_squares(graph, threat, arriving, threat->royal, through));
    Expr *allowed = graph->everywhere;
    Expr *reach = graph->everywhere;
    if (requirement == REQUIRE_MATE) {
        allowed = expr_and(graph, squares_covering_flights(planner, arriving, shared),
                           checks_protected_squares(planner, simple));
        reach = checks_destinations(planner, move, simple);
    }
    Expr *discoverers = share(graph, shared, "discovered", checks->discoverers);
    Expr *discovers = expr_some(graph, expr_and(graph, discoverers, movers));
    Expr *useful = expr_all(
        graph, TYPE_SET,
        EXPR_LIST(reach, allowed,
                  expr_or(graph, check_squares, expr_when(graph, discovers, graph->everywhere))));
    Expr *targets =
        expr_if(graph, expr_has(graph, discoverers, simple.from), graph->everywhere, check_squares);

    useful = expr_named(graph, "targets", useful);
    Join join = join_within(graph, move->join, simple.to, useful);
    join.condition = expr_all(
        graph, TYPE_BOOL,
        EXPR_LIST(expr_some(graph, useful), join.condition, expr_has(graph, targets, simple.to)));
    return join;
}
