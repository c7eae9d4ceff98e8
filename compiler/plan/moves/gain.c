/* Static exchange evaluation with legal moves. A move nets `threshold` if it gains that much, and
 * the opponent cannot net more than the surplus by recapturing. So one recursive function decides
 * the whole exchange. */
#include "compiler/plan/moves/gain.h"

#include <limits.h>

Expr *gain_balance(Planner *planner)
{
    void **memo = planner_memo(planner, "gain", NULL, 0);
    if (!*memo)
        *memo = expr_variable(planner->graph, TYPE_NUMBER, "gain");
    return *memo;
}

static Expr *plus(Graph *graph, Expr *a, Expr *b)
{
    return expr_arithmetic(graph, OP_ADD, a, b);
}

static Expr *minus(Graph *graph, Expr *a, Expr *b)
{
    return a == b ? expr_number(graph, 0) : expr_arithmetic(graph, OP_SUBTRACT, a, b);
}

static Expr *at_least(Graph *graph, Expr *a, Expr *b)
{
    return expr_not(graph, expr_less(graph, a, b));
}

/* The worth of the piece that a side has on a square, or 0. */
static Expr *worth_at(Graph *graph, const SymbolicBoard *board, Owner owner, Expr *square)
{
    Expr *worth = expr_number(graph, 0);
    for (int piece = graph->game->piece_count - 1; piece > 0; piece--)
        worth = expr_if(graph, expr_has(graph, board->kinds[owner][piece], square),
                        expr_number(graph, graph->game->worth[piece]), worth);
    return worth;
}

/* The material that a simple move gains by promotion. */
static Expr *promotion(Planner *planner, SymbolicMove *move, SimpleMove simple)
{
    Graph *graph = planner->graph;
    if (move_keeps_piece(planner, move, simple))
        return expr_number(graph, 0);
    return minus(graph, worth_at(graph, move_after(planner, move), OWNER_OWN, simple.to),
                 worth_at(graph, move->before, OWNER_OWN, simple.from));
}

static int greatest_promotion(Planner *planner, SymbolicMove *move, SimpleMove simple)
{
    const Game *game = planner->game;
    int most = INT_MIN;
    BITS_EACH (piece, &move_after(planner, move)->arrivals)
        for (int old = 1; old < game->piece_count; old++)
            if (expr_has(planner->graph, move->before->kinds[OWNER_OWN][old], simple.from) !=
                    planner->graph->no &&
                game->worth[piece] - game->worth[old] > most)
                most = game->worth[piece] - game->worth[old];
    return most;
}

/* The change in the total worth of a side's pieces. */
static Expr *material_change(Planner *planner, SymbolicMove *move, Owner owner)
{
    Graph *graph = planner->graph;
    Expr *sum = expr_number(graph, 0);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Expr *more = minus(graph, expr_size(graph, move_after(planner, move)->kinds[owner][piece]),
                           expr_size(graph, move->before->kinds[owner][piece]));
        Expr *worth = expr_number(graph, planner->game->worth[piece]);
        sum = plus(graph, sum, expr_arithmetic(graph, OP_MULTIPLY, more, worth));
    }
    return sum;
}

/* The worth that a move adds to the mover's hand, less what it adds to the opponent's. */
static Expr *gain_in_hand(Planner *planner, SymbolicMove *move)
{
    Graph *graph = planner->graph;
    const Game *game = planner->game;
    Expr *sum = expr_number(graph, 0);
    for (int i = 0; i < game->counter_count; i++) {
        int worth = game->worth[game->counters[i].piece];
        for (int enemy = 0; worth != 0 && enemy < 2; enemy++) {
            Expr *more = minus(graph, move_after(planner, move)->counters[i][enemy],
                               move->before->counters[i][enemy]);
            sum = plus(graph, sum,
                       expr_arithmetic(graph, OP_MULTIPLY, more,
                                       expr_number(graph, enemy ? -worth : worth)));
        }
    }
    return sum;
}

static Expr *gain_on_board(Planner *planner, SymbolicMove *move)
{
    Graph *graph = planner->graph;
    SimpleMove simple;
    if (!move_is_simple(planner, move, &simple))
        return minus(graph, material_change(planner, move, OWNER_OWN),
                     material_change(planner, move, OWNER_ENEMY));
    return plus(graph, worth_at(graph, move->before, OWNER_ENEMY, simple.to),
                promotion(planner, move, simple));
}

static Expr *gain_of(Planner *planner, SymbolicMove *move)
{
    return plus(planner->graph, gain_on_board(planner, move), gain_in_hand(planner, move));
}

Expr *gain_balance_after(Planner *planner, SymbolicMove *move, Expr *balance)
{
    Graph *graph = planner->graph;
    return minus(graph, expr_number(graph, 0), plus(graph, balance, gain_of(planner, move)));
}

/* The squares on which a simple move captures at least `threshold`. */
static Expr *valuable_targets(Graph *graph, const SymbolicBoard *board, Expr *threshold)
{
    Expr *squares = expr_when(graph, at_least(graph, expr_number(graph, 0), threshold),
                              expr_not(graph, board->all[OWNER_ANY]));
    for (int piece = 1; piece < graph->game->piece_count; piece++) {
        Expr *enough = at_least(graph, expr_number(graph, graph->game->worth[piece]), threshold);
        squares =
            expr_or(graph, squares, expr_when(graph, enough, board->kinds[OWNER_ENEMY][piece]));
    }
    return expr_named(graph, "victim", squares);
}

static Expr *gains_enough(Planner *planner, SymbolicMove *move, Expr *threshold)
{
    Graph *graph = planner->graph;
    Expr *enough = at_least(graph, gain_of(planner, move), threshold);
    SimpleMove simple;
    if (!move_is_simple(planner, move, &simple) ||
        !expr_is_constant(gain_in_hand(planner, move), 0))
        return enough;
    Expr *bonus = expr_number(graph, greatest_promotion(planner, move, simple));
    Expr *may = expr_has(
        graph, valuable_targets(graph, move->before, minus(graph, threshold, bonus)), simple.to);
    return bonus == promotion(planner, move, simple) ? may : expr_and(graph, may, enough);
}

static Function *exchange(Planner *planner);

/* Given that the move gains at least `threshold`, does it keep that much through the exchange? */
static Expr *keeps_enough(Planner *planner, SymbolicMove *move, Expr *gain, Expr *threshold)
{
    Graph *graph = planner->graph;
    SimpleMove simple;
    Expr *arrivals = move_is_simple(planner, move, &simple)
                         ? expr_only(graph, simple.to)
                         : expr_minus(graph, move_after(planner, move)->all[OWNER_OWN],
                                      move->before->all[OWNER_OWN]);
    Expr *square = expr_variable(graph, TYPE_SQUARE, "arrival");
    Expr *refutation_threshold = plus(graph, minus(graph, gain, threshold), expr_number(graph, 1));
    Expr *state = board_state(planner, move_next(planner, move));
    Expr *refuted =
        expr_call(graph, exchange(planner), EXPR_LIST(state, square, refutation_threshold));
    return expr_not(graph, expr_fold(graph, FOLD_ANY, square, arrivals, refuted));
}

/* Does the move capture the enemy piece on this square, and leave fewer pieces on the board? */
static Expr *captures_on(Planner *planner, SymbolicMove *move, Expr *square)
{
    Graph *graph = planner->graph;
    const SymbolicBoard *before = move->before, *after = move_after(planner, move);
    SimpleMove simple;
    if (move_is_simple(planner, move, &simple))
        return expr_and(graph, expr_has(graph, before->all[OWNER_ENEMY], simple.to),
                        expr_equal(graph, simple.to, square));
    Expr *taken = expr_minus(graph, expr_and(graph, before->all[OWNER_ENEMY], after->touched),
                             after->all[OWNER_ENEMY]);
    return expr_and(graph, expr_has(graph, taken, square),
                    expr_less(graph, expr_size(graph, after->all[OWNER_ANY]),
                              expr_size(graph, before->all[OWNER_ANY])));
}

static Expr *victim_worth(Planner *planner, Expr *square)
{
    return expr_named(planner->graph, "worth",
                      worth_at(planner->graph, planner->board, OWNER_ENEMY, square));
}

static Expr *visit_recapture(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    Graph *graph = planner->graph;
    const Function *function = visitor->context;
    Expr *square = function->parameters.items[1], *threshold = function->parameters.items[2];
    Expr *captures = captures_on(planner, move, square);
    if (captures == graph->no)
        return captures;
    SimpleMove simple;
    Expr *gain = move_is_simple(planner, move, &simple) && !game_has_hands(planner->game)
                     ? plus(graph, victim_worth(planner, square), promotion(planner, move, simple))
                     : gain_of(planner, move);
    return expr_all(graph, TYPE_BOOL,
                    EXPR_LIST(captures, at_least(graph, gain, threshold),
                              keeps_enough(planner, move, gain, threshold)));
}

/* Can the side to move net `threshold`, which is at least 1, by capturing on `square`? */
static Function *exchange(Planner *planner)
{
    Graph *graph = planner->graph;
    void **memo = planner_memo(planner, "exchange", NULL, 0);
    if (*memo)
        return *memo;
    Expr *square = expr_variable_within(graph, "square", planner->board->all[OWNER_ENEMY]);
    Function *function = *memo =
        module_add(planner->module, "wins_back", TYPE_BOOL,
                   EXPR_LIST(graph->state, square, expr_variable(graph, TYPE_NUMBER, "need")));
    function->comment =
        "Static exchange: can the side to move net `need` by capturing on `square`?";
    MoveVisitor recapturing = {FOLD_ANY, visit_recapture, function, REQUIRE_NOTHING};
    function->body = expr_let(graph, EXPR_LIST(victim_worth(planner, square)),
                              moves_fold(planner, planner->board, recapturing));
    return function;
}

Expr *gain_wins(Planner *planner, SymbolicMove *move, Expr *balance, int worth)
{
    Graph *graph = planner->graph;
    Expr *threshold = minus(graph, expr_number(graph, worth), balance);
    Expr *enough = gains_enough(planner, move, threshold);
    return enough == graph->no
               ? enough
               : expr_and(graph, enough,
                          keeps_enough(planner, move, gain_of(planner, move), threshold));
}

Expr *gain_material(Planner *planner, const SymbolicBoard *board)
{
    Graph *graph = planner->graph;
    Expr *sum = expr_number(graph, 0);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        Expr *more = minus(graph, expr_size(graph, board->kinds[OWNER_OWN][piece]),
                           expr_size(graph, board->kinds[OWNER_ENEMY][piece]));
        int hand = game_hand(planner->game, piece);
        if (hand >= 0)
            more =
                plus(graph, more, minus(graph, board->counters[hand][0], board->counters[hand][1]));
        Expr *worth = expr_number(graph, planner->game->worth[piece]);
        if (!expr_is_constant(worth, 0))
            sum = plus(graph, sum, expr_arithmetic(graph, OP_MULTIPLY, more, worth));
    }
    return sum;
}

Expr *gain_wins_back(Planner *planner, Expr *squares, Expr *threshold)
{
    Graph *graph = planner->graph;
    Expr *square = expr_variable(graph, TYPE_SQUARE, "arrival");
    return expr_fold(
        graph, FOLD_ANY, square, expr_and(graph, squares, planner->board->all[OWNER_ENEMY]),
        expr_call(graph, exchange(planner), EXPR_LIST(graph->state, square, threshold)));
}
