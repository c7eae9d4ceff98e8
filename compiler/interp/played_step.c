#include "compiler/interp/played_step.h"

#include "compiler/front/bounds.h"
#include "compiler/interp/static_exchange.h"

static PlayedLine line_of(SearchNode node)
{
    return node.line ? *node.line : played_line_of_state(node.state);
}

SearchNode played_step_root(const Game *game, const PlayedLine *line, int index)
{
    return (SearchNode){played_line_state(game, line, index), .line = line, .index = index};
}

/* The node at another index of the line. A goal there sees the move that led to it. */
static SearchNode move_to(const Game *game, SearchNode node, int index, const Word *root)
{
    if (!node.line)
        return node;
    SearchNode next = played_step_root(game, node.line, index);
    next.root = root;
    if (index > 0 && node.line->moves[index - 1].action != NULL_MOVE_ACTION) {
        next.last = &node.line->moves[index - 1];
        next.before = played_line_state(game, node.line, index - 1);
    }
    return next;
}

static SearchNode skip(const Game *game, SearchNode node, int plies)
{
    return move_to(game, node, node.index + plies, node.root ? node.root : node.state);
}

SearchNode played_step_forward(const Game *game, SearchNode node)
{
    return skip(game, node, 1);
}

/* Does the condition of a `later while` allow it to skip the position `plies` after `start`? */
static bool may_skip(const LineSearch *search, const Step *step, SearchNode start, int plies)
{
    if (step->index < 0)
        return true;
    const Game *game = search->prover->rules->game;
    uint16_t arguments[VARIABLE_MAX];
    for (int i = 0; i < step->argument_count; i++)
        arguments[i] = (uint16_t)search->values[step->arguments[i]->index];
    int condition = step_condition_index(step, state_side(game, start.state) != search->side);
    return prover_holds(search->prover, skip(game, start, plies).state, condition + plies % 2,
                        arguments);
}

static bool each_later(LineSearch *search, const Step *step, SearchNode node, StepVisitor visitor)
{
    const Game *game = search->prover->rules->game;
    int left = line_of(node).move_count - node.index;
    for (int plies = 0; prover_spend(search->prover, 1); plies++) {
        if (visitor.visit(visitor.context, NULL, skip(game, node, plies)))
            return true;
        if (plies == left || !may_skip(search, step, node, plies))
            break;
    }
    return false;
}

/* The material balance at a position, for the concept's side. */
static int balance_at(const LineSearch *search, const PlayedLine *line, int index)
{
    const Game *game = search->prover->rules->game;
    const Word *state = played_line_state(game, line, index);
    return (state_side(game, state) == search->side ? 1 : -1) * exchange_balance(game, state);
}

bool played_step_gain(const LineSearch *search, const Step *step, SearchNode node, int *gain)
{
    PlayedLine line = line_of(node);
    int since = step->plies == SINCE_POSED ? line.posed : node.index - step->plies;
    if (since >= 0)
        *gain = balance_at(search, &line, node.index) - balance_at(search, &line, since);
    return since >= 0;
}

static bool condition_holds(const LineSearch *search, const Step *step, SearchNode node)
{
    PlayedLine line = line_of(node);
    if (step->kind != STEP_GAIN)
        return node.index == (step->kind == STEP_POSED ? line.posed : line.move_count);
    int gain;
    return played_step_gain(search, step, node, &gain) && step_allows_gain(step, gain);
}

bool played_step_each_solution(LineSearch *search, const Step *step, SearchNode node,
                               StepVisitor visitor)
{
    PlayedLine line = line_of(node);
    if (step->kind == STEP_PLAYED)
        return node.index < line.move_count && line.moves[node.index].action != NULL_MOVE_ACTION &&
               step_each_match(search, step, node, &line.moves[node.index], visitor);
    if (step->kind == STEP_LATER)
        return each_later(search, step, node, visitor);
    if (step->kind == STEP_BACK)
        return node.index >= step->plies && visitor.visit(visitor.context, NULL,
                                                          move_to(search->prover->rules->game, node,
                                                                  node.index - step->plies, NULL));
    return condition_holds(search, step, node) != step->negated &&
           visitor.visit(visitor.context, NULL, node);
}

/* Adds the values that a move gives to a variable of a `played` step. */
static void add_slot_values(const Game *game, const Step *played, const Move *move,
                            const Variable *variable, Bits *values)
{
    const SlotPattern *slots =
        move->action == NULL_MOVE_ACTION ? NULL : step_slots(played, move->action);
    for (int i = 0; slots && i < SLOT_MAX; i++) {
        if (slots[i].variable != variable)
            continue;
        if (game->actions[move->action].slots[i].sort != SORT_SQUARES)
            bits_add(values, move->slot[i]);
        else
            for (int word = 0; word < game->set_words; word++)
                values->word[word] |= move->set.word[word];
    }
}

Bits played_step_candidates(const LineSearch *search, const Step *step, SearchNode node,
                            const Variable *variable)
{
    const Game *game = search->prover->rules->game;
    PlayedLine line = line_of(node);
    int first = node.index;
    bool skips = false;
    for (; step < search->line->steps + search->line->step_count; step++) {
        if (step->kind == STEP_PLAYED && step_names(step, variable)) {
            Bits values = {0};
            for (int i = first; i < line.move_count && (skips || i == first); i++)
                add_slot_values(game, step, &line.moves[i], variable, &values);
            return values;
        }
        first += step->kind == STEP_PLAYED;
        skips |= step->kind == STEP_LATER;
    }
    return game_values(game, variable->sort);
}
