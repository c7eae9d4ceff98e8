/* A guard for "some move threatens the royal piece and leaves no move", with no loop or branch.
 *
 * Beyond what forcing.h asks of such a move, a lone threat must have no answer: no piece may be
 * able to take the attacker or step into its ray. Only the defenders that no one move could pin or
 * capture on a ray are relied on, so what they can do now they can still do then. */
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
    Expr *crossfire;
    Expr *takes, *blocks; /* where the defenders could take a piece, and where they could go */
    Expr *flights[FLIGHTS_TRIED], *has_flight[FLIGHTS_TRIED];
} Finish;

/* Where the royal piece's rays lead, if the mover's pieces were not there. */
static Expr *lines_of_sight(const Finish *finish, Expr *directions)
{
    const Threat *threat = finish->checks->threat;
    return expr_reach(finish->graph, OP_RAY, threat->royal, directions,
                      expr_not(finish->graph, threat->own));
}

/* The squares between the royal piece and a piece that would attack it if the mover's were not
 * there, and the first defenders that such a piece attacks. */
static Expr *find_crossfire(const Finish *finish)
{
    Graph *graph = finish->graph;
    const Threat *threat = finish->checks->threat;
    Expr *crossfire = graph->nowhere;
    for (int i = 0; i < threat->count; i++) {
        Attack attack = threat->attacks[i];
        BITS_EACH (direction, attack.directions->bits) {
            Expr *outward = expr_constant(graph, TYPE_DIRECTION, direction);
            Expr *sight = lines_of_sight(finish, outward);
            Expr *fire = graph->nowhere;
            for (Contents rest = attack.op == OP_RAY ? attack.attackers : 0; rest;
                 rest &= rest - 1) {
                Expr *like =
                    expr_reach(graph, OP_RAY, threat->royal, outward, finish->checks->clear);
                Expr *inward = expr_reach_back(graph, like, expr_cells(graph, rest & -rest));
                fire = expr_or(graph, fire, expr_named(graph, "fire", inward));
            }
            crossfire = expr_or(graph, crossfire, expr_and(graph, sight, fire));
        }
    }
    return expr_named(graph, "crossfire", crossfire);
}

/* The defenders that are pinned, or that a piece could take and attack the royal piece from there.
 */
static Expr *find_unsure(const Finish *finish)
{
    Graph *graph = finish->graph;
    const Threat *threat = finish->checks->threat;
    MoveCases cases = cases_of_board(finish->planner, finish->planner->board);
    Expr *unsure = finish->crossfire;
    for (int i = 0; i < cases.count; i++) {
        SimpleMove simple;
        if (!move_is_simple(finish->planner, &cases.items[i].move, &simple))
            continue;
        Contents arrives = checks_arriving_pieces(finish->planner, &cases.items[i]);
        Expr *posts = graph->nowhere;
        for (int j = 0; j < threat->count; j++)
            if (threat->attacks[j].op == OP_RAY && (threat->attacks[j].attackers & arrives))
                posts =
                    expr_or(graph, posts, lines_of_sight(finish, threat->attacks[j].directions));
        unsure = expr_or(
            graph, unsure,
            expr_and(graph, posts, checks_destinations(finish->planner, &cases.items[i], simple)));
    }
    return expr_named(graph, "unsure", unsure);
}

/* The squares of a set if they held one of these contents; or nowhere, if that cannot be told. */
static Expr *if_holding(Graph *graph, Expr *set, Contents contents)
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

static void find_defence(Finish *finish, Expr *unsure)
{
    Graph *graph = finish->graph;
    const Threat *threat = finish->checks->threat;
    Contents attackers = contents_of_side(graph->game, false);
    Expr *sliders[DIRECTION_MAX] = {0};
    MoveCases cases = cases_of_board(finish->planner, finish->checks->other);
    Expr *takes = graph->nowhere;
    Expr *blocks = graph->nowhere;
    for (int i = 0; i < cases.count; i++) {
        RegularMove regular;
        if (!case_is_regular(finish->planner, &cases.items[i], &regular) ||
            threat_mover(finish->planner, threat, &cases.items[i].move, regular.ends) !=
                MOVER_OTHER)
            continue;
        Expr *movers = if_holding(graph, regular.sources, regular.sources->may) == graph->nowhere
                           ? graph->nowhere
                           : regular.sources;
        if (regular.reach->op == OP_STEP) {
            Expr *reached =
                expr_reach_from(graph, regular.reach, expr_minus(graph, movers, unsure));
            takes =
                expr_or(graph, takes,
                        expr_and(graph, reached, if_holding(graph, regular.targets, attackers)));
            blocks = expr_or(graph, blocks,
                             expr_and(graph, reached, if_holding(graph, regular.targets, 1)));
        } else if (regular.targets == expr_not(graph, threat->own)) {
            BITS_EACH (way, regular.reach->operands[1]->bits)
                if (way < DIRECTION_MAX)
                    sliders[way] = sliders[way] ? expr_or(graph, sliders[way], movers) : movers;
        }
    }
    Expr *slides = graph->nowhere;
    for (int way = 0; way < DIRECTION_MAX; way++)
        if (sliders[way])
            slides = expr_or(graph, slides,
                             expr_reach(graph, OP_RAY, expr_minus(graph, sliders[way], unsure),
                                        expr_constant(graph, TYPE_DIRECTION, way),
                                        expr_cells(graph, 1)));
    slides = expr_named(graph, "slides", slides);
    finish->takes = expr_named(graph, "takes", expr_or(graph, takes, slides));
    finish->blocks = expr_named(graph, "blocks", expr_or(graph, blocks, slides));
}

static void peel_flights(Finish *finish)
{
    Graph *graph = finish->graph;
    Expr *flights = finish->checks->flights;
    for (int i = 0; i < FLIGHTS_TRIED; i++) {
        finish->has_flight[i] = expr_some(graph, flights);
        finish->flights[i] = expr_least(graph, flights);
        flights = expr_minus(graph, flights, finish->flights[i]);
    }
}

static Expr *covering_posts(const Finish *finish, Contents pieces)
{
    Graph *graph = finish->graph;
    Expr *covering = graph->everywhere;
    for (int i = 0; i < FLIGHTS_TRIED; i++) {
        Expr *bearing = threat_attacking_squares(graph, finish->checks->threat, pieces,
                                                 finish->flights[i], graph->everywhere);
        Expr *no_flight =
            expr_when(graph, expr_not(graph, finish->has_flight[i]), graph->everywhere);
        covering = expr_and(graph, covering, expr_or(graph, bearing, no_flight));
    }
    return expr_named(graph, "covering", covering);
}

/* Where a simple move might land. */
static Expr *simple_targets(const Finish *finish, MoveCase *move, SimpleMove simple)
{
    Planner *planner = finish->planner;
    Graph *graph = finish->graph;
    const Threat *threat = finish->checks->threat;
    Contents arrives = checks_arriving_pieces(planner, move);
    Expr *through = move_keeps_piece(planner, &move->move, simple)
                        ? expr_minus(graph, expr_cells(graph, 1), finish->blocks)
                        : expr_not(graph, threat->own);
    Expr *posts =
        expr_minus(graph, threat_attacking_squares(graph, threat, arrives, threat->royal, through),
                   finish->takes);
    Expr *movers = expr_cells(graph, expr_only(graph, simple.from)->may);
    Expr *uncovers = expr_some(graph, expr_and(graph, finish->crossfire, movers));
    Expr *threatening = expr_or(graph, posts, expr_when(graph, uncovers, graph->everywhere));
    Expr *reach = expr_named(graph, "reach", checks_destinations(planner, move, simple));
    return expr_all(graph, TYPE_SET,
                    EXPR_LIST(reach, covering_posts(finish, arrives), threatening,
                              checks_protected_squares(planner, simple)));
}

/* Any other move threatens only if it touches a square that bears on the royal piece. */
static Expr *other_may_threaten(const Finish *finish, MoveCase *move)
{
    Graph *graph = finish->graph;
    const Threat *threat = finish->checks->threat;
    Expr *bearing = threat_attacking_squares(graph, threat, graph->contents, threat->royal,
                                             expr_not(graph, threat->own));
    Expr *touched = move_clause(&move->move)->gathering == GATHER_CHAIN
                        ? NULL
                        : move_after(finish->planner, &move->move)->touched;
    Join cheap = move->join;
    cheap.condition = touched && touched->free_count <= expr_depends(touched, graph->state)
                          ? expr_some(graph, expr_and(graph, touched, bearing))
                          : graph->yes;
    ExprList conjuncts = expr_parts(graph, OP_AND, move->join.condition);
    for (int i = 0; i < conjuncts.count; i++)
        if (conjuncts.items[i]->cost <= CHEAP_TEST)
            cheap.condition = expr_and(graph, cheap.condition, conjuncts.items[i]);
    return join_fold(graph, FOLD_ANY, cheap, graph->yes);
}

Expr *mate_guard(Planner *planner)
{
    Graph *graph = planner->graph;
    Finish finish = {.planner = planner, .graph = graph, .checks = checks_of(planner)};
    finish.crossfire = find_crossfire(&finish);
    find_defence(&finish, find_unsure(&finish));
    peel_flights(&finish);

    MoveCases cases = cases_of_board(planner, planner->board);
    Expr *guard = graph->no;
    for (int i = 0; i < cases.count; i++) {
        MoveCase *move = &cases.items[i];
        SimpleMove simple;
        guard = expr_or(graph, guard,
                        move_is_simple(planner, &move->move, &simple)
                            ? expr_some(graph, expr_named(graph, "targets",
                                                          simple_targets(&finish, move, simple)))
                            : other_may_threaten(&finish, move));
    }
    return weaken(graph, guard, NULL);
}
