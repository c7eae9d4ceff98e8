/* Counts legal moves in SIMD code, as a sum of CountTerms. A pinned piece moves only along its pin.
 * A position that may have a move of any other kind is marked as undecided. */
#include "compiler/plan/simd/simd.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/legality/sensitivity.h"
#include "compiler/plan/query/weaken.h"
#include "compiler/plan/simd/count_masks.h"
#include "compiler/plan/simd/count_terms.h"

enum { RARE_TEST_COST = 120 };

typedef struct {
    Planner *planner;
    Graph *graph;
    Obstacles *obstacles;
    const Threat *forbidden; /* NULL if no clause forbids anything */
    const Threat *threat;    /* the same, on sets */
    ThreatPair pair;         /* where giving check is forbidden too, a discovery acts as a pin */
    const ScreenedThreat *screened; /* if not NULL, `threat` is only the open part of this */
    CountMasks masks;
    Pins discoveries;
    CountTerms masked, free; /* of the current tier: with a threat, and with no `leaving` */
    Expr *count;             /* of the current tier */
    Expr *undecided;
} MoveCounter;

static void add(MoveCounter *counter, Expr *count)
{
    counter->count = expr_arithmetic(counter->graph, OP_ADD, counter->count, count);
}

static Expr *movable_pieces(const MoveCounter *counter, int direction)
{
    Graph *graph = counter->graph;
    Expr *free = pins_free_pieces(graph, &counter->masks.pins, direction);
    Expr *hidden = counter->pair.given ? pins_free_pieces(graph, &counter->discoveries, direction)
                                       : graph->everywhere;
    return free && hidden ? expr_and(graph, free, hidden) : NULL;
}

static void add_term(MoveCounter *counter, CountTerm term)
{
    Graph *graph = counter->graph;
    add(counter,
        expr_arithmetic(graph, OP_MULTIPLY, expr_size(graph, count_term_reach(graph, term)),
                        expr_number(graph, term.times)));
}

/* The masks do not say whether a pinned piece may jump along its line. With screens, they do not
 * say whether it may capture there either. */
static void add_masked_term(MoveCounter *counter, CountTerm term)
{
    Graph *graph = counter->graph;
    const Pins *pins = &counter->masks.pins;
    Expr *movable = movable_pieces(counter, term.direction), *unsure = graph->no;
    term.targets = expr_and(graph, term.targets, counter->masks.targets);
    if (!movable || (term.screens && (!counter->screened || (term.targets->may & 1)))) {
        CountTerm pinned = term;
        pinned.sources =
            expr_and(graph, term.sources, expr_or(graph, pins->all, counter->discoveries.all));
        unsure = expr_some(graph, count_term_reach(graph, pinned));
    } else {
        term.sources = expr_and(graph, term.sources, movable);
        Expr *captures = expr_minus(graph, count_term_reach(graph, term), expr_cells(graph, 1));
        if (counter->screened)
            unsure = pins_share_line(graph, pins, counter->threat, term.direction,
                                     expr_named(graph, "captures", captures));
    }
    counter->undecided = expr_or(graph, counter->undecided, unsure);
    add_term(counter, term);
}

/* `from` is NULL for a case that has no `leaving`. */
static bool add_terms(MoveCounter *counter, Join join, const Expr *from)
{
    CountTerms terms = {0};
    if (!count_terms_find(counter->graph, join, from, &terms))
        return false;
    for (int i = 0; i < terms.count; i++)
        count_terms_add(counter->graph, from ? &counter->masked : &counter->free, terms.items[i]);
    return true;
}

static bool add_join(MoveCounter *counter, Join join)
{
    Graph *graph = counter->graph;
    Expr *count = join_fold(graph, FOLD_SUM, join, expr_number(graph, 1));
    if (!simd_can_compute(graph, count))
        return false;
    add(counter, count);
    return true;
}

static void undecided_if(MoveCounter *counter, Join join)
{
    Graph *graph = counter->graph;
    Expr *may_move =
        join_fold(graph, FOLD_ANY, case_relaxed(graph, join, RARE_TEST_COST), graph->yes);
    counter->undecided = expr_or(graph, counter->undecided, weaken(graph, may_move, NULL));
}

static bool add_royal_move(MoveCounter *counter, Join join, SimpleMove ends)
{
    Graph *graph = counter->graph;
    const Threat *threat = counter->forbidden;
    undecided_if(counter, join_within(graph, join, ends.from, counter->discoveries.all));
    join = join_within(graph, join, ends.from, threat->royal);
    if (counter->screened)
        undecided_if(counter, join_within(graph, join, ends.to,
                                          expr_not(graph, counter->screened->squares)));
    join.condition = expr_and(graph, join.condition, expr_some(graph, threat->royals));
    return add_join(counter,
                    join_within(graph, join, ends.to, expr_not(graph, counter->masks.danger)));
}

static bool add_masked_move(MoveCounter *counter, Join join, SimpleMove ends)
{
    Graph *graph = counter->graph;
    if (ends.from && add_terms(counter, join, ends.from))
        return true;
    join = join_within(graph, join, ends.to, counter->masks.targets);
    if (!add_join(counter, join))
        return false;
    if (ends.from)
        undecided_if(counter, join_within(graph, join, ends.from,
                                          expr_or(graph, counter->masks.pins.all,
                                                  counter->discoveries.all)));
    return true;
}

/* Counts the moves that touch no sensitive square. */
static bool add_insensitive_move(MoveCounter *counter, MoveCase *move, SimpleMove ends)
{
    Graph *graph = counter->graph;
    Sensitivity sensitivity;
    if (!forbidden_sensitivity(counter->planner, &move->move, ends, &sensitivity) ||
        !add_join(counter, sensitivity_avoid(graph, sensitivity, move->join, ends)))
        return false;
    undecided_if(counter, join_within(graph, move->join, ends.to, sensitivity.targets));
    if (ends.from)
        undecided_if(counter, join_within(graph, move->join, ends.from, sensitivity.origins));
    return true;
}

/* The squares from the lowest to the highest of a move's constant slots. */
static Bits squares_spanned(const Graph *graph, const SymbolicMove *move)
{
    int64_t low = SQUARE_MAX, high = -1;
    for (int i = 0; i < move->slots.count; i++) {
        const Expr *slot = move->slots.items[i];
        if (slot->type == TYPE_SQUARE && slot->op == OP_CONSTANT) {
            low = slot->number < low ? slot->number : low;
            high = slot->number > high ? slot->number : high;
        }
    }
    Bits squares = {0};
    for (int square = (int)low; square <= high; square++)
        bits_add(&squares, square);
    return bits_common(&squares, &graph->game->squares);
}

/* Replaces the parts of a condition that SIMD code cannot compute, if all they say is that some of
 * these squares are not attacked. */
static Expr *with_attack_tests(const MoveCounter *counter, Expr *condition, Bits squares)
{
    Graph *graph = counter->graph;
    ExprList conjuncts = expr_parts(graph, OP_AND, condition);
    Expr *kept = graph->yes, *fails = graph->no;
    for (int i = 0; i < conjuncts.count; i++)
        if (simd_can_compute(graph, conjuncts.items[i]))
            kept = expr_and(graph, kept, conjuncts.items[i]);
        else
            fails = expr_or(graph, fails, expr_not(graph, conjuncts.items[i]));
    if (fails == graph->no)
        return condition;
    Expr *excluded = expr_or(graph, fails, expr_not(graph, kept));
    Expr *attacked = graph->no;
    BITS_EACH (square, &squares) {
        Expr *here = threat_on_squares(graph, counter->threat, counter->planner->board,
                                       expr_only(graph, expr_constant(graph, TYPE_SQUARE, square)));
        if (meaning_implies(graph, (MeaningScope){0}, here, excluded))
            attacked = expr_or(graph, attacked, here);
    }
    return meaning_implies(graph, (MeaningScope){0}, fails, attacked)
               ? expr_minus(graph, kept, attacked)
               : condition;
}

/* A move such as castling, which is tested on the board after it. */
static bool add_tested_move(MoveCounter *counter, MoveCase *move)
{
    Planner *planner = counter->planner;
    Graph *graph = counter->graph;
    Join join = move->join;
    if (forbidden_threat(planner, &move->move) != counter->forbidden || join.count > 0) {
        join.condition =
            expr_and(graph, join.condition, move_leaving_condition(planner, &move->move));
        return add_join(counter, join);
    }
    const SymbolicBoard *after = move_after(planner, &move->move);
    Expr *royals = after->kinds[OWNER_OWN][counter->threat->piece];
    Expr *is_one = expr_minus(graph, expr_some(graph, royals), expr_many(graph, royals));
    Expr *is_allowed =
        with_attack_tests(counter, join.condition, squares_spanned(graph, &move->move));
    join.condition =
        expr_minus(graph, is_allowed, threat_on_squares(graph, counter->threat, after, royals));
    if (!simd_can_compute(graph, is_one) || !add_join(counter, join))
        return false;
    counter->undecided = expr_or(graph, counter->undecided, expr_minus(graph, is_allowed, is_one));
    return true;
}

/* Keeps a case off the squares from which it would give check. False if that is not enough. */
static bool avoid_checks(MoveCounter *counter, MoveCase *move, SimpleMove ends, Join *join)
{
    Planner *planner = counter->planner;
    Graph *graph = counter->graph;
    const Threat *given = counter->pair.given;
    if (forbidden_condition(planner, &move->move) != counter->pair.condition || !ends.from ||
        !move_keeps_piece(planner, &move->move, ends) ||
        threat_mover(planner, counter->threat, &move->move, ends) == MOVER_UNKNOWN)
        return false;
    undecided_if(counter, join_within(graph, *join, ends.to, given->royal));
    Expr *checks = threat_attacking_squares(graph, given, move_arriving(planner, &move->move),
                                            given->royal, expr_cells(graph, 1));
    *join = join_within(graph, *join, ends.to, expr_not(graph, checks));
    return true;
}

static bool is_masked(const MoveCounter *counter, MoveCase *move, SimpleMove ends)
{
    Planner *planner = counter->planner;
    if (!counter->screened)
        return forbidden_is_masked(planner, counter->forbidden, &move->move, ends);
    return forbidden_condition(planner, &move->move) == counter->screened->condition &&
           threat_mover(planner, counter->threat, &move->move, ends) != MOVER_UNKNOWN;
}

static bool add_case(MoveCounter *counter, MoveCase *move)
{
    Planner *planner = counter->planner;
    SimpleMove ends;
    if (!counter->threat || move_clause(&move->move)->leaving->kind == FORMULA_TRUE)
        return add_terms(counter, move->join, NULL) || add_join(counter, move->join);
    if (!move_is_simple_or_drop(planner, &move->move, &ends))
        return add_tested_move(counter, move);
    Join join = move->join;
    if (counter->pair.given && !avoid_checks(counter, move, ends, &join))
        return false;
    if (!counter->pair.given && !is_masked(counter, move, ends))
        return add_insensitive_move(counter, move, ends) || add_tested_move(counter, move);
    return threat_mover(planner, counter->threat, &move->move, ends) == MOVER_ROYAL
               ? add_royal_move(counter, join, ends)
               : add_masked_move(counter, join, ends);
}

static Expr *count_tier(MoveCounter *counter, MoveCases cases, int tier)
{
    counter->masked = counter->free = (CountTerms){0};
    counter->count = expr_number(counter->graph, 0);
    for (int i = 0; i < cases.count; i++)
        if (cases.items[i].move.action->tier == tier && !add_case(counter, &cases.items[i])) {
            undecided_if(counter, cases.items[i].join);
            obstacles_add(counter->planner, counter->obstacles,
                          move_clause(&cases.items[i].move)->span,
                          "a position that may have such a move is counted alone");
        }
    for (int i = 0; i < counter->masked.count; i++)
        add_masked_term(counter, counter->masked.items[i]);
    for (int i = 0; i < counter->free.count; i++)
        add_term(counter, counter->free.items[i]);
    return counter->count;
}

/* A condition that is false because the position is valid may still be true after a move. */
static bool forbids_nothing(Planner *planner, const SymbolicMove *move)
{
    SymbolicMove made = *move;
    return move_leaving_condition(planner, &made) == planner->graph->yes;
}

static bool can_count(const MoveCounter *counter, const SymbolicMove *move)
{
    const Clause *clause = move_clause(move);
    if (move->action->longest || clause->gathering == GATHER_CHAIN)
        obstacles_add(counter->planner, counter->obstacles, clause->span,
                      "chains and `longest` need a search");
    else if (!counter->threat && !forbids_nothing(counter->planner, move))
        obstacles_add(counter->planner, counter->obstacles, obstacles_leaving_span(clause),
                      "SIMD counts need check and pin masks");
    return counter->obstacles->count == 0;
}

static void find_pair(MoveCounter *counter, SymbolicMove *move)
{
    Graph *graph = counter->graph;
    counter->pair = forbidden_threat_pair(counter->planner, move);
    counter->forbidden = counter->pair.own;
    if (!counter->pair.given)
        return;
    pins_find(graph, counter->pair.given, &counter->discoveries);
    counter->undecided =
        expr_or(graph, counter->undecided, threat_in_check(graph, counter->pair.given));
}

static void find_screened(MoveCounter *counter, const SymbolicMove *move)
{
    const ScreenedThreat *screened = forbidden_screened_threat(counter->planner, move);
    if (!screened)
        return;
    count_masks_of_screened(counter->graph, screened, &counter->masks);
    if (geometry_rays_overlap(counter->graph, &counter->masks.pins.rays))
        return;
    counter->screened = screened;
    counter->forbidden = counter->threat = &screened->open;
}

static void find_masks(MoveCounter *counter, MoveCases cases)
{
    Graph *graph = counter->graph;
    if (!counter->forbidden && cases.count > 0)
        find_pair(counter, &cases.items[0].move);
    if (counter->forbidden) {
        counter->threat = threat_on_sets(graph, counter->forbidden);
        count_masks_of_threat(graph, counter->threat, &counter->masks);
    } else if (cases.count > 0) {
        find_screened(counter, &cases.items[0].move);
    }
    if (counter->threat)
        counter->undecided = expr_or(graph, counter->undecided, counter->masks.undecided);
}

Expr *simd_count_moves(Planner *planner, Obstacles *obstacles)
{
    Graph *graph = planner->graph;
    MoveCounter *counter = ARENA_NEW(graph->arena, MoveCounter);
    *counter =
        (MoveCounter){planner, graph, obstacles, forbidden_threat_of_game(planner, planner->board),
                      .undecided = weaken(graph, moves_are_over(planner, planner->board), NULL)};
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    counter->discoveries.all = graph->nowhere;
    find_masks(counter, cases);
    int last_tier = 0;
    for (int i = 0; i < cases.count; i++) {
        const SymbolicMove *move = &cases.items[i].move;
        if (!can_count(counter, move))
            return NULL;
        last_tier = move->action->tier > last_tier ? move->action->tier : last_tier;
    }
    Expr *count = count_tier(counter, cases, last_tier);
    for (int tier = last_tier - 1; tier >= 0; tier--) {
        Expr *earlier = count_tier(counter, cases, tier);
        count = expr_if(graph, expr_equal(graph, earlier, expr_number(graph, 0)), count, earlier);
    }
    count = expr_if(graph, counter->undecided, expr_number(graph, -1), count);
    return simd_can_compute(graph, count) && count->op != OP_CONSTANT ? count : NULL;
}
