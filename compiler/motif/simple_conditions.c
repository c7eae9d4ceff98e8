/* Conditions on the slots of moves, on gains and on goals. They are few, and are evaluated one
 * window at a time. */
#include "compiler/motif/condition_table.h"

#include "runtime/state.h"

#include <string.h>

enum { UNDEFINED = -1, GAIN_MAX = 9, FACT_MAX = 3 };

typedef struct {
    ConditionTable *table;
    const Windows *windows;
    const ConditionParts *parts;
    const InventedTerms *terms;
    const Rules *rules;
    int *gains; /* by window and board: what the mover has gained since the posed position */
    Word *holds, *defined;
} Evaluation;

static int lead_in(const Game *game, const Word *state)
{
    return state_material(game, state, 0) - state_material(game, state, 1);
}

static Evaluation evaluation_open(ConditionTable *table, const ConditionParts *parts,
                                  const InventedTerms *terms)
{
    const Windows *windows = table->windows;
    return (Evaluation){
        table,
        windows,
        parts,
        terms,
        engine_rules(terms->engine),
        ARENA_ARRAY(table->arena, int, (LAST_BOARD + 1) * windows->word_count * WORD_BITS),
        ARENA_ARRAY(table->arena, Word, windows->word_count),
        ARENA_ARRAY(table->arena, Word, windows->word_count)};
}

static void find_gains(Evaluation *e)
{
    const Windows *windows = e->windows;
    const Game *game = windows->game;
    for (int i = 0; i < windows->word_count * WORD_BITS; i++) {
        const Window *window = &windows->items[i];
        if (!window->row)
            continue;
        const PlayedLine *line = window->row->line;
        int posed = lead_in(game, line->states + (ptrdiff_t)line->posed * game->state_words);
        for (int board = 0; board <= LAST_BOARD; board++)
            if (window->boards[board] >= 0)
                e->gains[i * (LAST_BOARD + 1) + board] =
                    (window->side ? -1 : 1) *
                    (lead_in(game, windows->states[window->boards[board]]) - posed);
    }
}

static bool lies_between(const Evaluation *e, int side, int a, int b, int square)
{
    const Game *game = e->windows->game;
    int files = b % game->files - a % game->files, ranks = b / game->files - a / game->files;
    int near_files = square % game->files - a % game->files;
    if (near_files * ranks != (square / game->files - a / game->files) * files)
        return false;
    BITS_EACH (index, &e->terms->line_directions) {
        const Direction *step = &game->directions[game_seen_by(game, side, SORT_DIRECTION, index)];
        bool passed = false;
        for (int at = a; step->files * ranks == step->ranks * files &&
                         (at = game_offset(game, at, step->files, step->ranks)) >= 0;
             passed |= at == square)
            if (at == b)
                return passed;
    }
    return false;
}

static bool holds_of(const Evaluation *e, const MotifCondition *c, int index, const int *operands)
{
    const Game *game = e->windows->game;
    const Window *window = &e->windows->items[index];
    const PlayedLine *line = window->row->line;
    const Word *state = e->windows->states[window->boards[c->board]];
    const int *gain = &e->gains[index * (LAST_BOARD + 1) + c->board];
    int ply = window->first + c->board;
    switch (c->kind) {
    case CONDITION_BETWEEN:
        return (c->number && operands[2] == operands[1]) ||
               lies_between(e, state_side(game, state), operands[0], operands[1], operands[2]);
    case CONDITION_VALUE:
        return bits_has(c->values, game_seen_by(game, window->side, c->a->slot->sort, operands[0]));
    case CONDITION_WORTH:
        return game->worth[operands[0]] > game->worth[operands[1]];
    case CONDITION_ACTION:
        return line->moves[ply - 1].action == c->number;
    case CONDITION_GAIN:
        return *gain - (c->plies ? gain[-c->plies] : 0) >= c->number;
    case CONDITION_FACT:
        return e->rules->term(state, c->index, &(uint16_t){(uint16_t)operands[0]}) >= c->number;
    case CONDITION_GOAL:
        return e->rules->in_goal(state, NULL, c->number);
    case CONDITION_POSED:
        return ply == line->posed;
    default:
        return ply == line->move_count;
    }
}

static int add(Evaluation *e, MotifCondition condition, float cost)
{
    const Windows *windows = e->windows;
    int first_move = condition_first_move(&condition);
    int example_windows = row_group_end(&windows->examples) * WORD_BITS;
    memset(e->holds, 0, (size_t)windows->word_count * sizeof(Word));
    memset(e->defined, 0, (size_t)windows->word_count * sizeof(Word));
    for (int i = 0; i < windows->word_count * WORD_BITS; i++) {
        const Window *window = &windows->items[i];
        const Operand *operands[] = {condition.a, condition.b, condition.c};
        if (i == example_windows && !condition_table_wants(e->table, cost, e->holds))
            return -1;
        int values[3] = {0};
        bool defined = window->row && window->first + first_move >= 0;
        for (int j = 0; defined && j < 3 && operands[j]; j++)
            defined =
                (values[j] = window_operand(windows, window, operands[j], condition.board)) >= 0;
        if (defined)
            words_add(e->defined, i);
        if (defined && holds_of(e, &condition, i, values))
            words_add(e->holds, i);
    }
    return condition_table_add(e->table, condition, cost, e->holds, e->defined);
}

static void add_betweens(Evaluation *e, const Operand *a, const Operand *b)
{
    bool one_move =
        a->slot && b->slot && a->move == b->move && a->slot->is_origin && b->slot->is_destination;
    for (int i = 0; i < e->parts->square_count; i++) {
        const Operand *c = &e->parts->squares[i];
        float cost = (one_move ? b->cost + 1 : a->cost + b->cost + 3) + c->cost;
        for (int inclusive = 0; c != a && c != b && inclusive <= one_move; inclusive++)
            add(e,
                (MotifCondition){CONDITION_BETWEEN, LAST_BOARD, false, a, b, c,
                                 .number = inclusive},
                cost + (float)inclusive);
    }
}

static void add_for_piece(Evaluation *e, const Operand *piece)
{
    for (int i = 0; i < e->parts->piece_set_count; i++) {
        const Bits *values = &e->parts->piece_sets[i];
        float cost = bits_has(values, PIECE_NONE) ? 0 : bits_count(values) == 1 ? 2 : 3;
        add(e, (MotifCondition){CONDITION_VALUE, LAST_BOARD, .a = piece, .values = values},
            piece->cost + cost);
    }
    for (int i = 0; i < e->parts->piece_count; i++) {
        const Operand *other = &e->parts->pieces[i];
        if (other != piece)
            add(e, (MotifCondition){CONDITION_WORTH, LAST_BOARD, .a = piece, .b = other},
                piece->cost + other->cost + 2);
    }
}

static void add_gains(Evaluation *e, int board)
{
    for (int gain = -GAIN_MAX; gain <= GAIN_MAX; gain++) {
        float cost = condition_board_cost(board) + 3 + 0.3F * (float)(gain < 0 ? -gain : gain);
        add(e, (MotifCondition){CONDITION_GAIN, board, .number = gain}, cost);
        for (int plies = 1; plies <= board; plies++)
            add(e, (MotifCondition){CONDITION_GAIN, board, .number = gain, .plies = plies},
                cost + condition_board_cost(board - plies));
    }
}

/* A fact is asked of the squares of the move just made. */
static void add_fact(Evaluation *e, int board, int index)
{
    const Query *fact = e->terms->program->domain->terms[index];
    bool of_square = fact->parameter_count == 1 && fact->parameters[0]->sort == SORT_SQUARE;
    for (int number = 1; number <= (fact->number ? FACT_MAX : 1); number++) {
        MotifCondition condition = {CONDITION_FACT, board, .number = number, .index = index};
        float cost = condition_board_cost(board) + 3 + (float)number;
        if (fact->parameter_count == 0)
            add(e, condition, cost);
        for (int i = 0; of_square && fact->number && i < e->parts->square_count; i++) {
            condition.a = &e->parts->squares[i];
            if (condition.a->slot && condition.a->slot->is_destination &&
                condition.a->move == board - 1)
                add(e, condition, cost + condition.a->cost);
        }
    }
}

static void add_for_board(Evaluation *e, int board)
{
    const Domain *domain = e->terms->program->domain;
    const Game *game = &domain->game;
    if (mover_is_own(board))
        add(e, (MotifCondition){CONDITION_POSED, .board = board}, board == LAST_MOVE ? 0 : 2);
    if (board == 0)
        return;
    add_gains(e, board);
    for (int i = 0; i < domain->term_count; i++)
        add_fact(e, board, i);
    for (int action = 0; game->action_count > 1 && action < game->action_count; action++)
        add(e, (MotifCondition){CONDITION_ACTION, board, .number = action},
            condition_board_cost(board));
}

void simple_conditions_add(ConditionTable *table, const ConditionParts *parts,
                           const InventedTerms *terms)
{
    Evaluation e = evaluation_open(table, parts, terms);
    const Domain *domain = terms->program->domain;
    find_gains(&e);
    add(&e, (MotifCondition){CONDITION_ENDED, .board = LAST_BOARD}, 0);
    for (int goal = 0; goal < domain->game.goal_count; goal++)
        if (!domain->game.gains[goal] && !domain->goals[goal]->reads_last)
            add(&e, (MotifCondition){CONDITION_GOAL, LAST_BOARD, .number = goal}, 0);
    for (int board = LAST_BOARD; board >= 0; board--)
        add_for_board(&e, board);
    for (int i = 0; i < parts->piece_count; i++)
        add_for_piece(&e, &parts->pieces[i]);
    for (int i = 0; terms->between && i < parts->square_count; i++)
        for (int j = i + 1; j < parts->square_count; j++)
            add_betweens(&e, &parts->squares[i], &parts->squares[j]);
}

/* The value that a slot has in every example, as the mover sees it, or -1. */
static int shared_value(const Windows *windows, const Operand *operand)
{
    int shared = UNDEFINED;
    for (int i = 0; i < windows->examples.row_count; i++) {
        const Window *window = &windows->items[i];
        int value = window_operand(windows, window, operand, LAST_BOARD);
        if (value >= 0)
            value = game_seen_by(windows->game, window->side, operand->slot->sort, value);
        if (value < 0 || (i > 0 && value != shared))
            return UNDEFINED;
        shared = value;
    }
    return shared;
}

static void add_shared(Evaluation *e, const Operand *operand, Conjunction *line)
{
    int value = shared_value(e->windows, operand);
    bool idle = operand->slot->sort == SORT_PIECE && value == PIECE_NONE;
    if (value == UNDEFINED || idle || line->count == CONJUNCTION_MAX)
        return;
    Bits *values = ARENA_NEW(e->table->arena, Bits);
    bits_add(values, value);
    MotifCondition condition = {CONDITION_VALUE, LAST_BOARD, .a = operand, .values = values};
    line->conditions[line->count++] = add(e, condition, COST_REQUIRED);
}

Conjunction simple_conditions_shared(ConditionTable *table, const ConditionParts *parts,
                                     const InventedTerms *terms, int first_move)
{
    Evaluation e = evaluation_open(table, parts, terms);
    Conjunction line = {0};
    for (int i = 0; i < parts->piece_count; i++)
        if (parts->pieces[i].move >= first_move)
            add_shared(&e, &parts->pieces[i], &line);
    for (int i = 0; i < parts->square_count; i++) {
        const Operand *square = &parts->squares[i];
        if (square->slot && square->slot->is_destination && square->move >= first_move)
            add_shared(&e, square, &line);
    }
    return line;
}
