/* Replays moves from text in SIMD code, so that each lane plays a game of its own. Most moves in a
 * record are simple moves that only one piece can make, or drops; this file calls those ordinary.
 * The origins of all ordinary cases are united in one set, and one copy of the code tests and makes
 * the move.
 */
#include "compiler/plan/simd/simd.h"

#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/query/weaken.h"
#include "compiler/plan/regression/effects.h"
#include "compiler/plan/simd/packed_pattern.h"
#include "runtime/notation/pattern.h"

enum {
    CHEAP_TEST = 8,
    HOP_COST_LIMIT = 1000 /* a hop from afar costs more in all lanes than it saves in a few */
};

typedef struct {
    MoveCase *move;
    SimpleMove ends;
    Expr *origins;     /* the squares from which it matches the pattern */
    Contents contents; /* of those squares */
    Expr *is_dropped;  /* it is a drop that matches the pattern */
    int kind;          /* as for packed_has_kind */
} OrdinaryCase;

typedef struct {
    Planner *planner;
    const TextMove *wanted;
    const Threat *threat; /* or NULL */
    SimpleMove ends;      /* of the move that is made */
    Expr *origins;
    Expr *is_dropped;
    Expr *undecided;     /* some other move might also match */
    Expr *other_special; /* the same for a drop or a promotion, if the pattern asks for one */
    int count;
    OrdinaryCase *candidates;
} ReplayPlan;

/* What a move's key says beyond its origin, as for packed_has_kind; or -1 if that varies. */
static int kind_of(const Game *game, const SymbolicMove *move)
{
    Roles roles = game->notation.roles[move->action_index];
    const Expr *promotion = roles.promotion < 0 ? NULL : move->slots.items[roles.promotion];
    if (!promotion || expr_is_constant(promotion, PIECE_NONE))
        return roles.from < 0 ? KEY_NO_ORIGIN : 0;
    if (promotion->op != OP_CONSTANT || roles.from < 0)
        return -1;
    return (game->notation.style == MOVES_AS_USI ? 1 : (int)promotion->number)
           << KEY_PROMOTION_SHIFT;
}

static bool is_ordinary(const ReplayPlan *replay, MoveCase *move, SimpleMove *ends)
{
    Planner *planner = replay->planner;
    Roles roles = planner->game->notation.roles[move->move.action_index];
    Expr *const *slots = move->move.slots.items;
    for (int i = 0; i < move->join.count; i++)
        if (move->join.ranges[i].variable->type != TYPE_SQUARE)
            return false;
    if (roles.to < 0 || move->move.action->longest || kind_of(planner->game, &move->move) < 0 ||
        !move_is_simple_or_drop(planner, &move->move, ends) || ends->to != slots[roles.to] ||
        ends->from != (roles.from < 0 ? NULL : slots[roles.from]))
        return false;
    int loops = (ends->from && ends->from->op == OP_VARIABLE) + (ends->to->op == OP_VARIABLE);
    if (loops != move->join.count)
        return false;
    if (!replay->threat)
        return simd_can_compute(planner->graph, forbidden_condition(planner, &move->move));
    return !ends->from || forbidden_is_masked(planner, replay->threat, &move->move, *ends);
}

/* Might a case that is not ordinary match, judging by its cheapest conditions? */
static Expr *might_match(const ReplayPlan *replay, MoveCase *move)
{
    Graph *graph = replay->planner->graph;
    if (move_clause(&move->move)->gathering == GATHER_CHAIN)
        return graph->yes;
    Join join = {0, ARENA_ARRAY(graph->arena, Range, move->join.count),
                 text_move_has_slots(replay->planner, replay->wanted, &move->move)};
    for (int i = 0; i < move->join.count; i++)
        if (expr_depends(join.condition, move->join.ranges[i].variable))
            join.ranges[join.count++] = move->join.ranges[i];
    ExprList conjuncts = expr_parts(graph, OP_AND, move->join.condition);
    if (conjuncts.items[0]->cost <= CHEAP_TEST &&
        conjuncts.items[0]->free_count <= expr_depends(conjuncts.items[0], graph->state))
        join.condition = expr_and(graph, join.condition, conjuncts.items[0]);
    return join_fold(graph, FOLD_ANY, join, graph->yes);
}

static bool add_simple_move(ReplayPlan *replay, Join join, OrdinaryCase *candidate)
{
    Graph *graph = replay->planner->graph;
    SquareSolution origins = join_image(graph, join, candidate->ends.from);
    if (!origins.exact || origins.set->heavy)
        return false;
    candidate->origins = expr_named(graph, "origins", origins.set);
    candidate->contents = origins.set->may;
    for (const OrdinaryCase *other = replay->candidates; other < replay->candidates + replay->count;
         other++)
        if (other->kind == candidate->kind && (other->contents & candidate->contents))
            replay->undecided =
                expr_or(graph, replay->undecided,
                        expr_some(graph, expr_and(graph, candidate->origins, other->origins)));
    replay->origins = expr_or(graph, replay->origins, candidate->origins);
    return true;
}

static bool add_drop(ReplayPlan *replay, Join join, OrdinaryCase *candidate)
{
    Planner *planner = replay->planner;
    Graph *graph = planner->graph;
    SymbolicMove *drop = &candidate->move->move;
    int slot = planner->game->notation.roles[drop->action_index].to;
    Expr *exceptions = replay->threat
                           ? forbidden_drop_exceptions(planner, replay->threat, drop, slot)
                           : graph->nowhere;
    Expr *matches = join_fold(graph, FOLD_ANY, join, graph->yes);
    if (exceptions == graph->everywhere || !simd_can_compute(graph, matches))
        return false;
    candidate->is_dropped = expr_named(graph, "is_dropped", matches);
    Expr *is_unsure =
        expr_or(graph, replay->is_dropped, expr_has(graph, exceptions, replay->ends.to));
    replay->undecided =
        expr_or(graph, replay->undecided, expr_and(graph, candidate->is_dropped, is_unsure));
    replay->is_dropped = expr_or(graph, replay->is_dropped, candidate->is_dropped);
    return true;
}

static bool add_ordinary(ReplayPlan *replay, MoveCase *move)
{
    Planner *planner = replay->planner;
    Graph *graph = planner->graph;
    OrdinaryCase candidate = {.move = move,
                              .origins = graph->nowhere,
                              .is_dropped = graph->no,
                              .kind = kind_of(planner->game, &move->move)};
    if (!is_ordinary(replay, move, &candidate.ends))
        return false;
    Join join = move->join;
    join.condition =
        expr_all(graph, TYPE_BOOL,
                 EXPR_LIST(join.condition, packed_has_kind(graph, replay->wanted, candidate.kind),
                           text_move_has_slots(planner, replay->wanted, &move->move)));
    if (!(candidate.ends.from ? add_simple_move : add_drop)(replay, join, &candidate))
        return false;
    ARENA_PUSH(graph->arena, replay->candidates, replay->count, candidate);
    return true;
}

static void add_case(ReplayPlan *replay, MoveCase *move, Obstacles *obstacles)
{
    Graph *graph = replay->planner->graph;
    bool is_special = kind_of(replay->planner->game, &move->move) > 0;
    if (is_special)
        replay->undecided =
            expr_or(graph, replay->undecided, packed_ignores_kind(graph, replay->wanted));
    if (add_ordinary(replay, move))
        return;
    Expr **unsure = is_special ? &replay->other_special : &replay->undecided;
    *unsure = expr_or(graph, *unsure, might_match(replay, move));
    obstacles_add(replay->planner, obstacles, move_clause(&move->move)->span,
                  "some of these moves are played alone");
}

/* Might the pattern ask for a drop or a promotion that is ordinary, and for one that is not? */
static Expr *confuses_special_moves(const ReplayPlan *replay)
{
    Graph *graph = replay->planner->graph;
    Expr *is_asked = graph->no;
    for (int i = 0; i < replay->count; i++)
        if (replay->candidates[i].kind > 0)
            is_asked = expr_or(graph, is_asked,
                               packed_has_kind(graph, replay->wanted, replay->candidates[i].kind));
    return expr_and(graph, is_asked, weaken(graph, replay->other_special, NULL));
}

/* Substitutes the squares of the move that is made for a candidate's variables. */
static Expr *with_actual_squares(const ReplayPlan *replay, OrdinaryCase candidate, Expr *expr)
{
    Graph *graph = replay->planner->graph;
    if (candidate.ends.from && candidate.ends.from->op == OP_VARIABLE)
        expr = expr_substitute(graph, expr, candidate.ends.from, replay->ends.from);
    return candidate.ends.to->op == OP_VARIABLE
               ? expr_substitute(graph, expr, candidate.ends.to, replay->ends.to)
               : expr;
}

/* Selects the value of the candidate that matches. The most common value is the default. */
static Expr *chosen_value(const ReplayPlan *replay, Expr **values)
{
    Graph *graph = replay->planner->graph;
    int commonest = 0;
    int *uses = ARENA_ARRAY(graph->arena, int, replay->count);
    for (int i = 0; i < replay->count; i++)
        values[i] = with_actual_squares(replay, replay->candidates[i], values[i]);
    for (int i = 0; i < replay->count; i++) {
        for (int j = i; j < replay->count; j++)
            uses[i] += values[j] == values[i];
        commonest = uses[i] > uses[commonest] ? i : commonest;
    }
    Expr *value = values[commonest];
    ExprList seen = {0};
    list_push(graph, &seen, value);
    for (int i = 0; i < replay->count; i++) {
        if (list_has(seen, values[i]))
            continue;
        list_push(graph, &seen, values[i]);
        Expr *origins = graph->nowhere, *is_dropped = graph->no;
        for (int j = i; j < replay->count; j++)
            if (values[j] == values[i]) {
                origins = expr_or(graph, origins, replay->candidates[j].origins);
                is_dropped = expr_or(graph, is_dropped, replay->candidates[j].is_dropped);
            }
        Expr *is_made = expr_or(graph, expr_has(graph, origins, replay->ends.from), is_dropped);
        value = expr_if(graph, is_made, values[i], value);
    }
    return value;
}

/* Does a set, built by boolean operations from the move's two squares, contain the destination? */
static Expr *contains_destination(Graph *graph, Expr *set, SimpleMove ends)
{
    if (set == expr_only(graph, ends.to) || (ends.from && set == expr_only(graph, ends.from)))
        return set == expr_only(graph, ends.to) ? graph->yes : graph->no;
    if (set->op == OP_NOT)
        return expr_not(graph, contains_destination(graph, set->operands[0], ends));
    if (set->op != OP_AND && set->op != OP_OR)
        return expr_has(graph, set, ends.to);
    ExprList parts = {0};
    for (int i = 0; i < set->count; i++)
        list_push(graph, &parts, contains_destination(graph, set->operands[i], ends));
    return (set->op == OP_AND ? expr_all : expr_any)(graph, TYPE_BOOL, parts);
}

static const SymbolicBoard *after_candidate(const ReplayPlan *replay, int index)
{
    return move_after(replay->planner, &replay->candidates[index].move->move);
}

static SymbolicBoard *board_after_move(const ReplayPlan *replay)
{
    Planner *planner = replay->planner;
    Graph *graph = planner->graph;
    Expr **values = ARENA_ARRAY(graph->arena, Expr *, replay->count);
    Expr *to = expr_only(graph, replay->ends.to);
    SymbolicBoard *board = board_copy(planner, planner->board);
    board->before = planner->board;
    board_remove(
        planner, board,
        expr_named(graph, "ends", expr_or(graph, expr_only(graph, replay->ends.from), to)));
    board->all[OWNER_OWN] = expr_or(graph, board->all[OWNER_OWN], to);
    board->all[OWNER_ANY] = expr_or(graph, board->all[OWNER_ANY], to);
    for (int piece = 1; piece < planner->game->piece_count; piece++) {
        for (int i = 0; i < replay->count; i++)
            values[i] = expr_when(
                graph,
                contains_destination(graph, after_candidate(replay, i)->kinds[OWNER_ANY][piece],
                                     replay->candidates[i].ends),
                expr_only(graph, replay->candidates[i].ends.to));
        Expr *arriving = chosen_value(replay, values);
        board->kinds[OWNER_OWN][piece] = expr_or(graph, board->kinds[OWNER_OWN][piece], arriving);
        board->kinds[OWNER_ANY][piece] = expr_or(graph, board->kinds[OWNER_ANY][piece], arriving);
    }
    for (int flag = 0; flag < planner->game->flag_count; flag++) {
        for (int i = 0; i < replay->count; i++)
            values[i] = after_candidate(replay, i)->flags[flag];
        board->flags[flag] = chosen_value(replay, values);
    }
    for (int word = 0; word < 2 * planner->game->counter_count; word++) {
        for (int i = 0; i < replay->count; i++)
            values[i] = after_candidate(replay, i)->counters[word / 2][word % 2];
        board->counters[word / 2][word % 2] = chosen_value(replay, values);
    }
    return board;
}

static Expr *leaves_forbidden(const ReplayPlan *replay, const SymbolicBoard *after)
{
    Graph *graph = replay->planner->graph;
    if (replay->threat)
        return expr_or(graph, expr_not(graph, replay->threat->applies),
                       threat_in_check_after(graph, threat_on_sets(graph, replay->threat),
                                             replay->ends, MOVER_UNKNOWN));
    Expr **values = ARENA_ARRAY(graph->arena, Expr *, replay->count);
    for (int i = 0; i < replay->count; i++) {
        SymbolicMove move = replay->candidates[i].move->move;
        move.after = after;
        values[i] = expr_not(graph, move_leaving_condition(replay->planner, &move));
    }
    return chosen_value(replay, values);
}

static Expr *is_legal(const ReplayPlan *replay, int tier, const SymbolicBoard *after)
{
    Planner *planner = replay->planner;
    Graph *graph = planner->graph;
    Expr *illegal = weaken(graph, moves_are_over(planner, planner->board), NULL);
    for (int i = 0; i < planner->game->action_count; i++)
        if (planner->domain->actions[i].tier < tier)
            illegal = expr_or(graph, illegal, moves_exist(planner, planner->board, i));
    return expr_not(graph, expr_or(graph, illegal, leaves_forbidden(replay, after)));
}

/* Under `longest`, one hop is enough if no other piece has a hop. */
static Expr *is_only_hopper(Planner *planner, MoveCases cases, int index, int from_slot)
{
    Graph *graph = planner->graph;
    const MoveCase *own = &cases.items[index];
    SquareSolution hoppers = join_image(graph, own->join, own->move.slots.items[from_slot]);
    Expr *has_rival = expr_many(graph, hoppers.set);
    for (int i = 0; i < cases.count; i++)
        if (i != index)
            has_rival = expr_or(graph, has_rival,
                                join_fold(graph, FOLD_ANY, cases.items[i].join, graph->yes));
    return expr_not(graph, has_rival);
}

/* If the notation gives both squares and the first tier is one chain, also handles a single hop. */
static void add_single_hops(const ReplayPlan *replay, int tier, Expr *wanted, Expr **made,
                            Expr **state)
{
    Planner *planner = replay->planner;
    Graph *graph = planner->graph;
    const Action *first = NULL;
    for (int i = 0; i < planner->game->action_count; i++)
        if (planner->domain->actions[i].tier == 0) {
            if (first)
                return;
            first = &planner->domain->actions[i];
        }
    if (tier == 0 || !first || first->clause_count > 1 ||
        first->clauses[0].gathering != GATHER_CHAIN)
        return;
    int index = (int)(first - planner->domain->actions);
    const int *given = planner->game->notation.find_slots[index];
    if (given[0] != first->clauses[0].chain.from || given[1] != first->clauses[0].chain.to)
        return;

    SimpleMove ends = {EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, replay->wanted->slots[0]),
                       replay->ends.to};
    wanted = expr_minus(graph, wanted, moves_are_over(planner, planner->board));
    MoveCases cases = cases_find(planner, planner->board, first, index, NULL);
    Contents movers = 0;
    for (int i = 0; i < cases.count; i++) {
        Contents mover = expr_only(graph, cases.items[i].move.slots.items[given[0]])->may;
        if (movers & mover)
            return;
        movers |= mover;
    }
    for (int i = 0; i < cases.count; i++) {
        SingleHop hop = chain_single_hop(planner, &cases.items[i], ends);
        Expr *is_longest =
            first->longest ? is_only_hopper(planner, cases, i, given[0]) : graph->yes;
        if (hop.legal == graph->no || hop.legal->cost > HOP_COST_LIMIT ||
            !simd_can_compute(graph, hop.legal) || !simd_can_compute(graph, hop.state) ||
            !simd_can_compute(graph, is_longest))
            continue;
        *made = expr_or(graph, *made,
                        expr_all(graph, TYPE_BOOL, EXPR_LIST(wanted, hop.legal, is_longest)));
        *state = board_select_state(graph, hop.legal, hop.state, *state);
    }
}

/* The tier of the first ordinary case that is no drop, or -1. */
static int tier_of_simple_moves(const ReplayPlan *replay, MoveCases cases)
{
    SimpleMove ends;
    for (int i = 0; i < cases.count; i++)
        if (is_ordinary(replay, &cases.items[i], &ends) && ends.from)
            return cases.items[i].move.action->tier;
    return -1;
}

Expr *simd_replay(Planner *planner, Expr *pattern, Expr *next, Obstacles *obstacles)
{
    Graph *graph = planner->graph;
    if (planner->game->set_words * WORD_BITS > PACKED_SQUARE_LIMIT) {
        obstacles_add(planner, obstacles, (Span){0},
                      "it needs a board of no more than 256 squares");
        return NULL;
    }
    TextMove wanted = packed_unpack(graph, pattern);
    ReplayPlan replay = {.planner = planner,
                         .wanted = &wanted,
                         .threat = forbidden_threat_of_game(planner, planner->board),
                         .ends.to = EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, wanted.slots[1]),
                         .origins = graph->nowhere,
                         .is_dropped = graph->no,
                         .undecided = graph->no,
                         .other_special = graph->no};
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    int tier = tier_of_simple_moves(&replay, cases);
    for (int i = 0; i < cases.count; i++)
        if (cases.items[i].move.action->tier == tier)
            add_case(&replay, &cases.items[i], obstacles);
    if (replay.count == 0) {
        obstacles_add(planner, obstacles, planner->domain->actions[0].span,
                      "no clause only moves one piece between two slots");
        return NULL;
    }

    Expr *allowed = packed_origins(graph, &wanted);
    Expr *origin = EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, wanted.slots[0]);
    Expr *origins = expr_named(graph, "origins", expr_and(graph, replay.origins, allowed));
    replay.ends.from = expr_member(graph, origins);
    Expr *complete = packed_is_complete(graph, pattern);
    const SymbolicBoard *after = board_after_move(&replay);
    ExprList tests =
        EXPR_LIST(complete, expr_or(graph, expr_some(graph, origins), replay.is_dropped),
                  expr_not(graph, expr_many(graph, origins)), expr_not(graph, replay.undecided),
                  expr_not(graph, confuses_special_moves(&replay)), is_legal(&replay, tier, after));
    Expr *made = expr_all(graph, TYPE_BOOL, tests);
    Expr *state = board_explicit_state(planner, effects_pass_turn(planner, after));
    ExprList is_hop =
        EXPR_LIST(complete, packed_has_kind(graph, &wanted, 0), expr_has(graph, allowed, origin));
    add_single_hops(&replay, tier, expr_all(graph, TYPE_BOOL, is_hop), &made, &state);
    if (made == graph->no || !simd_can_compute(graph, made) || !simd_can_compute(graph, state)) {
        obstacles_add(planner, obstacles, replay.candidates[0].move->move.action->span,
                      "the effects or the priority of this action need a loop");
        return NULL;
    }
    return EXPR_NODE(graph, OP_STORE, TYPE_BOOL, 0, next, state, made);
}
