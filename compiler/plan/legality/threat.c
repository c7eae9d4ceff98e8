#include "compiler/plan/legality/threat.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

static void add_attack(Graph *graph, Threat *threat, Op op, const Bits *directions,
                       Contents attackers)
{
    attackers &= contents_of_side(graph->game, !threat->flipped);
    if (!attackers || bits_count(directions) == 0)
        return;
    Attack attack = {op, expr_constant_set(graph, TYPE_DIRECTIONS, directions), attackers};
    for (int i = 0; i < threat->count; i++)
        if (threat->attacks[i].op == op && threat->attacks[i].directions == attack.directions) {
            threat->attacks[i].attackers |= attackers;
            return;
        }
    ARENA_PUSH(graph->arena, threat->attacks, threat->count, attack);
}

/* A step costs one look-up however many directions it has, so steps are grouped by piece. A ray's
 * cost grows with its directions, so each direction is in only one group. */
static void group_attacks(Graph *graph, const Reaches *reaches, Threat *threat)
{
    for (Contents piece = 2; piece & graph->contents; piece <<= 1) {
        Bits directions = {0};
        for (int i = 0; i < graph->vector_count; i++)
            if (reaches->steps[i] & piece)
                bits_add(&directions, i);
        add_attack(graph, threat, OP_STEP, &directions, piece);
    }
    Bits rays = {0};
    for (int i = 0; i < graph->vector_count; i++) {
        Bits directions = {0};
        for (int j = 0; reaches->rays[i] && j < graph->vector_count; j++)
            if (reaches->rays[j] == reaches->rays[i])
                bits_add(&directions, j);
        add_attack(graph, threat, OP_RAY, &directions, reaches->rays[i]);
        rays = bits_union(&rays, &directions);
    }
    threat->rays = expr_constant_set(graph, TYPE_DIRECTIONS, &rays);
}

Threat threat_new(Graph *graph, bool flipped, int piece, const Reaches *reaches)
{
    Expr *royals = expr_cells(graph, contents_of(graph->game, flipped, piece));
    Threat threat = {.piece = piece,
                     .flipped = flipped,
                     .royals = royals,
                     .applies = expr_not(graph, expr_many(graph, royals)),
                     .royal = expr_least(graph, royals),
                     .own = expr_cells(graph, contents_of_side(graph->game, flipped))};
    group_attacks(graph, reaches, &threat);
    return threat;
}

const Threat *threat_on_sets(Graph *graph, const Threat *threat)
{
    Threat *copy = arena_copy(graph->arena, threat, sizeof *threat);
    copy->royal = threat->royals;
    return copy;
}

Mover threat_mover(Planner *planner, const Threat *threat, SymbolicMove *move, SimpleMove simple)
{
    Graph *graph = planner->graph;
    const Expr *after = move_after(planner, move)->kinds[OWNER_OWN][threat->piece];
    if (after == threat->royals)
        return MOVER_OTHER;
    Expr *from = move_vacated(graph, simple);
    Expr *moved =
        expr_or(graph, expr_minus(graph, threat->royals, from), expr_only(graph, simple.to));
    return from->may == threat->royals->may && after == moved ? MOVER_ROYAL : MOVER_UNKNOWN;
}

static Expr *reach_outward(Graph *graph, const Attack *attack, Expr *targets, Expr *through)
{
    return expr_reach(graph, attack->op, targets, attack->directions, through);
}

Expr *threat_attacked(Graph *graph, const Threat *threat, Contents pieces, Expr *through)
{
    Expr *attacked = graph->nowhere;
    for (int i = 0; i < threat->count; i++) {
        const Attack *attack = &threat->attacks[i];
        Bits inward = geometry_opposites(graph, attack->directions->bits);
        attacked =
            expr_or(graph, attacked,
                    expr_reach(graph, attack->op, expr_cells(graph, attack->attackers & pieces),
                               expr_constant_set(graph, TYPE_DIRECTIONS, &inward), through));
    }
    return attacked;
}

Expr *threat_attacking_squares(Graph *graph, const Threat *threat, Contents pieces, Expr *targets,
                               Expr *through)
{
    Expr *squares = graph->nowhere;
    for (int i = 0; i < threat->count; i++)
        if (threat->attacks[i].attackers & pieces)
            squares = expr_or(graph, squares,
                              reach_outward(graph, &threat->attacks[i], targets, through));
    return squares;
}

/* The pieces of either side that would attack a square by `op` if they were the enemy's. */
static Expr *attackers_of_either_side(Graph *graph, const Threat *threat, Op op, Expr *square,
                                      Expr *through)
{
    int shift = graph->game->piece_count - 1;
    Expr *pieces = graph->nowhere;
    for (int i = 0; i < threat->count; i++) {
        const Attack *attack = &threat->attacks[i];
        Contents kinds =
            (attack->attackers | attack->attackers >> shift) & contents_of_side(graph->game, false);
        if (attack->op == op)
            pieces = expr_or(graph, pieces,
                             expr_and(graph, reach_outward(graph, attack, square, through),
                                      expr_cells(graph, kinds | kinds << shift)));
    }
    return pieces;
}

static Expr *enemy_of(Graph *graph, const Threat *threat)
{
    return expr_cells(graph, graph->contents & ~threat->own->may & ~(Contents)1);
}

Expr *threat_attackers(Graph *graph, const Threat *threat, Op op, Expr *through)
{
    Expr *attackers = expr_and(graph, enemy_of(graph, threat),
                               attackers_of_either_side(graph, threat, op, threat->royal, through));
    if (threat->royal == threat->royals)
        return attackers;
    return expr_named(graph, "attackers",
                      expr_when(graph, expr_some(graph, threat->royals), attackers));
}

/* A condition on `royal`, made false if there is no royal piece. */
static Expr *if_present(Graph *graph, const Threat *threat, Expr *condition)
{
    return threat->royal == threat->royals
               ? condition
               : expr_and(graph, expr_some(graph, threat->royals), condition);
}

Expr *threat_on_squares(Graph *graph, const Threat *threat, const SymbolicBoard *board,
                        Expr *squares)
{
    Expr *empty = expr_not(graph, board->all[OWNER_ANY]);
    Expr *attackers = graph->nowhere;
    for (int i = 0; i < threat->count; i++) {
        Expr *pieces = graph->nowhere;
        for (int piece = 1; piece < graph->game->piece_count; piece++)
            if (threat->attacks[i].attackers & contents_of(graph->game, !threat->flipped, piece))
                pieces = expr_or(graph, pieces, board->kinds[OWNER_ENEMY][piece]);
        attackers = expr_or(
            graph, attackers,
            expr_and(graph, pieces, reach_outward(graph, &threat->attacks[i], squares, empty)));
    }
    return expr_some(graph, attackers);
}

Expr *threat_in_check_of_any(Graph *graph, const Threat *threat)
{
    return threat_in_check(graph, threat_on_sets(graph, threat));
}

Expr *threat_in_check(Graph *graph, const Threat *threat)
{
    Expr *attackers = expr_or(
        graph, attackers_of_either_side(graph, threat, OP_STEP, threat->royal, NULL),
        attackers_of_either_side(graph, threat, OP_RAY, threat->royal, expr_cells(graph, 1)));
    return if_present(graph, threat,
                      expr_some(graph, expr_and(graph, enemy_of(graph, threat), attackers)));
}

/* The enemy pieces that attack the royal piece by `op` after the move. */
static Expr *attackers_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover,
                             Op op)
{
    Expr *to = expr_only(graph, move.to);
    Expr *blockers =
        expr_minus(graph, expr_not(graph, expr_cells(graph, 1)), move_vacated(graph, move));
    Expr *through = expr_not(graph, mover == MOVER_ROYAL ? blockers : expr_or(graph, blockers, to));
    Expr *royal = mover == MOVER_ROYAL ? to : threat->royal;
    if (mover == MOVER_UNKNOWN)
        royal = expr_suggest_name(expr_if(graph, expr_has(graph, royal, move.from), to, royal),
                                  graph->game->pieces[threat->piece]);
    return attackers_of_either_side(graph, threat, op, royal, expr_suggest_name(through, "open"));
}

static Expr *has_enemy_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover,
                             Expr *attackers)
{
    Expr *enemy = enemy_of(graph, threat);
    if (mover == MOVER_ROYAL)
        return expr_some(graph, expr_and(graph, attackers, enemy));
    return if_present(
        graph, threat,
        expr_some(graph,
                  expr_and(graph, attackers, expr_minus(graph, enemy, expr_only(graph, move.to)))));
}

Expr *threat_in_check_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover)
{
    Expr *by_steps = attackers_after(graph, threat, move, mover, OP_STEP);
    return has_enemy_after(
        graph, threat, move, mover,
        expr_or(graph, by_steps, attackers_after(graph, threat, move, mover, OP_RAY)));
}

Expr *threat_is_safe_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover)
{
    Expr *by_steps = has_enemy_after(graph, threat, move, mover,
                                     attackers_after(graph, threat, move, mover, OP_STEP));
    Expr *by_rays = has_enemy_after(graph, threat, move, mover,
                                    attackers_after(graph, threat, move, mover, OP_RAY));
    return expr_in_order(graph, OP_AND,
                         EXPR_LIST(expr_not(graph, by_steps), expr_not(graph, by_rays)));
}

static Expr *beam_from(Graph *graph, const Threat *threat, Expr *start, Expr *square)
{
    if (bits_count(threat->rays->bits) == 0)
        return graph->nowhere;
    Expr *royal = expr_member(graph, threat->royal);
    Expr *heading = EXPR_NODE(graph, OP_HEADING, TYPE_DIRECTION, true, royal, square, threat->rays);
    return EXPR_NODE(graph, OP_BEAM, TYPE_SET, 0, start, heading, threat->rays);
}

Expr *threat_beam(Graph *graph, const Threat *threat, Expr *square)
{
    return beam_from(graph, threat, expr_member(graph, threat->royal), square);
}

Expr *threat_segment(Graph *graph, const Threat *threat, Expr *square)
{
    Expr *whole = threat_beam(graph, threat, square);
    return expr_minus(graph, whole, beam_from(graph, threat, square, square));
}

Expr *threat_danger(Graph *graph, const Threat *threat)
{
    Expr *through = expr_or(graph, expr_cells(graph, 1), threat->royals);
    return expr_named(graph, "danger", threat_attacked(graph, threat, graph->contents, through));
}
