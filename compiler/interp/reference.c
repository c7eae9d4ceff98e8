/* Lists and makes moves on a plain board, one clause and one effect at a time. */
#include "compiler/interp/reference_formula.h"

#include "runtime/memory.h"
#include "runtime/state.h"

#include <string.h>

enum { BOARD_COPY_WORK = 16 };

void reference_open(Reference *reference, const Domain *domain, int64_t budget)
{
    const Game *game = &domain->game;
    *reference = (Reference){domain, .budget = budget};
    BITS_EACH (square, &game->squares)
        for (int i = 0; i < game->direction_count; i++)
            reference->neighbours[square][i] = (int16_t)game_offset(
                game, square, game->directions[i].files, game->directions[i].ranks);
    for (Sort sort = 0; sort < SORT_SQUARES; sort++) {
        Bits values = game_values(game, sort);
        BITS_EACH (value, &values)
            reference->turned[sort][value] = (int16_t)game_seen_by(game, 1, sort, value);
    }
}

/* Reads a state into `board`, and gives the view of the side to move. */
View reference_view(Reference *reference, const Word *state, PlainBoard *board)
{
    const Game *game = &reference->domain->game;
    *board = (PlainBoard){0};
    reference_spend(reference, game->files * game->ranks);
    BITS_EACH (square, &game->squares) {
        int owner = state_owner(game, state, square);
        if (owner != NOBODY) {
            board->piece[square] = (uint8_t)state_piece(game, state, square);
            board->owner[square] = (uint8_t)owner;
        }
    }
    for (int flag = 0; flag < game->flag_count; flag++)
        board->flags[flag] = state_flag(game, state, flag);
    for (int counter = 0; counter < game->counter_count; counter++)
        for (int side = 0; side <= game->counters[counter].per_side; side++)
            board->counters[counter][side] = state_counter(game, state, counter, side);
    return (View){reference, board, .side = state_side(game, state)};
}

/* Writes a board as a state, without the flags whose conditions fail. */
static void settle(const View *view, Word *state)
{
    const Game *game = view_game(view);
    const PlainBoard *board = view->board;
    state_clear(game, state, view->side);
    BITS_EACH (square, &game->squares)
        if (board->piece[square] != PIECE_NONE)
            state_put(game, state, square, board->owner[square], board->piece[square]);
    for (int flag = 0; flag < game->flag_count; flag++)
        BITS_EACH (square, &board->flags[flag])
            if (evaluate_query(view, view->reference->domain->flags[flag].kept_while,
                               &(uint16_t){square}))
                state_set_flag(game, state, flag, square, true);
    for (int counter = 0; counter < game->counter_count; counter++)
        for (int side = 0; side <= game->counters[counter].per_side; side++)
            state_set_counter(game, state, counter, side, board->counters[counter][side]);
}

/* The same view, with the slots of a move for its only variables. */
static View view_with(View view, const Action *action, const Move *move, int *values)
{
    const Clause *clause = &action->clauses[move->clause];
    for (int i = 0; i < clause->variable_count; i++)
        values[i] = i < action->signature->slot_count ? move->slot[i] : NO_VALUE;
    view.values = values;
    view.set_slot = action->set_slot >= 0 ? clause->slots[action->set_slot] : NULL;
    view.set = &move->set;
    return view;
}

static void move_piece(PlainBoard *board, int from, int to)
{
    uint8_t piece = board->piece[from], owner = board->owner[from];
    board->piece[from] = PIECE_NONE;
    board->piece[to] = piece;
    board->owner[to] = owner;
}

static void change_square(const View *before, const Effect *effect, int square, PlainBoard *board)
{
    if (effect->kind == EFFECT_PUT && effect->piece.kind != TERM_ANY)
        board->piece[square] = (uint8_t)view_value(before, effect->piece);
    if (effect->kind == EFFECT_PUT)
        board->owner[square] = (uint8_t)view_side(before, effect->owner);
    else if (effect->kind == EFFECT_REMOVE)
        board->piece[square] = PIECE_NONE;
    else if (effect->kind == EFFECT_FLAG)
        words_add(board->flags[effect->index].word, square);
    else
        words_remove(board->flags[effect->index].word, square);
}

static void change_counter(const View *before, const Effect *effect, PlainBoard *board)
{
    bool per_side = view_game(before)->counters[effect->index].per_side;
    int64_t *counter =
        &board->counters[effect->index][per_side ? view_side(before, effect->owner) : 0];
    int64_t number = evaluate_number(before, effect->number);
    if (effect->kind == EFFECT_SET)
        *counter = number;
    else if (number > 0 || *counter != 0)
        *counter += number;
}

static void apply_effect(const View *before, const Effect *effect, PlainBoard *board)
{
    if (effect->kind != EFFECT_MOVE && effect->kind != EFFECT_SET && effect->kind != EFFECT_ADD) {
        Bits squares = evaluate_selection(before, effect->squares);
        BITS_EACH (square, &squares)
            change_square(before, effect, square, board);
    } else if (!evaluate_holds(before, effect->condition)) {
        return;
    } else if (effect->kind == EFFECT_MOVE) {
        move_piece(board, view_value(before, effect->from), view_value(before, effect->to));
    } else {
        change_counter(before, effect, board);
    }
}

/* Applies a move's effects to `board`. Returns whether its `leaving` condition then holds. */
static bool make_move(const View *view, const Action *action, const Move *move, PlainBoard *board)
{
    const Clause *clause = &action->clauses[move->clause];
    int values[VARIABLE_MAX];
    View slots = view_with(*view, action, move, values);
    *board = *view->board;
    reference_spend(view->reference, BOARD_COPY_WORK);
    for (int flag = 0; flag < view_game(view)->flag_count; flag++)
        if (view->reference->domain->flags[flag].for_one_move)
            board->flags[flag] = (Bits){0};
    PlainBoard moved;
    for (int i = 0; i < clause->effect_count; i++) {
        if (clause->effects[i].afterwards && slots.board != &moved) {
            moved = *board;
            slots.board = &moved;
        }
        apply_effect(&slots, &clause->effects[i], board);
    }
    slots.board = board;
    return evaluate_holds(&slots, clause->leaving);
}

static void push(MoveList *moves, const Move *move)
{
    if (moves->count == moves->capacity) {
        moves->capacity = 2 * moves->capacity + 1;
        moves->items = memory_resize(moves->items, (size_t)moves->capacity, sizeof(Move));
    }
    moves->items[moves->count++] = *move;
}

/* The context for generating the moves of one clause. */
typedef struct {
    const View *view;
    const Action *action;
    const Clause *clause;
    Move blank; /* a move of that action and clause, with no slots filled */
    MoveList *moves;
    bool one_is_enough;
} ClauseContext;

static bool is_done(const ClauseContext *generator)
{
    return (generator->one_is_enough && generator->moves->count > 0) ||
           reference_exhausted(generator->view->reference);
}

/* Solutions that differ only in variables other than the slots are one move. */
static void add_solution(const View *view, void *context)
{
    const ClauseContext *generator = context;
    Move move = generator->blank;
    for (int i = 0; i < generator->action->signature->slot_count; i++)
        move.slot[i] = (uint16_t)view->values[i];
    reference_spend(view->reference, generator->moves->count / 8);
    for (int i = 0; i < generator->moves->count; i++)
        if (!memcmp(generator->moves->items[i].slot, move.slot, sizeof move.slot))
            return;
    push(generator->moves, &move);
}

/* Each way to fill the unbound slots that meets `when`. The variables that `when` binds for itself
 * go first, since the slots often follow from them. */
static MoveList solve(ClauseContext generator, const View *view)
{
    const Formula *when = generator.clause->when;
    bool binds = when->kind == FORMULA_EXISTS;
    const Variable *variables[VARIABLE_MAX];
    int count = 0;
    for (int i = 0; binds && i < when->count; i++)
        variables[count++] = when->variables[i];
    for (int i = 0; i < generator.action->signature->slot_count; i++)
        variables[count++] = generator.clause->slots[i];

    MoveList solutions = {0};
    generator.moves = &solutions;
    QueryCache cache = {.board = view->board};
    View caching = *view;
    caching.cache = &cache;
    search_variables(&caching, &(VariableSearch){variables, count, binds ? when->body : when,
                                                 add_solution, &generator});
    return solutions;
}

static void add_move(const ClauseContext *generator, const Move *move)
{
    PlainBoard after;
    if (make_move(generator->view, generator->action, move, &after))
        push(generator->moves, move);
}

static bool is_listed(const ClauseContext *generator, const Move *move)
{
    reference_spend(generator->view->reference, generator->moves->count / 8);
    for (int i = 0; i < generator->moves->count; i++) {
        const Move *other = &generator->moves->items[i];
        if (other->action == move->action && other->clause == move->clause &&
            !memcmp(other->slot, move->slot, sizeof move->slot) &&
            !memcmp(&other->set, &move->set, sizeof move->set))
            return true;
    }
    return false;
}

/* Adds every chain that begins with this hop, whose set holds what was gathered before it. */
static void add_chains(const ClauseContext *generator, Move move)
{
    Chain chain = generator->clause->chain;
    int set_slot = generator->action->set_slot;
    bits_add(&move.set, move.slot[set_slot]);
    move.slot[set_slot] = 0;
    PlainBoard board = *generator->view->board;
    move_piece(&board, move.slot[chain.from], move.slot[chain.to]);

    int values[VARIABLE_MAX];
    View slots = view_with(*generator->view, generator->action, &move, values);
    slots.board = &board;
    slots.set_slot = NULL;
    values[chain.from] = values[chain.to];
    values[chain.to] = values[set_slot] = NO_VALUE;
    MoveList hops = solve(*generator, &slots);
    bool goes_on = false;
    for (int i = 0; i < hops.count && !is_done(generator); i++) {
        Move hop = hops.items[i];
        if (bits_has(&move.set, hop.slot[set_slot]))
            continue;
        hop.slot[chain.from] = move.slot[chain.from];
        hop.set = move.set;
        add_chains(generator, hop);
        goes_on = true;
    }
    moves_free(&hops);
    if ((chain.may_stop || !goes_on) && !(chain.merged && is_listed(generator, &move)))
        add_move(generator, &move);
}

static void list_clause(const ClauseContext *generator)
{
    const View *view = generator->view;
    const Clause *clause = generator->clause;
    int values[VARIABLE_MAX];
    for (int i = 0; i < clause->variable_count; i++)
        values[i] =
            clause->gathering == GATHER_WHERE && i == generator->action->set_slot ? 0 : NO_VALUE;
    MoveList solutions =
        solve(*generator, &(View){view->reference, view->board, view->side, .values = values});
    for (int i = 0; i < solutions.count && !is_done(generator); i++) {
        Move move = solutions.items[i];
        View slots = view_with(*view, generator->action, &move, values);
        if (clause->gathering == GATHER_WHERE)
            move.set = evaluate_selection(&slots, clause->members);
        if (clause->gathering == GATHER_CHAIN)
            add_chains(generator, move);
        else
            add_move(generator, &move);
    }
    moves_free(&solutions);
}

static void keep_longest(MoveList *moves, int first)
{
    int longest = 0, kept = first;
    for (int i = first; i < moves->count; i++)
        if (bits_count(&moves->items[i].set) > longest)
            longest = bits_count(&moves->items[i].set);
    for (int i = first; i < moves->count; i++)
        if (bits_count(&moves->items[i].set) == longest)
            moves->items[kept++] = moves->items[i];
    moves->count = kept;
}

static void list_action(const View *view, const Action *action, int index, bool one_is_enough,
                        MoveList *moves)
{
    for (int i = 0; i < action->clause_count; i++) {
        Move blank = {.action = (uint16_t)index, .clause = (uint16_t)i};
        ClauseContext generator = {view, action, &action->clauses[i], blank, moves, one_is_enough};
        if (!is_done(&generator))
            list_clause(&generator);
    }
}

static void list_legal(const View *view, bool one_is_enough, MoveList *moves)
{
    const Domain *domain = view->reference->domain;
    moves->count = 0;
    if (evaluate_query(view, domain->end, NULL) || evaluate_query(view, domain->draw, NULL))
        return;
    int last_tier = 0;
    for (int tier = 0; tier <= last_tier && !moves->count; tier++)
        for (int i = 0; i < domain->game.action_count; i++) {
            int first = moves->count;
            if (domain->actions[i].tier == tier)
                list_action(view, &domain->actions[i], i, one_is_enough, moves);
            if (domain->actions[i].longest)
                keep_longest(moves, first);
            if (domain->actions[i].tier > last_tier)
                last_tier = domain->actions[i].tier;
        }
}

static bool reaches(const View *view, const Move *move, const Query *query)
{
    PlainBoard after;
    make_move(view, &view->reference->domain->actions[move->action], move, &after);
    return evaluate_query(&(View){view->reference, &after, .side = view->side}, query, NULL);
}

bool reference_can(const View *view, const Formula *can)
{
    MoveList moves = {0};
    if (can->index < 0)
        list_legal(view, !can->query, &moves);
    else
        list_action(view, &view->reference->domain->actions[can->index], can->index, !can->query,
                    &moves);
    bool found = false;
    for (int i = 0; i < moves.count && !found; i++)
        found = !can->query || reaches(view, &moves.items[i], can->query);
    moves_free(&moves);
    return found;
}

void reference_settle(Reference *reference, const Word *state, Word *settled)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    settle(&view, settled);
}

int reference_invalid(Reference *reference, const Word *state)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    for (int i = 0; i < reference->domain->game.validity_rule_count; i++)
        if (!evaluate_query(&view, reference->domain->validity_rules[i], NULL))
            return 1 + i;
    return 0;
}

void reference_moves(Reference *reference, const Word *state, MoveList *moves)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    list_legal(&view, false, moves);
}

void reference_answers(Reference *reference, const Word *state, int note, MoveList *answers)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    answers->count = 0;
    list_action(&view, &reference->domain->notes[note], note, false, answers);
}

void reference_apply(Reference *reference, const Word *state, const Move *move, Word *next)
{
    PlainBoard before, after;
    View view = reference_view(reference, state, &before);
    make_move(&view, &reference->domain->actions[move->action], move, &after);
    settle(&(View){reference, &after, .side = !view.side}, next);
}

bool reference_in_goal(Reference *reference, const Word *state, const Move *last, int goal)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    view.last = last;
    const Domain *domain = reference->domain;
    if (goal == domain->game.goal_count)
        return evaluate_query(&view, domain->won, NULL);
    return evaluate_query(&view, domain->goals[goal], NULL) &&
           !evaluate_query(&view, domain->draw, NULL) && !evaluate_query(&view, domain->won, NULL);
}

int64_t reference_ask(Reference *reference, const Word *state, const Query *query,
                      const uint16_t *arguments)
{
    PlainBoard board;
    View view = reference_view(reference, state, &board);
    return evaluate_query(&view, query, arguments);
}

uint64_t reference_perft(Reference *reference, const Word *state, int depth)
{
    if (!depth)
        return 1;
    MoveList moves = {0};
    reference_moves(reference, state, &moves);
    uint64_t count = 0;
    for (int i = 0; i < moves.count && !reference_exhausted(reference); i++) {
        State next;
        if (depth > 1)
            reference_apply(reference, state, &moves.items[i], next);
        count += reference_perft(reference, next, depth - 1);
    }
    moves_free(&moves);
    return count;
}
