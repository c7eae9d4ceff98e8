#include "compiler/plan/legality/threat.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"

/* The attackers from each direction, collected while a condition is matched. */
typedef struct {
    Graph *graph;
    const SymbolicBoard *board;
    Expr *royal;
    Contents steps[BITS_MAX], rays[BITS_MAX];
} ThreatParser;

static bool parse_reach(ThreatParser *parser, const Expr *reach, Contents attackers)
{
    Expr *source = reach->operands[0];
    Expr *empty = expr_not(parser->graph, parser->board->all[OWNER_ANY]);
    if (source->op != OP_CELLS || !source->single || (parser->royal && source != parser->royal) ||
        (reach->op == OP_RAY && reach->operands[2] != empty))
        return false;
    parser->royal = source;
    BITS_EACH (direction, reach->operands[1]->bits)
        (reach->op == OP_RAY ? parser->rays : parser->steps)[direction] |= attackers;
    return contents_within(source->may, parser->board->all[OWNER_OWN]->must) &&
           contents_within(attackers, parser->board->all[OWNER_ENEMY]->must);
}

static bool parse_attacks(ThreatParser *parser, const Expr *expr, Contents attackers);

/* A reach between two unique pieces may have been written starting from either. */
static bool parse_intersection(ThreatParser *parser, Expr *cells, const Expr *set,
                               Contents attackers)
{
    bool inward = (set->op == OP_STEP || set->op == OP_RAY) && set->operands[0]->op == OP_CELLS &&
                  contents_within(cells->may, parser->board->all[OWNER_OWN]->must);
    if (inward && attackers == parser->graph->contents)
        return parse_attacks(parser, expr_reach_back(parser->graph, set, cells),
                             set->operands[0]->may);
    return parse_attacks(parser, set, attackers & cells->may);
}

static bool parse_attacks(ThreatParser *parser, const Expr *expr, Contents attackers)
{
    if (expr->op == OP_STEP || expr->op == OP_RAY)
        return parse_reach(parser, expr, attackers);
    if (expr->op == OP_AND && expr->type == TYPE_SET && expr->count == 2) {
        int cells = expr->operands[1]->op == OP_CELLS;
        return expr->operands[cells]->op == OP_CELLS &&
               parse_intersection(parser, expr->operands[cells], expr->operands[!cells], attackers);
    }
    bool parsed = expr->op == OP_OR || expr->op == OP_SOME;
    for (int i = 0; parsed && i < expr->count; i++)
        parsed = parse_attacks(parser, expr->operands[i], attackers);
    return parsed;
}

static void add_attack(Graph *graph, Threat *threat, Op op, const Bits *directions,
                       Contents attackers)
{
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
static void group_attacks(const ThreatParser *parser, Threat *threat)
{
    Graph *graph = parser->graph;
    for (Contents piece = 2; piece & graph->contents; piece <<= 1) {
        Bits directions = {0};
        for (int i = 0; i < graph->vector_count; i++)
            if (parser->steps[i] & piece)
                bits_add(&directions, i);
        add_attack(graph, threat, OP_STEP, &directions, piece);
    }
    Bits rays = {0};
    for (int i = 0; i < graph->vector_count; i++) {
        Bits directions = {0};
        for (int j = 0; parser->rays[i] && j < graph->vector_count; j++)
            if (parser->rays[j] == parser->rays[i])
                bits_add(&directions, j);
        add_attack(graph, threat, OP_RAY, &directions, parser->rays[i]);
        rays = bits_union(&rays, &directions);
    }
    threat->rays = expr_constant_set(graph, TYPE_DIRECTIONS, &rays);
}

const Threat *threat_find(Planner *planner, const SymbolicBoard *board, Expr *condition)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "threat", condition, board->flipped);
    ThreatParser parser = {.graph = graph, .board = board};
    if (*memo || board->all[OWNER_OWN]->op != OP_CELLS || board->all[OWNER_ENEMY]->op != OP_CELLS ||
        !parse_attacks(&parser, condition, graph->contents))
        return *memo;
    Threat *threat = ARENA_NEW(graph->arena, Threat);
    *threat = (Threat){.condition = condition, .royal = parser.royal, .own = board->all[OWNER_OWN]};
    group_attacks(&parser, threat);
    if (!geometry_rays_overlap(graph, threat->rays->bits))
        *memo = threat;
    return *memo;
}

const Threat *threat_of_clause(Planner *planner, const SymbolicBoard *board, const Action *action,
                               int index)
{
    Graph *graph = planner->graph;
    const Clause *clause = &action->clauses[index];
    if (clause->leaving->kind == FORMULA_TRUE || board->before)
        return NULL;
    void **forbidden = planner_memo(planner, "forbidden", clause, board->flipped);
    if (!*forbidden) {
        Environment environment =
            environment_new(planner, board, clause->variable_count, (ExprList){0});
        for (int i = 0; i < action->signature->slot_count; i++)
            environment.values[i] = planner_unknown(planner, clause->slots[i]);
        *forbidden = expr_not(graph, translate_formula(environment, clause->leaving));
    }
    Expr *condition = *forbidden;
    return condition->free_count == 1 ? threat_find(planner, board, condition) : NULL;
}

static bool is_covered(const Attack *attack, int direction, const Threat *wide)
{
    Contents covered = 0;
    for (int i = 0; i < wide->count; i++)
        if (bits_has(wide->attacks[i].directions->bits, direction) &&
            (wide->attacks[i].op == OP_RAY || attack->op == OP_STEP))
            covered |= wide->attacks[i].attackers;
    return contents_within(attack->attackers, covered);
}

bool threat_implies(const Threat *narrow, const Threat *wide)
{
    for (int i = 0; i < narrow->count; i++)
        BITS_EACH (direction, narrow->attacks[i].directions->bits)
            if (!is_covered(&narrow->attacks[i], direction, wide))
                return false;
    return narrow->royal == wide->royal;
}

Mover threat_mover(Planner *planner, const Threat *threat, SymbolicMove *move, SimpleMove simple)
{
    Graph *graph = planner->graph;
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        if (move->before->kinds[OWNER_OWN][piece] != threat->royal)
            continue;
        const Expr *after = move_after(planner, move)->kinds[OWNER_OWN][piece];
        if (after == threat->royal)
            return MOVER_OTHER;
        if (after == expr_only(graph, simple.to) && expr_only(graph, simple.from) == threat->royal)
            return MOVER_ROYAL;
    }
    return MOVER_UNKNOWN;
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
    return expr_and(graph, enemy_of(graph, threat),
                    attackers_of_either_side(graph, threat, op, threat->royal, through));
}

Expr *threat_in_check(Graph *graph, const Threat *threat)
{
    Expr *attackers = expr_or(
        graph, attackers_of_either_side(graph, threat, OP_STEP, threat->royal, NULL),
        attackers_of_either_side(graph, threat, OP_RAY, threat->royal, expr_cells(graph, 1)));
    return expr_some(graph, expr_and(graph, enemy_of(graph, threat), attackers));
}

Expr *threat_in_check_after(Graph *graph, const Threat *threat, SimpleMove move, Mover mover)
{
    Expr *to = expr_only(graph, move.to);
    Expr *blockers =
        expr_minus(graph, expr_not(graph, expr_cells(graph, 1)), expr_only(graph, move.from));
    Expr *through = expr_not(graph, mover == MOVER_ROYAL ? blockers : expr_or(graph, blockers, to));
    Expr *royal = mover == MOVER_ROYAL ? to : threat->royal;
    if (mover == MOVER_UNKNOWN)
        royal = expr_if(graph, expr_has(graph, royal, move.from), to, royal);
    Expr *attackers = expr_or(graph, attackers_of_either_side(graph, threat, OP_STEP, royal, NULL),
                              attackers_of_either_side(graph, threat, OP_RAY, royal, through));
    Expr *enemy = enemy_of(graph, threat);
    return expr_some(graph, expr_and(graph, attackers,
                                     mover == MOVER_ROYAL ? enemy : expr_minus(graph, enemy, to)));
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

const Threat *threat_of_game(Planner *planner, const SymbolicBoard *board)
{
    const Threat *threat = NULL;
    for (int i = 0; i < planner->game->action_count; i++)
        for (int j = 0; j < planner->domain->actions[i].clause_count; j++) {
            const Threat *own = threat_of_clause(planner, board, &planner->domain->actions[i], j);
            if (!own || (threat && own != threat))
                return NULL;
            threat = own;
        }
    return threat;
}

Expr *threat_danger(Graph *graph, const Threat *threat)
{
    Expr *through = expr_or(graph, expr_cells(graph, 1), threat->royal);
    return expr_named(graph, "danger", threat_attacked(graph, threat, graph->contents, through));
}
