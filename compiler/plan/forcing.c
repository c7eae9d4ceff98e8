/* Moves that must threaten the other side's anchor: legality's regression, with the sides swapped.
 * A simple move threatens only if it lands on a post that bears on the anchor, or uncovers a ray.
 *
 * If it must also leave no move, every step of the anchor must be attacked. A flight square that no
 * piece could attack from where it stands, even through its own side, has to be attacked by the
 * piece that moves; so that piece must land where it bears on all of them. */
#include "compiler/plan/moves.h"

#include "compiler/ir/facts.h"
#include "compiler/plan/threat.h"

typedef struct {
    const Threat *threat; /* to the other side */
    Expr *uncoverers;
    Expr *flights; /* that the moved piece must attack */
    Expr *flight;  /* a variable over them */
} Forcing;

/* The threat that every clause of every action forbids, or NULL. */
static const Threat *common_threat(Planner *planner, const Board *board)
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
    const Threat *threat = common_threat(planner, planner->board);
    const Threat *swapped = common_threat(planner, board_flip(planner, planner->board));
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

/* Where a case lets the anchor step, whatever simple move has come before it. */
static Expr *sure_steps(Planner *planner, const Threat *threat, Case *move)
{
    Graph *graph = planner->graph;
    SimpleMove simple;
    if (move->join.count != 1 || !move_is_simple(planner, &move->move, &simple) ||
        expr_only(graph, simple.from) != threat->anchor ||
        simple.to != move->join.ranges[0].variable)
        return graph->nowhere;
    Expr *range = move->join.ranges[0].set;
    Solution steps = solve_square(graph, simple.to, move->join.condition);
    bool sure = steps.exact && steps.set->op == OP_STEP &&
                steps.set->operands[0] == threat->anchor && range == expr_not(graph, threat->own);
    const Board *after = move_after(planner, &move->move);
    for (int piece = 1; piece < planner->game->piece_count; piece++)
        if (move->move.before->kinds[OWNER_OWN][piece] == threat->anchor)
            sure = sure && after->kinds[OWNER_OWN][piece] == expr_only(graph, simple.to);
    return sure ? expr_and(graph, steps.set, range) : graph->nowhere;
}

static Expr *find_flights(Planner *planner, const Board *other, const Threat *threat)
{
    Graph *graph = planner->graph;
    Expr *steps = graph->nowhere;
    for (int i = 0; i < planner->game->action_count; i++) {
        Cases cases = cases_find(planner, other, &planner->domain->actions[i], i, NULL);
        for (int j = 0; j < cases.count; j++)
            steps = expr_or(graph, steps, sure_steps(planner, threat, &cases.items[j]));
    }
    Expr *through = expr_or(graph, expr_not(graph, threat->own), threat->anchor);
    return expr_named(graph, "flights",
                      expr_minus(graph, steps, threat_attacked(graph, threat, through)));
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

static const Forcing *forcing_of(Planner *planner)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "forcing", NULL, 0);
    if (!*memo) {
        const Board *other = board_flip(planner, planner->board);
        Forcing *forcing = *memo = ARENA_NEW(graph->arena, Forcing);
        forcing->threat = common_threat(planner, other);
        forcing->uncoverers = find_uncoverers(graph, forcing->threat);
        forcing->flights = find_flights(planner, other, forcing->threat);
        forcing->flight = expr_variable(graph, TYPE_SQUARE, "flight");
    }
    return *memo;
}

static Expr *share(Graph *graph, ExprList *shared, const char *name, Expr *value)
{
    value = expr_named(graph, name, value);
    list_push(graph, shared, value);
    return value;
}

Join forcing_narrow(Planner *planner, Case *move, SimpleMove simple, Need need, ExprList *shared)
{
    Graph *graph = planner->graph;
    const Forcing *forcing = forcing_of(planner);
    const Threat *threat = forcing->threat;
    Contents arrives = 0;
    BITS_EACH (piece, &move_after(planner, &move->move)->arrivals)
        arrives |= contents_of(planner->game, false, piece);

    /* A piece that could attack through the square it leaves would be attacking already. */
    Contents leaves = expr_only(graph, simple.from)->may;
    bool stays_itself = leaves == arrives && !(leaves & (leaves - 1));
    Expr *through = expr_cells(graph, stays_itself ? 1 : 1 | leaves);
    Expr *posts = threat_posts(graph, threat, arrives, threat->anchor, through);

    Expr *covering = graph->everywhere;
    if (need == NEED_FINAL_THREAT) {
        Expr *bearing = threat_posts(graph, threat, arrives, expr_only(graph, forcing->flight),
                                     graph->everywhere);
        Expr *missing = expr_fold(graph, FOLD_UNION, forcing->flight, forcing->flights,
                                  expr_not(graph, bearing));
        covering = expr_not(graph, share(graph, shared, "misses_a_flight", missing));
    }
    Expr *uncoverers = share(graph, shared, "uncoverers", forcing->uncoverers);

    Join join = join_within(graph, move->join, simple.to, covering);
    Expr *targets =
        expr_if(graph, expr_has(graph, uncoverers, simple.from), graph->everywhere, posts);
    Expr *worth_trying =
        expr_some(graph, expr_or(graph, expr_and(graph, posts, covering),
                                 expr_and(graph, uncoverers, expr_cells(graph, leaves))));
    join.condition =
        expr_all(graph, TYPE_BOOL,
                 EXPR_LIST(worth_trying, join.condition, expr_has(graph, targets, simple.to)));
    return join;
}
