/* Conditions on the slots of moves, on gains, on goals and on the length of a line. They are few,
 * and are evaluated one window at a time. */
#include "compiler/motif/condition_table.h"

#include "runtime/state.h"

#include <string.h>

enum { UNDEFINED = -1, GAIN_MAX = 9, FACT_MAX = 3, END_GAIN = LAST_BOARD + 1 };

static const float END_COST = 3, TOTAL_COST = 7;

/* What the mover has gained since the posed position: on each board, and at the end of the line. */
typedef int Gains[END_GAIN + 1];

typedef struct {
    ConditionTable *table;
    const Windows *windows;
    const ConditionParts *parts;
    const InventedTerms *terms;
    Gains *gains; /* by window */
    Word *holds, *defined;
} Evaluation;

static int lead_in(const Game *game, const Word *state)
{
    return state_material(game, state, 0) - state_material(game, state, 1);
}

static Evaluation evaluation_open(ConditionTable *table, const InventedTerms *terms)
{
    const Windows *windows = table->windows;
    return (Evaluation){table,
                        windows,
                        &table->parts,
                        terms,
                        ARENA_ARRAY(table->arena, Gains, windows->word_count * WORD_BITS),
                        ARENA_ARRAY(table->arena, Word, windows->word_count),
                        ARENA_ARRAY(table->arena, Word, windows->word_count)};
}

static int gain_at(const Evaluation *e, const Window *window, int ply)
{
    const Game *game = e->windows->game;
    const Word *states = window->line->states;
    return (window->side ? -1 : 1) *
           (lead_in(game, states + (ptrdiff_t)ply * game->state_words) -
            lead_in(game, states + (ptrdiff_t)window->line->posed * game->state_words));
}

static void find_gains(Evaluation *e)
{
    for (int i = 0; i < e->windows->word_count * WORD_BITS; i++) {
        const Window *window = &e->windows->items[i];
        for (int board = 0; window->row && board <= LAST_BOARD; board++)
            e->gains[i][board] =
                window->boards[board] < 0 ? 0 : gain_at(e, window, window->first + board);
        if (window->row)
            e->gains[i][END_GAIN] = gain_at(e, window, window->line->move_count);
    }
}

static bool holds_of(const Evaluation *e, const MotifCondition *c, int index, const int *operands)
{
    const Window *window = &e->windows->items[index];
    const PlayedLine *line = window->line;
    int ply = c->ahead == LINE_END ? line->move_count : window->first + c->board + c->ahead;
    const Word *state = line->states + (ptrdiff_t)ply * e->windows->game->state_words;
    const int *gain = &e->gains[index][c->ahead == LINE_END ? END_GAIN : c->board];
    switch (c->kind) {
    case CONDITION_ACTION:
        return line->moves[ply - 1].action == c->number;
    case CONDITION_GAIN:
        return *gain - (c->plies ? gain[-c->plies] : 0) >= c->number;
    case CONDITION_GOAL:
        return e->terms->rules->in_goal(state, NULL, c->number);
    case CONDITION_POSED:
        return ply == line->posed;
    case CONDITION_ENDED:
        return ply == line->move_count;
    default:
        return condition_holds(e->terms, c, state, window->viewer, operands);
    }
}

static int add(Evaluation *e, MotifCondition condition, float cost)
{
    const Windows *windows = e->windows;
    int first_move = condition_first_move(&condition);
    int example_windows = row_group_end(&windows->examples) * WORD_BITS;
    const Operand *operands[] = {condition.a, condition.b, condition.c};
    const int16_t *columns[3] = {0};
    for (int j = 0; j < 3 && operands[j]; j++)
        columns[j] = windows_operand(windows, operands[j], condition.board);
    memset(e->holds, 0, (size_t)windows->word_count * sizeof(Word));
    memset(e->defined, 0, (size_t)windows->word_count * sizeof(Word));
    for (int i = 0; i < windows->word_count * WORD_BITS; i++) {
        const Window *window = &windows->items[i];
        if (i == example_windows && !condition_table_wants(e->table, cost, e->holds))
            return -1;
        int values[3] = {0};
        bool defined =
            window->row && window->first + first_move >= 0 &&
            window->first + condition.board + condition.ahead <= window->line->move_count;
        for (int j = 0; defined && j < 3 && columns[j]; j++)
            defined = (values[j] = columns[j][i]) >= 0;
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

static void add_values(Evaluation *e, const Operand *operand, const ValueSet *sets, int count)
{
    for (int i = 0; i < count; i++)
        add(e,
            (MotifCondition){CONDITION_VALUE, LAST_BOARD, .a = operand, .values = &sets[i].values},
            operand->cost + sets[i].cost);
}

static void add_for_piece(Evaluation *e, const Operand *piece)
{
    add_values(e, piece, e->parts->piece_sets, e->parts->piece_set_count);
    for (int i = 0; i < e->parts->piece_count; i++) {
        const Operand *other = &e->parts->pieces[i];
        if (other != piece)
            add(e, (MotifCondition){CONDITION_WORTH, LAST_BOARD, .a = piece, .b = other},
                piece->cost + other->cost + 2);
    }
}

static float gain_cost(int gain)
{
    return 3 + 0.3F * (float)(gain < 0 ? -gain : gain);
}

static void add_gains(Evaluation *e, int board)
{
    for (int gain = -GAIN_MAX; gain <= GAIN_MAX; gain++) {
        float cost = condition_board_cost(board) + gain_cost(gain);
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
    if (board == 0 || e->table->for_proofs)
        return;
    add_gains(e, board);
    for (int i = 0; i < domain->term_count; i++)
        add_fact(e, board, i);
    for (int action = 0; game->action_count > 1 && action < game->action_count; action++)
        add(e, (MotifCondition){CONDITION_ACTION, board, .number = action},
            condition_board_cost(board));
}

/* What follows the window: how long the line goes on, and how it ends. */
static void add_endings(Evaluation *e)
{
    const Domain *domain = e->terms->program->domain;
    int ahead_max = e->table->for_proofs ? 0 : AHEAD_MAX;
    for (int ahead = 0; ahead <= ahead_max; ahead += 2)
        add(e, (MotifCondition){CONDITION_ENDED, LAST_BOARD, .ahead = ahead}, (float)ahead);
    for (int goal = 0; goal < domain->game.goal_count; goal++)
        for (int at_end = 0;
             at_end <= 1 && !domain->game.gains[goal] && !domain->goals[goal]->reads_last; at_end++)
            add(e,
                (MotifCondition){CONDITION_GOAL, LAST_BOARD, .number = goal,
                                 .ahead = at_end ? LINE_END : 0},
                at_end ? END_COST : 0);
    for (int gain = -GAIN_MAX; gain <= GAIN_MAX && !e->table->for_proofs; gain++)
        add(e, (MotifCondition){CONDITION_GAIN, LAST_BOARD, .number = gain, .ahead = LINE_END},
            END_COST + gain_cost(gain));
}

/* Those counts of all the pieces that are too high for count_conditions.c. */
static void add_piece_totals(Evaluation *e)
{
    MotifCondition total = {CONDITION_COUNT, LAST_BOARD, .occupancy = &e->parts->occupancies[1],
                            .number = 6};
    while (add(e, total, TOTAL_COST) >= 0)
        total.number += total.number / 4;
}

void simple_conditions_add(ConditionTable *table, const InventedTerms *terms)
{
    Evaluation e = evaluation_open(table, terms);
    const ConditionParts *parts = e.parts;
    find_gains(&e);
    add_endings(&e);
    add_piece_totals(&e);
    for (int board = LAST_BOARD; board >= 0; board--)
        add_for_board(&e, board);
    for (int i = 0; i < parts->piece_count; i++)
        add_for_piece(&e, &parts->pieces[i]);
    for (int i = 0; i < parts->square_count; i++)
        add_values(&e, &parts->squares[i], parts->square_sets, parts->square_set_count);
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
        int value = windows_operand(windows, operand, LAST_BOARD)[i];
        if (value >= 0)
            value = game_seen_by(windows->game, window->viewer, operand->slot->sort, value);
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

Conjunction simple_conditions_shared(ConditionTable *table, const InventedTerms *terms,
                                     int first_move)
{
    Evaluation e = evaluation_open(table, terms);
    const ConditionParts *parts = e.parts;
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
