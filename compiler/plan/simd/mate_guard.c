/* A guard for checkmate in one, with no loop or branch.
 *
 * Besides the conditions of compiler/plan/legality/checks.h, a single check must have no defence:
 * no piece may be able to capture the checker or block its ray. The guard relies only on defenders
 * that no one move could pin or capture on a ray, since those keep the moves that they have now. */
#include "compiler/plan/simd/simd.h"

#include "compiler/ir/analysis.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/legality/checks.h"

enum {
    FLIGHTS_TRIED = 3, /* each costs a fill for every direction, and few moves attack three */
    CHEAP_TEST = 16
};

typedef struct {
    Planner *planner;
    Graph *graph;
    const CheckInfo *checks;
    Expr *xray_squares;
    Expr *captures, *blocks; /* where the defenders can capture, and where they can block */
    Expr *flights[FLIGHTS_TRIED], *has_flight[FLIGHTS_TRIED];
} MateGuard;

/* The rays from the royal piece, passing through the attacking side's pieces. */
static Expr *xrays_from_royal(const MateGuard *mate, Expr *directions)
{
    const Threat *threat = mate->checks->threat;
    return expr_reach(mate->graph, OP_RAY, threat->royal, directions,
                      expr_not(mate->graph, threat->own));
}

/* The squares between the royal piece and a slider that would check it if the attacking side's
 * other pieces were absent, and the first defenders that such a slider attacks. */
static Expr *find_xray_squares(const MateGuard *mate)
{
    Graph *graph = mate->graph;
    const Threat *threat = mate->checks->threat;
    Expr *xray_squares = graph->nowhere;
    for (int i = 0; i < threat->count; i++) {
        Attack attack = threat->attacks[i];
        BITS_EACH (direction, attack.directions->bits) {
            Expr *outward = expr_constant(graph, TYPE_DIRECTION, direction);
            Expr *from_royal = xrays_from_royal(mate, outward);
            Expr *attacked = graph->nowhere;
            for (Contents rest = attack.op == OP_RAY ? attack.attackers : 0; rest;
                 rest &= rest - 1) {
                Expr *like = expr_reach(graph, OP_RAY, threat->royal, outward, mate->checks->clear);
                Expr *inward = expr_reach_back(graph, like, expr_cells(graph, rest & -rest));
                attacked = expr_or(graph, attacked, expr_named(graph, "xray", inward));
            }
            xray_squares = expr_or(graph, xray_squares, expr_and(graph, from_royal, attacked));
        }
    }
    return expr_named(graph, "xray_mask", xray_squares);
}

/* The defenders that are pinned, or that a slider could capture with check. */
static Expr *find_unreliable_defenders(const MateGuard *mate)
{
    Graph *graph = mate->graph;
    const Threat *threat = mate->checks->threat;
    MoveCases cases = shaped_cases_of_board(mate->planner, mate->planner->board);
    Expr *unreliable = mate->xray_squares;
    for (int i = 0; i < cases.count; i++) {
        SimpleMove simple;
        if (!move_is_simple(mate->planner, &cases.items[i].move, &simple))
            continue;
        Contents arriving = move_arriving(mate->planner, &cases.items[i].move);
        Expr *check_squares = graph->nowhere;
        for (int j = 0; j < threat->count; j++)
            if (threat->attacks[j].op == OP_RAY && (threat->attacks[j].attackers & arriving))
                check_squares = expr_or(graph, check_squares,
                                        xrays_from_royal(mate, threat->attacks[j].directions));
        unreliable = expr_or(graph, unreliable,
                             expr_and(graph, check_squares,
                                      checks_destinations(mate->planner, &cases.items[i], simple)));
    }
    return expr_named(graph, "unsure", unreliable);
}

static void find_defence(MateGuard *mate, Expr *unreliable)
{
    Graph *graph = mate->graph;
    const Threat *threat = mate->checks->threat;
    Contents attackers = contents_of_side(graph->game, false);
    Expr *sliders[DIRECTION_MAX] = {0};
    MoveCases cases = shaped_cases_of_board(mate->planner, mate->checks->other);
    Expr *captures = graph->nowhere;
    Expr *blocks = graph->nowhere;
    for (int i = 0; i < cases.count; i++) {
        RegularMove regular;
        if (!checks_is_defence(mate->planner, &cases.items[i], MOVER_OTHER, &regular))
            continue;
        Expr *movers =
            checks_if_holding(graph, regular.sources, regular.sources->may) == graph->nowhere
                ? graph->nowhere
                : regular.sources;
        if (regular.reach->op == OP_STEP) {
            Expr *reached =
                expr_reach_from(graph, regular.reach, expr_minus(graph, movers, unreliable));
            captures = expr_or(
                graph, captures,
                expr_and(graph, reached, checks_if_holding(graph, regular.targets, attackers)));
            blocks =
                expr_or(graph, blocks,
                        expr_and(graph, reached, checks_if_holding(graph, regular.targets, 1)));
        } else if (regular.targets == expr_not(graph, threat->own)) {
            BITS_EACH (direction, regular.reach->operands[1]->bits)
                if (direction < DIRECTION_MAX)
                    sliders[direction] =
                        sliders[direction] ? expr_or(graph, sliders[direction], movers) : movers;
        }
    }
    Expr *slides = graph->nowhere;
    for (int direction = 0; direction < DIRECTION_MAX; direction++)
        if (sliders[direction])
            slides = expr_or(
                graph, slides,
                expr_reach(graph, OP_RAY, expr_minus(graph, sliders[direction], unreliable),
                           expr_constant(graph, TYPE_DIRECTION, direction), expr_cells(graph, 1)));
    slides = expr_named(graph, "slides", slides);
    mate->captures = expr_named(graph, "takes", expr_or(graph, captures, slides));
    mate->blocks = expr_named(graph, "blocks", expr_or(graph, blocks, slides));
}

static void pick_flights(MateGuard *mate)
{
    Graph *graph = mate->graph;
    Expr *flights = mate->checks->flights;
    for (int i = 0; i < FLIGHTS_TRIED; i++) {
        mate->has_flight[i] = expr_some(graph, flights);
        mate->flights[i] = expr_least(graph, flights);
        flights = expr_minus(graph, flights, mate->flights[i]);
    }
}

static Expr *squares_covering_flights(const MateGuard *mate, Contents pieces)
{
    Graph *graph = mate->graph;
    Expr *covering = graph->everywhere;
    for (int i = 0; i < FLIGHTS_TRIED; i++) {
        Expr *attacking = threat_attacking_squares(graph, mate->checks->threat, pieces,
                                                   mate->flights[i], graph->everywhere);
        Expr *no_flight = expr_when(graph, expr_not(graph, mate->has_flight[i]), graph->everywhere);
        covering = expr_and(graph, covering, expr_or(graph, attacking, no_flight));
    }
    return expr_named(graph, "covering", covering);
}

/* The squares on which a simple move might give checkmate. */
static Expr *simple_targets(const MateGuard *mate, MoveCase *move, SimpleMove simple)
{
    Planner *planner = mate->planner;
    Graph *graph = mate->graph;
    const Threat *threat = mate->checks->threat;
    Contents arriving = move_arriving(planner, &move->move);
    Expr *through = !simple.from || move_keeps_piece(planner, &move->move, simple)
                        ? expr_minus(graph, expr_cells(graph, 1), mate->blocks)
                        : expr_not(graph, threat->own);
    Expr *check_squares =
        expr_minus(graph, threat_attacking_squares(graph, threat, arriving, threat->royal, through),
                   mate->captures);
    Expr *movers = expr_cells(graph, move_vacated(graph, simple)->may);
    Expr *discovers = expr_some(graph, expr_and(graph, mate->xray_squares, movers));
    Expr *checking = expr_or(graph, check_squares, expr_when(graph, discovers, graph->everywhere));
    Expr *reach = expr_named(graph, "reach", checks_destinations(planner, move, simple));
    return expr_all(graph, TYPE_SET,
                    EXPR_LIST(reach, squares_covering_flights(mate, arriving), checking,
                              checks_protected_squares(planner, simple)));
}

static Expr *other_may_check(const MateGuard *mate, MoveCase *move)
{
    Graph *graph = mate->graph;
    Join cheap = case_relaxed(graph, move->join, CHEAP_TEST);
    cheap.condition =
        expr_and(graph, cheap.condition, checks_may_be_given(mate->planner, &move->move));
    return join_fold(graph, FOLD_ANY, cheap, graph->yes);
}

Expr *mate_guard(Planner *planner, Requirement requirement)
{
    Graph *graph = planner->graph;
    MateGuard mate = {.planner = planner, .graph = graph, .checks = checks_of(planner)};
    mate.xray_squares = find_xray_squares(&mate);
    find_defence(&mate, find_unreliable_defenders(&mate));
    pick_flights(&mate);

    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    Expr *guard = expr_any(
        graph, TYPE_BOOL,
        EXPR_LIST(mate.checks->is_unusual, requirement.any_move_if, requirement.any_check_if));
    for (int i = 0; i < cases.count; i++) {
        MoveCase *move = &cases.items[i];
        SimpleMove simple;
        guard = expr_or(graph, guard,
                        move_is_simple_or_drop(planner, &move->move, &simple)
                            ? expr_some(graph, expr_named(graph, "targets",
                                                          simple_targets(&mate, move, simple)))
                            : other_may_check(&mate, move));
    }
    return weaken(graph, guard, NULL);
}
