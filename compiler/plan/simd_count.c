/* Counting legal moves in lanes. Moves in one direction never land on the same square, so each
 * direction is one fill and one count, and a pinned piece takes part only along its own line. A
 * state with a move that cannot be counted so is marked, and is counted by itself. */
#include "compiler/plan/forcing.h"

#include "compiler/plan/proof.h"

#include "compiler/ir/geometry.h"

typedef struct {
    Planner *planner;
    Graph *graph;
    const Threat *threat;
    Expr *pinned_by[BITS_MAX]; /* for each direction from the royal piece, or NULL */
    Expr *pinned, *evasions, *danger;
    Expr *sliders[BITS_MAX]; /* the pieces that go along each direction, to any square not their own
                              */
    Expr *count, *in_doubt;
} Tally;

static Expr *direction_of(Graph *graph, int index)
{
    return expr_constant(graph, TYPE_DIRECTION, index);
}

static void find_masks(Tally *tally)
{
    Graph *graph = tally->graph;
    const Threat *threat = tally->threat;
    Expr *empty = expr_cells(graph, 1);
    Expr *lifted = expr_or(graph, empty, threat->royal);
    Expr *between = graph->nowhere;
    for (int i = 0; i < threat->count; i++)
        BITS_EACH (way, threat->attacks[i].directions->bits) {
            if (threat->attacks[i].op != OP_RAY)
                break;
            Expr *sight = expr_reach(graph, OP_RAY, threat->royal, direction_of(graph, way), empty);
            Expr *like = expr_reach(graph, OP_RAY, threat->royal, direction_of(graph, way), lifted);
            Expr *fire =
                expr_reach_back(graph, like, expr_cells(graph, threat->attacks[i].attackers));
            tally->pinned_by[way] = expr_named(graph, "between", expr_and(graph, sight, fire));
            between = expr_or(graph, between, tally->pinned_by[way]);
        }
    tally->pinned = between = expr_named(graph, "pins", between);
    Expr *attackers = expr_named(graph, "attackers",
                                 expr_or(graph, threat_attackers(graph, threat, OP_STEP, NULL),
                                         threat_attackers(graph, threat, OP_RAY, empty)));
    Expr *answers = expr_when(graph, expr_not(graph, expr_many(graph, attackers)),
                              expr_or(graph, attackers, expr_and(graph, between, empty)));
    tally->evasions = expr_named(
        graph, "evasions", expr_if(graph, expr_some(graph, attackers), answers, graph->everywhere));
    tally->danger =
        expr_named(graph, "danger", threat_attacked(graph, threat, graph->contents, lifted));
}

static void add(Tally *tally, Expr *count)
{
    tally->count = expr_arithmetic(tally->graph, OP_ADD, tally->count, count);
}

/* The pieces that no pin keeps from this direction; or NULL if it could leap a pinning piece. */
static Expr *free_to_go(const Tally *tally, int way)
{
    Graph *graph = tally->graph;
    Bits ahead = bits_only(way);
    Bits behind = geometry_opposites(graph, &ahead);
    Bits line = bits_union(&ahead, &behind);
    Bits with_rays = bits_union(&line, tally->threat->rays->bits);
    Expr *free = expr_not(graph, tally->pinned);
    BITS_EACH (along, &line)
        free = tally->pinned_by[along] ? expr_or(graph, free, tally->pinned_by[along]) : free;
    return geometry_rays_overlap(graph, &with_rays) ? NULL : free;
}

static Expr *count_one_way(const Tally *tally, Op op, Expr *sources, int way, Expr *targets)
{
    Graph *graph = tally->graph;
    Expr *movers = expr_and(graph, sources, free_to_go(tally, way));
    Expr *reached = expr_reach(graph, op, movers, direction_of(graph, way), expr_cells(graph, 1));
    return expr_size(graph,
                     expr_all(graph, TYPE_SET, EXPR_LIST(reached, targets, tally->evasions)));
}

static bool add_link(Tally *tally, const Case *move, Link link)
{
    Graph *graph = tally->graph;
    BITS_EACH (way, link.reach->operands[1]->bits)
        if (!free_to_go(tally, way))
            return false;
    int choices = 1;
    for (int i = 0; i < move->join.count; i++)
        choices *= move->join.ranges[i].set->type == TYPE_SET
                       ? 1
                       : bits_count(move->join.ranges[i].set->bits);
    bool slides = link.reach->op == OP_RAY && choices == 1 &&
                  link.targets == expr_not(graph, tally->threat->own);
    BITS_EACH (way, link.reach->operands[1]->bits) {
        Expr **sliders = &tally->sliders[way];
        if (slides && !(*sliders && (*sliders)->may & link.sources->may))
            *sliders = *sliders ? expr_or(graph, *sliders, link.sources) : link.sources;
        else
            add(tally, expr_arithmetic(
                           graph, OP_MULTIPLY,
                           count_one_way(tally, link.reach->op, link.sources, way, link.targets),
                           expr_number(graph, choices)));
    }
    return true;
}

static void doubt_if(Tally *tally, Join join)
{
    Graph *graph = tally->graph;
    tally->in_doubt = expr_or(graph, tally->in_doubt,
                              weaken(graph, join_fold(graph, FOLD_ANY, join, graph->yes), NULL));
}

static void add_case(Tally *tally, Case *move)
{
    Graph *graph = tally->graph;
    Join join = move->join;
    SimpleMove simple;
    Link link;
    Role role = move_is_simple(tally->planner, &move->move, &simple)
                    ? threat_role(tally->planner, tally->threat, &move->move, simple)
                    : ROLE_UNKNOWN;
    if (role == ROLE_OTHER && case_is_link(tally->planner, move, &link) &&
        add_link(tally, move, link))
        return;
    Expr *legal = graph->yes;
    if (role == ROLE_ROYAL)
        join = join_within(graph, join, simple.to, expr_not(graph, tally->danger));
    else if (role == ROLE_OTHER)
        join = join_within(graph, join, simple.to, tally->evasions);
    else
        legal = move_leaves_well(tally->planner, &move->move);
    Expr *count = join_fold(graph, FOLD_SUM, join, expr_when(graph, legal, expr_number(graph, 1)));
    if (!fits_lanes(graph, count)) {
        doubt_if(tally, move->join);
        return;
    }
    add(tally, count);
    if (role == ROLE_OTHER)
        doubt_if(tally, join_within(graph, join, simple.from, tally->pinned));
}

Expr *tally_moves(Planner *planner)
{
    Graph *graph = planner->graph;
    Tally *tally = ARENA_NEW(graph->arena, Tally);
    *tally = (Tally){planner, graph, forcing_common_threat(planner, planner->board),
                     .count = expr_number(graph, 0),
                     .in_doubt = moves_are_over(planner, planner->board)};
    Cases cases = cases_of_board(planner, planner->board);
    for (int i = 0; i < cases.count; i++) {
        const SymbolicMove *move = &cases.items[i].move;
        if (move->action->tier > 0 || move->action->longest ||
            move_clause(move)->gathering == GATHER_CHAIN)
            return NULL;
    }
    if (!tally->threat || planner->game->set_words > 1)
        return NULL;
    find_masks(tally);
    for (int i = 0; i < cases.count; i++)
        add_case(tally, &cases.items[i]);
    for (int way = 0; way < graph->vector_count; way++)
        if (tally->sliders[way])
            add(tally, count_one_way(tally, OP_RAY, tally->sliders[way], way,
                                     expr_not(graph, tally->threat->own)));
    Expr *count = expr_if(graph, tally->in_doubt, expr_number(graph, -1), tally->count);
    return fits_lanes(graph, count) && count->op != OP_CONSTANT ? count : NULL;
}
