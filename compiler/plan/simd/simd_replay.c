/* Replays moves from text in SIMD code, so that each lane plays a game of its own. Most moves in a
 * record are simple, and only one piece can make them; this file calls those ordinary. The origins
 * of all ordinary cases are united in one set, and one copy of the code tests and makes the move.
 */
#include "compiler/plan/simd/simd.h"

#include "compiler/ir/geometry.h"
#include "compiler/plan/legality/forbidden.h"
#include "compiler/plan/query/weaken.h"
#include "compiler/plan/regression/effects.h"
#include "runtime/notation/pattern.h"

enum {
    CHEAP_TEST = 8,
    SQUARE_LIMIT = 256 /* a power of two, below the special values of Pattern.first */
};

typedef struct {
    MoveCase *move;
    SimpleMove ends;
    Expr *origins;     /* the squares from which it matches the pattern */
    Contents contents; /* of those squares */
} OrdinaryCase;

typedef struct {
    Planner *planner;
    const TextMove *wanted;
    const Threat *threat; /* or NULL */
    SimpleMove ends;      /* of the move that is made */
    Expr *origins;
    Expr *undecided; /* some other move might also match */
    int count;
    OrdinaryCase *candidates;
} ReplayPlan;

static bool is_ordinary(const ReplayPlan *replay, MoveCase *move, SimpleMove *ends)
{
    Planner *planner = replay->planner;
    Roles roles = planner->game->notation.roles[move->move.action_index];
    Expr *const *slots = move->move.slots.items;
    for (int i = 0; i < move->join.count; i++)
        if (move->join.ranges[i].variable->type != TYPE_SQUARE)
            return false;
    if (roles.from < 0 || roles.to < 0 || move->join.count > 2 || move->move.action->longest ||
        !move_is_simple(planner, &move->move, ends) || ends->from != slots[roles.from] ||
        ends->to != slots[roles.to])
        return false;
    if (roles.promotion >= 0 && !expr_is_constant(slots[roles.promotion], PIECE_NONE))
        return false;
    int loops = (ends->from->op == OP_VARIABLE) + (ends->to->op == OP_VARIABLE);
    return loops == move->join.count &&
           (replay->threat
                ? forbidden_is_masked(planner, replay->threat, &move->move, *ends)
                : simd_can_compute(planner->graph, forbidden_condition(planner, &move->move)));
}

/* Is it a drop or a promotion? The key of such a move differs from every ordinary one's. */
static bool has_special_key(const ReplayPlan *replay, const MoveCase *move)
{
    Roles roles = replay->planner->game->notation.roles[move->move.action_index];
    const Expr *promotion = roles.promotion < 0 ? NULL : move->move.slots.items[roles.promotion];
    return roles.from < 0 ||
           (promotion && promotion->op == OP_CONSTANT && promotion->number != PIECE_NONE);
}

/* Does the pattern leave open whether its move is a drop or a promotion? */
static Expr *ignores_special_keys(Graph *graph, const TextMove *wanted)
{
    Expr *bits = expr_word(graph, KEY_ALL & ~KEY_ORIGIN);
    return expr_not(graph,
                    expr_equal(graph, expr_bitwise(graph, OP_BIT_AND, wanted->mask, bits), bits));
}

/* Might a case that is not ordinary match, judging by its cheapest conditions? */
static Expr *might_match(const ReplayPlan *replay, MoveCase *move)
{
    Graph *graph = replay->planner->graph;
    if (move_clause(&move->move)->gathering == GATHER_CHAIN)
        return graph->yes;
    if (has_special_key(replay, move))
        return ignores_special_keys(graph, replay->wanted);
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

static void add_case(ReplayPlan *replay, MoveCase *move, Obstacles *obstacles)
{
    Graph *graph = replay->planner->graph;
    OrdinaryCase candidate = {.move = move};
    SquareSolution origins = {0};
    if (is_ordinary(replay, move, &candidate.ends)) {
        Join join = move->join;
        join.condition =
            expr_and(graph, join.condition,
                     text_move_has_slots(replay->planner, replay->wanted, &move->move));
        origins = join_image(graph, join, candidate.ends.from);
    }
    if (!origins.exact || origins.set->heavy) {
        replay->undecided = expr_or(graph, replay->undecided, might_match(replay, move));
        obstacles_add(replay->planner, obstacles, move_clause(&move->move)->span,
                      "some of these moves are played alone");
        return;
    }
    Expr *named = expr_named(graph, "origins", origins.set);
    for (int i = 0; i < replay->count; i++)
        if (replay->candidates[i].contents & origins.set->may)
            replay->undecided =
                expr_or(graph, replay->undecided,
                        expr_some(graph, expr_and(graph, named, replay->candidates[i].origins)));
    candidate.origins = named;
    candidate.contents = origins.set->may;
    replay->origins = expr_or(graph, replay->origins, named);
    ARENA_PUSH(graph->arena, replay->candidates, replay->count, candidate);
}

/* Substitutes the squares of the move that is made for a candidate's variables. */
static Expr *with_actual_squares(const ReplayPlan *replay, OrdinaryCase candidate, Expr *expr)
{
    Graph *graph = replay->planner->graph;
    if (candidate.ends.from->op == OP_VARIABLE)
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
        Expr *origins = graph->nowhere;
        for (int j = i; j < replay->count; j++)
            origins = values[j] == values[i]
                          ? expr_or(graph, origins, replay->candidates[j].origins)
                          : origins;
        value = expr_if(graph, expr_has(graph, origins, replay->ends.from), values[i], value);
    }
    return value;
}

/* Does a set, built by boolean operations from the move's two squares, contain the destination? */
static Expr *contains_destination(Graph *graph, Expr *set, SimpleMove ends)
{
    if (set == expr_only(graph, ends.to) || set == expr_only(graph, ends.from))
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
        if (hop.legal == graph->no || !simd_can_compute(graph, hop.legal) ||
            !simd_can_compute(graph, hop.state))
            continue;
        *made = expr_or(graph, *made, expr_and(graph, wanted, hop.legal));
        *state = board_select_state(graph, hop.legal, hop.state, *state);
    }
}

static Expr *bits_at(Graph *graph, Expr *word, int shift, Word mask)
{
    return expr_bitwise(graph, OP_BIT_AND,
                        expr_bitwise(graph, OP_SHIFT_RIGHT, word, expr_number(graph, shift)),
                        expr_word(graph, mask));
}

static Expr *is_word(Graph *graph, Expr *word, Word value)
{
    return expr_equal(graph, word, expr_word(graph, value));
}

/* A constant set that is the same whichever side is to move. */
static Expr *absolute_set(Graph *graph, const Bits *squares)
{
    Bits playable = bits_common(squares, &graph->game->squares);
    Bits seen = game_set_seen_by(graph->game, 1, SORT_SQUARE, &playable);
    Expr *side = EXPR_NODE(graph, OP_FIELD, TYPE_NUMBER, game_side_word(graph->game), graph->state);
    return expr_if(graph, expr_equal(graph, side, expr_number(graph, 0)),
                   expr_constant_set(graph, TYPE_SET, &playable),
                   expr_constant_set(graph, TYPE_SET, &seen));
}

/* The file or rank with this index. On a board of one word it is the first one, shifted. */
static Expr *line_at(Graph *graph, Expr *index, bool is_rank)
{
    const Game *game = graph->game;
    Expr *line = graph->nowhere;
    for (int i = 0; i < (is_rank ? game->ranks : game->files); i++) {
        Bits squares = {0};
        for (int j = 0; j < (is_rank ? game->files : game->ranks); j++)
            bits_add(&squares, is_rank ? i * game->files + j : j * game->files + i);
        if (game->set_words == 1) {
            Expr *stride = expr_word(graph, is_rank ? (Word)game->files : 1);
            Expr *offset = expr_arithmetic(graph, OP_MULTIPLY, index, stride);
            return EXPR_NODE(graph, OP_AS, TYPE_SET, 0,
                             expr_bitwise(graph, OP_SHIFT_LEFT, expr_word(graph, squares.word[0]),
                                          bits_at(graph, offset, 0, WORD_BITS - 1)));
        }
        line = expr_if(graph, is_word(graph, index, (Word)i), absolute_set(graph, &squares), line);
    }
    return line;
}

/* The file or rank that the pattern names, or the whole board if it names none. */
static Expr *named_line(Graph *graph, const TextMove *wanted, bool is_rank)
{
    int shift = is_rank ? KEY_RANK_SHIFT : 0;
    Expr *is_free = is_word(graph, bits_at(graph, wanted->mask, shift, KEY_FILE), 0);
    return expr_if(graph, is_free, graph->everywhere,
                   line_at(graph, bits_at(graph, wanted->key, shift, KEY_FILE), is_rank));
}

/* The origins that the pattern allows. An ordinary move has two squares and no promotion. */
static Expr *allowed_origins(Graph *graph, const TextMove *wanted)
{
    Expr *lines =
        expr_and(graph, named_line(graph, wanted, false), named_line(graph, wanted, true));
    Expr *plain = is_word(graph, bits_at(graph, wanted->key, 0, KEY_ALL & ~KEY_ORIGIN), 0);
    Expr *dropped = is_word(graph, bits_at(graph, wanted->key, 0, KEY_FILE), KEY_FILE);
    return expr_named(graph, "allowed", expr_when(graph, expr_minus(graph, plain, dropped), lines));
}

/* The bits that a square's number may have. */
static Word square_mask(const Game *game)
{
    return game->set_words == 1 ? WORD_BITS - 1 : SQUARE_LIMIT - 1;
}

/* On every target that has SIMD code, a Pattern's fields lie in its word from the lowest bits up.
 */
static TextMove unpack(Graph *graph, Expr *pattern)
{
    enum { BITS = 16 };
    return (TextMove){{bits_at(graph, pattern, 0, square_mask(graph->game)),
                       bits_at(graph, pattern, BITS, square_mask(graph->game))},
                      bits_at(graph, pattern, 2 * BITS, UINT16_MAX),
                      bits_at(graph, pattern, 3 * BITS, UINT16_MAX)};
}

Expr *simd_replay(Planner *planner, Expr *pattern, Expr *next, Obstacles *obstacles)
{
    Graph *graph = planner->graph;
    if (planner->game->set_words * WORD_BITS > SQUARE_LIMIT) {
        obstacles_add(planner, obstacles, (Span){0},
                      "it needs a board of no more than 256 squares");
        return NULL;
    }
    TextMove wanted = unpack(graph, pattern);
    ReplayPlan replay = {planner,
                         &wanted,
                         forbidden_threat_of_game(planner, planner->board),
                         {0},
                         graph->nowhere,
                         graph->no,
                         0,
                         NULL};
    MoveCases cases = shaped_cases_of_board(planner, planner->board);
    int tier = -1;
    for (int i = 0; i < cases.count && tier < 0; i++)
        tier = is_ordinary(&replay, &cases.items[i], &replay.ends)
                   ? cases.items[i].move.action->tier
                   : -1;
    for (int i = 0; i < cases.count; i++)
        if (cases.items[i].move.action->tier == tier)
            add_case(&replay, &cases.items[i], obstacles);
    if (replay.count == 0) {
        obstacles_add(planner, obstacles, planner->domain->actions[0].span,
                      "no clause only moves one piece between two slots");
        return NULL;
    }

    Expr *allowed = allowed_origins(graph, &wanted);
    Expr *origin = EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, wanted.slots[0]);
    Expr *origins = expr_named(graph, "origins", expr_and(graph, replay.origins, allowed));
    replay.ends = (SimpleMove){expr_member(graph, origins),
                               EXPR_NODE(graph, OP_AS, TYPE_SQUARE, 0, wanted.slots[1])};
    Expr *complete =
        is_word(graph, bits_at(graph, pattern, 0, UINT16_MAX & ~square_mask(graph->game)), 0);
    const SymbolicBoard *after = board_after_move(&replay);
    ExprList tests =
        EXPR_LIST(complete, expr_some(graph, origins), expr_not(graph, expr_many(graph, origins)),
                  expr_not(graph, replay.undecided), is_legal(&replay, tier, after));
    Expr *made = expr_all(graph, TYPE_BOOL, tests);
    Expr *state = board_explicit_state(planner, effects_pass_turn(planner, after));
    add_single_hops(&replay, tier, expr_and(graph, complete, expr_has(graph, allowed, origin)),
                    &made, &state);
    if (made == graph->no || !simd_can_compute(graph, made) || !simd_can_compute(graph, state)) {
        obstacles_add(planner, obstacles, replay.candidates[0].move->move.action->span,
                      "the effects or the priority of this action need a loop");
        return NULL;
    }
    return EXPR_NODE(graph, OP_STORE, TYPE_BOOL, 0, next, state, made);
}
