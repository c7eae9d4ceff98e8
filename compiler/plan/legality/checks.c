#include "compiler/plan/legality/checks.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/legality/forbidden.h"

bool checks_is_defence(Planner *planner, MoveCase *move, Mover mover, RegularMove *regular)
{
    const Threat *threat = checks_of(planner)->threat;
    return case_is_regular(planner, move, regular) &&
           forbidden_threat(planner, &move->move) == threat &&
           threat_mover(planner, threat, &move->move, regular->ends) == mover;
}

Expr *checks_if_holding(Graph *graph, Expr *set, Contents contents)
{
    ExprList factors = expr_parts(graph, OP_AND, set);
    Expr *squares = graph->everywhere;
    for (int i = 0; i < factors.count; i++)
        if (factors.items[i]->bits)
            squares = expr_and(graph, squares, factors.items[i]);
        else if (!contents_within(contents, factors.items[i]->must))
            return graph->nowhere;
    return squares;
}

/* The royal piece's steps that no simple move can rule out, except by attacking their destination.
 */
static Expr *find_steps(Planner *planner, const CheckInfo *checks)
{
    Graph *graph = planner->graph;
    MoveCases cases = shaped_cases_of_board(planner, checks->other);
    const Contents targets[] = {1, contents_of_side(planner->game, false)};
    Expr *steps[] = {graph->nowhere, graph->nowhere};
    for (int i = 0; i < cases.count; i++) {
        RegularMove regular;
        if (!checks_is_defence(planner, &cases.items[i], MOVER_ROYAL, &regular) ||
            regular.reach->op != OP_STEP || regular.sources != checks->threat->royals)
            continue;
        Expr *reach = expr_reach_from(graph, regular.reach, checks->threat->royal);
        for (int j = 0; j < 2; j++)
            steps[j] = expr_or(
                graph, steps[j],
                expr_and(graph, reach, checks_if_holding(graph, regular.targets, targets[j])));
    }
    return expr_and(graph, steps[0], steps[1]);
}

static Expr *find_unusual(Planner *planner, const Threat *threat)
{
    Graph *graph = planner->graph;
    bool is_never_in_check = list_has(planner->known, expr_not(graph, threat->condition));
    return expr_or(graph, expr_not(graph, threat->applies),
                   is_never_in_check ? graph->no : threat_in_check(graph, threat));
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
    checks->other = forbidden_other_board(planner);
    const Threat *threat = checks->threat = forbidden_threat_of_game(planner, checks->other);
    if (!threat)
        return checks;
    checks->is_unusual = find_unusual(planner, threat);
    checks->clear = expr_or(graph, expr_not(graph, threat->own), threat->royals);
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
    Contents leaving = move_vacated(graph, simple)->may;
    Expr *safe = expr_not(graph, checks->steps);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Contents kind = contents_of(planner->game, false, piece);
        Expr *another_remains =
            kind == leaving ? expr_many(graph, expr_cells(graph, kind)) : graph->yes;
        safe = expr_or(graph, safe, expr_when(graph, another_remains, checks->attacks[piece]));
    }
    return safe;
}

/* Any move gives check only if it moves the royal piece, or changes a square from which that can be
 * attacked. */
Expr *checks_may_be_given(Planner *planner, SymbolicMove *move)
{
    Graph *graph = planner->graph;
    const Threat *threat = checks_of(planner)->threat;
    if (move_clause(move)->gathering == GATHER_CHAIN)
        return graph->yes;
    const SymbolicBoard *after = move_after(planner, move);
    bool royal_stays = after->kinds[OWNER_ENEMY][threat->piece]->may == threat->royals->may;
    if (!royal_stays || after->touched->free_count > expr_depends(after->touched, graph->state))
        return graph->yes;
    Expr *attacking = threat_attacking_squares(graph, threat, graph->contents, threat->royal,
                                               expr_not(graph, threat->own));
    return expr_some(graph, expr_and(graph, after->touched, attacking));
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
    Contents arriving = move_arriving(planner, &move->move);
    Expr *movers = expr_cells(graph, move_vacated(graph, simple)->may);

    /* A piece that could give check through the square that it leaves would be giving check
     * already. */
    Expr *through = !simple.from || move_keeps_piece(planner, &move->move, simple)
                        ? expr_cells(graph, 1)
                        : expr_not(graph, threat->own);
    Expr *exempt =
        share(graph, shared, "exempt",
              expr_when(graph, expr_or(graph, checks->is_unusual, requirement.any_move_if),
                        graph->everywhere));
    Expr *check_squares =
        share(graph, shared, "check",
              expr_or(graph, exempt,
                      threat_attacking_squares(graph, threat, arriving, threat->royal, through)));
    Expr *allowed = graph->everywhere;
    Expr *reach = graph->everywhere;
    if (requirement.forcing == FORCING_MATE) {
        allowed = expr_and(graph, squares_covering_flights(planner, arriving, shared),
                           checks_protected_squares(planner, simple));
        Expr *any_check = share(graph, shared, "any_check",
                                expr_when(graph, requirement.any_check_if, graph->everywhere));
        allowed = expr_any(graph, TYPE_SET, EXPR_LIST(allowed, exempt, any_check));
        reach = checks_destinations(planner, move, simple);
    }
    Expr *discoverers = share(graph, shared, "discovered", checks->discoverers);
    Expr *discovers = expr_some(graph, expr_and(graph, discoverers, movers));
    Expr *useful = expr_all(
        graph, TYPE_SET,
        EXPR_LIST(reach, allowed,
                  expr_or(graph, check_squares, expr_when(graph, discovers, graph->everywhere))));
    Expr *is_discoverer =
        expr_some(graph, expr_and(graph, discoverers, move_vacated(graph, simple)));
    Expr *targets = expr_if(graph, is_discoverer, graph->everywhere, check_squares);

    useful = expr_named(graph, "targets", useful);
    Join join = join_within(graph, move->join, simple.to, useful);
    join.condition = expr_all(
        graph, TYPE_BOOL,
        EXPR_LIST(expr_some(graph, useful), join.condition, expr_has(graph, targets, simple.to)));
    return join;
}
