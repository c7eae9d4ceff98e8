/* Counts legal moves in SIMD code. Moves in one direction never share a destination, so each
 * direction takes one fill and one population count, and a pinned piece moves only along its pin. A
 * position that has a move of any other kind is marked as undecided. */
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
    Expr *sliders[BITS_MAX]; /* for each direction, the pieces that slide along it */
    Expr *count, *undecided;
} MoveCounter;

static Expr *direction_of(Graph *graph, int index)
{
    return expr_constant(graph, TYPE_DIRECTION, index);
}

static void find_masks(MoveCounter *counter)
{
    Graph *graph = counter->graph;
    const Threat *threat = counter->threat;
    Expr *empty = expr_cells(graph, 1);
    Expr *lifted = expr_or(graph, empty, threat->royal);
    Expr *between = graph->nowhere;
    for (int i = 0; i < threat->count; i++)
        BITS_EACH (direction, threat->attacks[i].directions->bits) {
            if (threat->attacks[i].op != OP_RAY)
                break;
            Expr *from_royal =
                expr_reach(graph, OP_RAY, threat->royal, direction_of(graph, direction), empty);
            Expr *like =
                expr_reach(graph, OP_RAY, threat->royal, direction_of(graph, direction), lifted);
            Expr *attacked =
                expr_reach_back(graph, like, expr_cells(graph, threat->attacks[i].attackers));
            counter->pinned_by[direction] =
                expr_named(graph, "between", expr_and(graph, from_royal, attacked));
            between = expr_or(graph, between, counter->pinned_by[direction]);
        }
    counter->pinned = between = expr_named(graph, "pins", between);
    Expr *attackers = expr_named(graph, "attackers",
                                 expr_or(graph, threat_attackers(graph, threat, OP_STEP, NULL),
                                         threat_attackers(graph, threat, OP_RAY, empty)));
    Expr *responses = expr_when(graph, expr_not(graph, expr_many(graph, attackers)),
                                expr_or(graph, attackers, expr_and(graph, between, empty)));
    counter->evasions =
        expr_named(graph, "evasions",
                   expr_if(graph, expr_some(graph, attackers), responses, graph->everywhere));
    counter->danger = threat_danger(graph, threat);
}

static void add(MoveCounter *counter, Expr *count)
{
    counter->count = expr_arithmetic(counter->graph, OP_ADD, counter->count, count);
}

/* The pieces that no pin stops from moving in this direction. NULL if such a move could jump over
 * the pinning piece. */
static Expr *movable_pieces(const MoveCounter *counter, int direction)
{
    Graph *graph = counter->graph;
    Bits ahead = bits_only(direction);
    Bits behind = geometry_opposites(graph, &ahead);
    Bits line = bits_union(&ahead, &behind);
    Bits with_rays = bits_union(&line, counter->threat->rays->bits);
    Expr *free = expr_not(graph, counter->pinned);
    BITS_EACH (along, &line)
        free = counter->pinned_by[along] ? expr_or(graph, free, counter->pinned_by[along]) : free;
    return geometry_rays_overlap(graph, &with_rays) ? NULL : free;
}

static Expr *count_direction(const MoveCounter *counter, Op op, Expr *sources, int direction,
                             Expr *targets)
{
    Graph *graph = counter->graph;
    Expr *movers = expr_and(graph, sources, movable_pieces(counter, direction));
    Expr *reached =
        expr_reach(graph, op, movers, direction_of(graph, direction), expr_cells(graph, 1));
    return expr_size(graph,
                     expr_all(graph, TYPE_SET, EXPR_LIST(reached, targets, counter->evasions)));
}

static bool add_regular(MoveCounter *counter, const MoveCase *move, RegularMove regular)
{
    Graph *graph = counter->graph;
    BITS_EACH (direction, regular.reach->operands[1]->bits)
        if (!movable_pieces(counter, direction))
            return false;
    int choices = 1;
    for (int i = 0; i < move->join.count; i++)
        choices *= move->join.ranges[i].set->type == TYPE_SET
                       ? 1
                       : bits_count(move->join.ranges[i].set->bits);
    bool slides = regular.reach->op == OP_RAY && choices == 1 &&
                  regular.targets == expr_not(graph, counter->threat->own);
    BITS_EACH (direction, regular.reach->operands[1]->bits) {
        Expr **sliders = &counter->sliders[direction];
        if (slides && !(*sliders && (*sliders)->may & regular.sources->may))
            *sliders = *sliders ? expr_or(graph, *sliders, regular.sources) : regular.sources;
        else
            add(counter,
                expr_arithmetic(graph, OP_MULTIPLY,
                                count_direction(counter, regular.reach->op, regular.sources,
                                                direction, regular.targets),
                                expr_number(graph, choices)));
    }
    return true;
}

static void undecided_if(MoveCounter *counter, Join join)
{
    Graph *graph = counter->graph;
    counter->undecided = expr_or(graph, counter->undecided,
                                 weaken(graph, join_fold(graph, FOLD_ANY, join, graph->yes), NULL));
}

static void add_case(MoveCounter *counter, MoveCase *move)
{
    Graph *graph = counter->graph;
    Join join = move->join;
    SimpleMove simple;
    RegularMove regular;
    Mover mover = move_is_simple(counter->planner, &move->move, &simple)
                      ? threat_mover(counter->planner, counter->threat, &move->move, simple)
                      : MOVER_UNKNOWN;
    if (mover == MOVER_OTHER && case_is_regular(counter->planner, move, &regular) &&
        add_regular(counter, move, regular))
        return;
    Expr *legal = graph->yes;
    if (mover == MOVER_ROYAL)
        join = join_within(graph, join, simple.to, expr_not(graph, counter->danger));
    else if (mover == MOVER_OTHER)
        join = join_within(graph, join, simple.to, counter->evasions);
    else
        legal = move_leaving_condition(counter->planner, &move->move);
    Expr *count = join_fold(graph, FOLD_SUM, join, expr_when(graph, legal, expr_number(graph, 1)));
    if (!simd_can_compute(graph, count)) {
        undecided_if(counter, move->join);
        return;
    }
    add(counter, count);
    if (mover == MOVER_OTHER)
        undecided_if(counter, join_within(graph, join, simple.from, counter->pinned));
}

Expr *simd_count_moves(Planner *planner)
{
    Graph *graph = planner->graph;
    MoveCounter *counter = ARENA_NEW(graph->arena, MoveCounter);
    *counter = (MoveCounter){planner, graph, threat_of_game(planner, planner->board),
                             .count = expr_number(graph, 0),
                             .undecided = moves_are_over(planner, planner->board)};
    MoveCases cases = cases_of_board(planner, planner->board);
    for (int i = 0; i < cases.count; i++) {
        const SymbolicMove *move = &cases.items[i].move;
        if (move->action->tier > 0 || move->action->longest ||
            move_clause(move)->gathering == GATHER_CHAIN)
            return NULL;
    }
    if (!counter->threat || planner->game->set_words > 1)
        return NULL;
    find_masks(counter);
    for (int i = 0; i < cases.count; i++)
        add_case(counter, &cases.items[i]);
    for (int direction = 0; direction < graph->vector_count; direction++)
        if (counter->sliders[direction])
            add(counter, count_direction(counter, OP_RAY, counter->sliders[direction], direction,
                                         expr_not(graph, counter->threat->own)));
    Expr *count = expr_if(graph, counter->undecided, expr_number(graph, -1), counter->count);
    return simd_can_compute(graph, count) && count->op != OP_CONSTANT ? count : NULL;
}
