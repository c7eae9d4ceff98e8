#include "compiler/plan/forcing.h"

#include "compiler/ir/analysis.h"

const Threat *forcing_common_threat(Planner *planner, const Board *board)
{
    const Threat *threat = NULL;
    for (int i = 0; i < planner->game->action_count; i++)
        for (int j = 0; j < planner->domain->actions[i].clause_count; j++) {
            const Threat *own = threat_forbidden(planner, board, &planner->domain->actions[i], j);
            if (!own || (threat && own != threat))
                return NULL;
            threat = own;
        }
    return threat;
}

Need forcing_need(Planner *planner, Expr *condition)
{
    Graph *graph = planner->graph;
    const Threat *threat = forcing_common_threat(planner, planner->board);
    const Threat *swapped = forcing_common_threat(planner, board_flip(planner, planner->board));
    if (!threat || !swapped || !list_has(planner->known, expr_not(graph, swapped->condition)))
        return NEED_NOTHING;

    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    bool threatens = false;
    for (int i = 0; i < conjuncts.count; i++) {
        const Threat *asked = threat_find(planner, planner->board, conjuncts.items[i]);
        threatens |= asked && threat_implies(asked, threat);
    }
    if (!threatens)
        return NEED_NOTHING;
    bool ends_otherwise = planner->domain->end || planner->domain->draw;
    Expr *stuck = expr_not(graph, moves_exist(planner, planner->board, -1));
    return list_has(conjuncts, stuck) && !ends_otherwise ? NEED_FINAL_THREAT : NEED_THREAT;
}

/* Where the royal piece can step, whatever simple move has come before. */
static Expr *find_steps(Planner *planner, const Forcing *forcing)
{
    Graph *graph = planner->graph;
    const Threat *threat = forcing->threat;
    Cases cases = cases_of_board(planner, forcing->other);
    Expr *steps = graph->nowhere;
    for (int i = 0; i < cases.count; i++) {
        Link link;
        if (case_is_link(planner, &cases.items[i], &link) && link.reach->op == OP_STEP &&
            threat_role(planner, threat, &cases.items[i].move, link.ends) == ROLE_ROYAL &&
            link.targets == expr_not(graph, threat->own))
            steps = expr_or(graph, steps, link.reach);
    }
    return steps;
}

static Expr *find_uncoverers(Graph *graph, const Threat *threat)
{
    Expr *snipers = threat_attackers(graph, threat, OP_RAY, expr_not(graph, threat->own));
    Expr *sniper = expr_variable(graph, TYPE_SQUARE, "sniper");
    Expr *between =
        expr_minus(graph, threat_segment(graph, threat, sniper), expr_only(graph, sniper));
    Expr *screens = expr_minus(graph, between, expr_cells(graph, 1));
    Expr *lone = expr_when(graph, expr_not(graph, expr_many(graph, screens)), screens);
    return expr_named(graph, "uncoverers", expr_fold(graph, FOLD_UNION, sniper, snipers, lone));
}

const Forcing *forcing_of(Planner *planner)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "forcing", NULL, 0);
    if (*memo)
        return *memo;
    Forcing *forcing = *memo = ARENA_NEW(graph->arena, Forcing);
    forcing->other = board_flip(planner, planner->board);
    const Threat *threat = forcing->threat = forcing_common_threat(planner, forcing->other);
    forcing->clear = expr_or(graph, expr_not(graph, threat->own), threat->royal);
    forcing->steps = find_steps(planner, forcing);
    Expr *flights = expr_minus(graph, forcing->steps, threat->own);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Expr *attacked = threat_attacked(graph, threat, contents_of(planner->game, false, piece),
                                         forcing->clear);
        const char *name = arena_format(graph->arena, "%s_attacks", planner->game->pieces[piece]);
        forcing->attacks[piece] = expr_named(graph, name, attacked);
        flights = expr_minus(graph, flights, forcing->attacks[piece]);
    }
    forcing->flights = expr_named(graph, "flights", flights);
    forcing->flight = expr_variable(graph, TYPE_SQUARE, "flight");
    forcing->uncoverers = find_uncoverers(graph, threat);
    return forcing;
}

Contents forcing_arrivals(Planner *planner, Case *move)
{
    Contents arrives = 0;
    BITS_EACH (piece, &move_after(planner, &move->move)->arrivals)
        arrives |= contents_of(planner->game, false, piece);
    return arrives;
}

/* Lets the rays of a set pass all that the attacks' do, so that the two share their fills. */
static Expr *lengthen(Graph *graph, Expr *set, Expr *clear)
{
    if (set->op == OP_RAY && contents_within(set->operands[2]->may, clear->must))
        return expr_reach(graph, OP_RAY, set->operands[0], set->operands[1], clear);
    if (set->op != OP_AND)
        return set;
    ExprList factors = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, &factors, lengthen(graph, set->operands[i], clear));
    return expr_all(graph, TYPE_SET, factors);
}

Expr *forcing_reach(Planner *planner, Case *move, SimpleMove simple)
{
    Expr *image = join_image(planner->graph, move->join, simple.to).set;
    return lengthen(planner->graph, image, forcing_of(planner)->clear);
}

Expr *forcing_safe(Planner *planner, SimpleMove simple)
{
    Graph *graph = planner->graph;
    const Forcing *forcing = forcing_of(planner);
    Contents leaves = expr_only(graph, simple.from)->may;
    Expr *safe = expr_not(graph, forcing->steps);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Contents kind = contents_of(planner->game, false, piece);
        Expr *one_stays = kind == leaves ? expr_many(graph, expr_cells(graph, kind)) : graph->yes;
        safe = expr_or(graph, safe, expr_when(graph, one_stays, forcing->attacks[piece]));
    }
    return safe;
}

static Expr *share(Graph *graph, ExprList *shared, const char *name, Expr *value)
{
    value = expr_named(graph, name, value);
    list_push(graph, shared, value);
    return value;
}

/* Where one of these pieces would attack every flight square. */
static Expr *covering_posts(Planner *planner, Contents pieces, ExprList *shared)
{
    Graph *graph = planner->graph;
    const Forcing *forcing = forcing_of(planner);
    for (int piece = 1; piece < planner->game->piece_count; piece++)
        list_push(graph, shared, forcing->attacks[piece]);
    Expr *bearing = threat_posts(graph, forcing->threat, pieces, expr_only(graph, forcing->flight),
                                 graph->everywhere);
    Expr *missing =
        expr_fold(graph, FOLD_UNION, forcing->flight, forcing->flights, expr_not(graph, bearing));
    return expr_not(graph, share(graph, shared, "misses_a_flight", missing));
}

Join forcing_narrow(Planner *planner, Case *move, SimpleMove simple, Need need, ExprList *shared)
{
    Graph *graph = planner->graph;
    const Forcing *forcing = forcing_of(planner);
    const Threat *threat = forcing->threat;
    Contents arrives = forcing_arrivals(planner, move);
    Expr *movers = expr_cells(graph, expr_only(graph, simple.from)->may);

    /* A piece that could attack through the square it leaves would be attacking already. */
    Expr *through = move_keeps_piece(planner, &move->move, simple) ? expr_cells(graph, 1)
                                                                   : expr_not(graph, threat->own);
    Expr *posts =
        share(graph, shared, "posts", threat_posts(graph, threat, arrives, threat->royal, through));
    Expr *allowed = graph->everywhere;
    Expr *reach = graph->everywhere;
    if (need == NEED_FINAL_THREAT) {
        allowed = expr_and(graph, covering_posts(planner, arrives, shared),
                           forcing_safe(planner, simple));
        reach = forcing_reach(planner, move, simple);
    }
    Expr *uncoverers = share(graph, shared, "uncoverers", forcing->uncoverers);
    Expr *uncovers = expr_some(graph, expr_and(graph, uncoverers, movers));
    Expr *useful =
        expr_all(graph, TYPE_SET,
                 EXPR_LIST(reach, allowed,
                           expr_or(graph, posts, expr_when(graph, uncovers, graph->everywhere))));
    Expr *targets =
        expr_if(graph, expr_has(graph, uncoverers, simple.from), graph->everywhere, posts);

    useful = expr_named(graph, "targets", useful);
    Join join = join_within(graph, move->join, simple.to, useful);
    join.condition = expr_all(
        graph, TYPE_BOOL,
        EXPR_LIST(expr_some(graph, useful), join.condition, expr_has(graph, targets, simple.to)));
    return join;
}
