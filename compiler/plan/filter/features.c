/* Nearly every feature counts the squares of a set. The sets are made from the pieces, the squares
 * that they reach, the surroundings of a royal piece if the game has one, and otherwise the rows
 * that pieces form along the game's directions. */
#include "compiler/plan/filter/features.h"

#include "compiler/ir/analysis.h"
#include "compiler/ir/geometry.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/moves/legal_moves.h"
#include "compiler/plan/query/weaken.h"
#include "runtime/gate.h"

enum { RING_COUNT = 3, NOTES_MAX = 4, ROW_MIN = 3, ROW_MAX = 5, BAND_COUNT = 4 };

/* One side, and what its pieces bear on. */
typedef struct {
    const SymbolicBoard *board; /* on which it is the own side */
    const Threat *threat;       /* that it poses to the other's royal piece, or NULL */
    Expr *pieces;
    Expr *reach_of[PIECE_MAX]; /* by kind; at PIECE_NONE, by drops and other kinds of move */
    Expr *reach, *reach_twice; /* by any kind, and by two kinds */
    Expr *support;             /* by any kind but the royal one */
    Expr *rings[RING_COUNT];   /* the squares at distance 1, 2 and so on from its royal piece */
} Side;

typedef struct {
    Planner *planner;
    Graph *graph;
    int royal;     /* the kind that the rules protect or make unique, or PIECE_NONE */
    Side sides[2]; /* the side to move, and the other */
    ExprList features;
} FeatureSet;

static Expr *both(const FeatureSet *set, Expr *a, Expr *b)
{
    return expr_and(set->graph, a, b);
}

static Expr *without(const FeatureSet *set, Expr *a, Expr *b)
{
    return expr_minus(set->graph, a, b);
}

static Expr *pieces_of(const Side *side, int kind)
{
    return side->board->kinds[OWNER_OWN][kind];
}

/* The squares at distance 1 from some member. */
static Expr *neighbours(Graph *graph, Expr *squares)
{
    Bits around = {0};
    for (int files = -1; files <= 1; files++)
        for (int ranks = -1; ranks <= 1; ranks++)
            if (files || ranks)
                bits_add(&around, geometry_direction(graph, (Vector){files, ranks}));
    return expr_reach(graph, OP_STEP, squares, expr_constant_set(graph, TYPE_DIRECTIONS, &around),
                      NULL);
}

/* The sides */

static int find_royal(const FeatureSet *set)
{
    if (set->sides[0].threat)
        return set->sides[0].threat->piece;
    Contents limited = set->graph->unique | set->graph->scarce;
    for (int kind = 1; kind < set->planner->game->piece_count; kind++)
        if (limited & contents_of(set->planner->game, false, kind))
            return kind;
    return PIECE_NONE;
}

/* The kind that a case moves, if it is a simple move of one kind. */
static int moving_kind(const FeatureSet *set, const Side *side, MoveCase *move)
{
    SimpleMove ends;
    if (!move_is_simple(set->planner, &move->move, &ends))
        return PIECE_NONE;
    for (int kind = 1; kind < set->planner->game->piece_count; kind++)
        if (move_vacated(set->graph, ends)->may == pieces_of(side, kind)->may)
            return kind;
    return PIECE_NONE;
}

/* A superset of a case's destinations, which are taken to be its last square slot. A piece that can
 * capture also reaches the pieces of its own side that it defends. */
static Expr *case_reach(const FeatureSet *set, const Side *side, MoveCase *move)
{
    Graph *graph = set->graph;
    RegularMove regular;
    if (case_is_regular(set->planner, move, &regular) &&
        (regular.targets->may & side->board->all[OWNER_ENEMY]->may))
        return expr_reach_from(graph, regular.reach, regular.sources);
    for (int i = move->move.slots.count - 1; i >= 0; i--) {
        Expr *slot = move->move.slots.items[i];
        if (slot->type == TYPE_SQUARE && slot->op == OP_VARIABLE)
            return weaken(graph, join_image(graph, move->join, slot).set, NULL);
    }
    return graph->nowhere;
}

static void find_reach_by_kind(const FeatureSet *set, Side *side)
{
    Graph *graph = set->graph;
    for (int kind = 0; kind < set->planner->game->piece_count; kind++)
        side->reach_of[kind] =
            side->threat && kind != PIECE_NONE
                ? threat_attacked(graph, side->threat, pieces_of(side, kind)->may,
                                  expr_cells(graph, 1))
                : graph->nowhere;
    MoveCases cases =
        side->threat ? (MoveCases){0} : shaped_cases_of_board(set->planner, side->board);
    for (int i = 0; i < cases.count; i++) {
        Expr **reach = &side->reach_of[moving_kind(set, side, &cases.items[i])];
        *reach = expr_or(graph, *reach, case_reach(set, side, &cases.items[i]));
    }
}

static void describe_side(const FeatureSet *set, Side *side)
{
    Graph *graph = set->graph;
    side->pieces = side->board->all[OWNER_OWN];
    side->reach = side->reach_twice = side->support = graph->nowhere;
    find_reach_by_kind(set, side);
    for (int kind = 0; kind < set->planner->game->piece_count; kind++) {
        Expr *reach = side->reach_of[kind] = expr_named(graph, "reach", side->reach_of[kind]);
        side->reach_twice = expr_or(graph, side->reach_twice, both(set, side->reach, reach));
        side->reach = expr_or(graph, side->reach, reach);
        if (kind != set->royal || kind == PIECE_NONE)
            side->support = expr_or(graph, side->support, reach);
    }
    Expr *inside = set->royal ? pieces_of(side, set->royal) : graph->nowhere;
    for (int i = 0; i < RING_COUNT; i++) {
        side->rings[i] = expr_named(graph, "ring", without(set, neighbours(graph, inside), inside));
        inside = expr_or(graph, inside, side->rings[i]);
    }
}

/* A set with no features yet. */
static FeatureSet feature_set_new(Planner *planner)
{
    void **memo = planner_memo(planner, "feature set", NULL, 0);
    if (*memo)
        return *(FeatureSet *)*memo;
    FeatureSet *set = *memo = ARENA_NEW(planner->graph->arena, FeatureSet);
    *set = (FeatureSet){
        planner, planner->graph,
        .sides = {{.board = planner->board}, {.board = forbidden_other_board(planner)}}};
    for (int i = 0; i < 2; i++)
        set->sides[i].threat = forbidden_threat_of_game(planner, set->sides[!i].board);
    set->royal = find_royal(set);
    for (int i = 0; i < 2; i++)
        describe_side(set, &set->sides[i]);
    return *set;
}

/* Groups of features */

static void add_number(FeatureSet *set, Expr *number)
{
    bool is_new = number->op != OP_CONSTANT && !list_has(set->features, number);
    if ((is_new || set->features.count == 0) && set->features.count < FEATURE_MAX)
        list_push(set->graph, &set->features, number);
}

static void add_count(FeatureSet *set, Expr *squares)
{
    add_number(set, expr_size(set->graph, squares));
}

/* For a number that may be as large as the board. */
static void add_scaled(FeatureSet *set, Expr *number)
{
    int divisor = 1 + set->graph->square_count / FEATURE_VALUES;
    add_number(set,
               expr_arithmetic(set->graph, OP_DIVIDE, number, expr_number(set->graph, divisor)));
}

static Expr *visit_counted(Planner *planner, SymbolicMove *move, const MoveVisitor *visitor)
{
    (void)move;
    (void)visitor;
    return expr_number(planner->graph, 1);
}

/* How free the side to move is, and what the game's notes say of it. */
static void add_freedom(FeatureSet *set)
{
    Planner *planner = set->planner;
    Graph *graph = set->graph;
    const SymbolicBoard *board = planner->board;
    Function *count =
        planner_function(planner, "count_moves", (ExprList){0}, moves_count(planner, board));
    add_number(set, planner_call(planner, count, board));
    for (int i = 0; i < planner->game->note_count && i < NOTES_MAX; i++)
        add_number(set, moves_fold_answers(planner, board, i,
                                           (MoveVisitor){FOLD_SUM, .visit = visit_counted}));
    for (int i = 0; i < planner->game->action_count; i++)
        if (planner->domain->actions[i].tier > 0)
            add_number(set,
                       expr_when(graph, moves_exist(planner, board, i), expr_number(graph, 1)));
}

/* The empty squares on which a piece of this side would join `length` - 1 others in a row. */
static Expr *completing_row(const FeatureSet *set, const Side *side, Vector step, int length)
{
    Graph *graph = set->graph;
    Expr *runs[2][ROW_MAX] = {{graph->everywhere}, {graph->everywhere}};
    for (int way = 0; way < 2; way++, step = (Vector){-step.files, -step.ranks}) {
        Expr *direction = expr_constant(graph, TYPE_DIRECTION, geometry_direction(graph, step));
        for (int i = 1; i < length; i++)
            runs[way][i] = expr_reach(graph, OP_STEP, both(set, runs[way][i - 1], side->pieces),
                                      direction, NULL);
    }
    Expr *squares = graph->nowhere;
    for (int i = 0; i < length; i++)
        squares = expr_or(graph, squares, both(set, runs[0][i], runs[1][length - 1 - i]));
    return both(set, squares, expr_cells(graph, 1));
}

static void add_rows(FeatureSet *set, const Side *side)
{
    Graph *graph = set->graph;
    for (int length = ROW_MIN; length <= ROW_MAX; length++) {
        Expr *once = graph->nowhere, *twice = graph->nowhere;
        Bits done = {0};
        for (int i = 0; i < set->planner->game->direction_count; i++) {
            Vector step = graph->vectors[i];
            if (bits_has(&done, i))
                continue;
            bits_add(&done, geometry_direction(graph, (Vector){-step.files, -step.ranks}));
            Expr *squares = expr_named(graph, "row", completing_row(set, side, step, length));
            twice = expr_or(graph, twice, both(set, once, squares));
            once = expr_or(graph, once, squares);
        }
        add_count(set, once);
        add_count(set, twice);
        add_count(set, both(set, once, side->reach));
    }
}

/* The squares to which a kind can move to attack the other side's royal piece. */
static Expr *checking_squares(const FeatureSet *set, const Side *side, const Side *other, int kind)
{
    if (!side->threat)
        return set->graph->nowhere;
    Expr *attacking =
        threat_attacking_squares(set->graph, side->threat, pieces_of(side, kind)->may,
                                 pieces_of(other, set->royal), expr_cells(set->graph, 1));
    return without(set, both(set, attacking, side->reach_of[kind]), side->pieces);
}

/* Those of the squares on which a piece that arrives cannot be taken. */
static Expr *safe_among(const FeatureSet *set, const Side *side, const Side *other, Expr *squares)
{
    return without(set, without(set, squares, other->support),
                   without(set, other->rings[0], side->reach_twice));
}

/* How one side presses on the other's pieces, and on its royal piece or else on the board. */
static void add_pressure(FeatureSet *set, const Side *side, const Side *other)
{
    Expr *unopposed = without(set, side->reach, other->support);
    add_count(set, both(set, unopposed, other->pieces));
    for (int i = 0; i < 2; i++) {
        Expr *ring = other->rings[i];
        add_count(set, without(set, without(set, ring, other->pieces), side->reach));
        add_count(set, both(set, ring, unopposed));
        add_count(set, both(set, ring, side->reach));
        add_count(set, both(set, ring, side->reach_twice));
    }
    Expr *checks = set->graph->nowhere;
    for (int kind = 1; kind < set->planner->game->piece_count; kind++)
        checks = expr_or(set->graph, checks, checking_squares(set, side, other, kind));
    add_count(set, checks);
    add_count(set, safe_among(set, side, other, checks));
    if (!set->royal)
        add_rows(set, side);
}

static void add_placement(FeatureSet *set, const Side *side, const Side *other)
{
    Graph *graph = set->graph;
    add_scaled(set, expr_size(graph, side->reach));
    add_count(set, both(set, side->reach, other->pieces));
    add_count(set, side->rings[0]);
    for (int i = 0; i < RING_COUNT; i++) {
        add_count(set, both(set, side->pieces, side->rings[i]));
        add_count(set, both(set, side->pieces, other->rings[i]));
    }
    if (set->royal)
        return;
    add_count(set, both(set, side->pieces, neighbours(graph, other->pieces)));
    add_count(set, without(set, side->pieces, neighbours(graph, side->pieces)));
    const Game *game = set->planner->game;
    Bits bands[BAND_COUNT] = {0};
    BITS_EACH (square, &game->squares)
        bits_add(&bands[square / game->files * BAND_COUNT / game->ranks], square);
    for (int i = 0; i < BAND_COUNT; i++)
        add_count(set, both(set, side->pieces, expr_constant_set(graph, TYPE_SET, &bands[i])));
}

static void add_material(FeatureSet *set)
{
    const Game *game = set->planner->game;
    for (int i = 0; i < 2; i++) {
        for (int kind = 1; kind < game->piece_count; kind++)
            add_count(set, pieces_of(&set->sides[i], kind));
        for (int counter = 0; counter < game->counter_count; counter++)
            if (game->counters[counter].per_side)
                add_number(set, set->planner->board->counters[counter][i]);
    }
}

/* Games with many kinds of piece reach FEATURE_MAX, so the most general features come first. */
ExprList features_of_position(Planner *planner)
{
    FeatureSet set = feature_set_new(planner);
    const Side *mover = &set.sides[0], *other = &set.sides[1];
    add_freedom(&set);
    for (int i = 0; i < 2; i++) {
        add_pressure(&set, &set.sides[i], &set.sides[!i]);
        add_placement(&set, &set.sides[i], &set.sides[!i]);
    }
    add_material(&set);
    Expr *near = expr_or(set.graph, other->rings[0], other->rings[1]);
    for (int kind = 1; kind < planner->game->piece_count; kind++) {
        Expr *checks = checking_squares(&set, mover, other, kind);
        add_count(&set, both(&set, mover->reach_of[kind], near));
        add_count(&set, checks);
        add_count(&set, safe_among(&set, mover, other, checks));
    }
    return set.features;
}

ExprList features_of_move(Planner *planner, Expr *movers_before, Expr *others_before)
{
    FeatureSet set = feature_set_new(planner);
    const Side *other = &set.sides[0], *mover = &set.sides[1];
    Expr *arrived = expr_named(set.graph, "arrived", without(&set, mover->pieces, movers_before));
    add_freedom(&set);
    add_pressure(&set, mover, other);
    add_count(&set, without(&set, others_before, other->pieces));
    add_count(&set, both(&set, arrived, other->support));
    add_count(&set, both(&set, arrived, mover->reach));
    for (int i = 0; i < RING_COUNT; i++)
        add_count(&set, both(&set, arrived, other->rings[i]));
    for (int kind = 1; kind < planner->game->piece_count; kind++)
        add_count(&set, both(&set, arrived, pieces_of(mover, kind)));
    if (!set.royal) {
        Expr *beside = neighbours(set.graph, arrived);
        add_count(&set, both(&set, beside, mover->pieces));
        add_count(&set, both(&set, beside, other->pieces));
        add_pressure(&set, other, mover);
    }
    return set.features;
}
