/* Counting legal moves in lanes. Moves in one direction never land on the same square, so each
 * direction is one fill and one count, and a pinned piece takes part only along its own line. A
 * state with a move that cannot be counted so is marked, and is counted by itself. */
#include "compiler/plan/simd/simd.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/guards/guards.h"
#include "compiler/plan/legality/threat.h"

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
    tally->danger = threat_danger(graph, threat);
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

static bool add_link(Tally *tally, const MoveCase *move, RegularMove regular)
{
    Graph *graph = tally->graph;
    BITS_EACH (way, regular.reach->operands[1]->bits)
        if (!free_to_go(tally, way))
            return false;
    int choices = 1;
    for (int i = 0; i < move->join.count; i++)
        choices *= move->join.ranges[i].set->type == TYPE_SET
                       ? 1
                       : bits_count(move->join.ranges[i].set->bits);
    bool slides = regular.reach->op == OP_RAY && choices == 1 &&
                  regular.targets == expr_not(graph, tally->threat->own);
    BITS_EACH (way, regular.reach->operands[1]->bits) {
        Expr **sliders = &tally->sliders[way];
        if (slides && !(*sliders && (*sliders)->may & regular.sources->may))
            *sliders = *sliders ? expr_or(graph, *sliders, regular.sources) : regular.sources;
        else
            add(tally, expr_arithmetic(graph, OP_MULTIPLY,
                                       count_one_way(tally, regular.reach->op, regular.sources, way,
                                                     regular.targets),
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

static void add_case(Tally *tally, MoveCase *move)
{
    Graph *graph = tally->graph;
    Join join = move->join;
    SimpleMove simple;
    RegularMove regular;
    Mover mover = move_is_simple(tally->planner, &move->move, &simple)
                      ? threat_mover(tally->planner, tally->threat, &move->move, simple)
                      : MOVER_UNKNOWN;
    if (mover == MOVER_OTHER && case_is_regular(tally->planner, move, &regular) &&
        add_link(tally, move, regular))
        return;
    Expr *legal = graph->yes;
    if (mover == MOVER_ROYAL)
        join = join_within(graph, join, simple.to, expr_not(graph, tally->danger));
    else if (mover == MOVER_OTHER)
        join = join_within(graph, join, simple.to, tally->evasions);
    else
        legal = move_leaves_well(tally->planner, &move->move);
    Expr *count = join_fold(graph, FOLD_SUM, join, expr_when(graph, legal, expr_number(graph, 1)));
    if (!simd_can_compute(graph, count)) {
        doubt_if(tally, move->join);
        return;
    }
    add(tally, count);
    if (mover == MOVER_OTHER)
        doubt_if(tally, join_within(graph, join, simple.from, tally->pinned));
}

Expr *simd_count_moves(Planner *planner)
{
    Graph *graph = planner->graph;
    Tally *tally = ARENA_NEW(graph->arena, Tally);
    *tally = (Tally){planner, graph, threat_of_game(planner, planner->board),
                     .count = expr_number(graph, 0),
                     .in_doubt = moves_are_over(planner, planner->board)};
    MoveCases cases = cases_of_board(planner, planner->board);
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
    return simd_can_compute(graph, count) && count->op != OP_CONSTANT ? count : NULL;
}
