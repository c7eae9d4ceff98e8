#include "compiler/prove/prover.h"

#include "compiler/prove/attempt.h"
#include "runtime/memory.h"

#include <stdlib.h>

enum { FIRST_ROOM = 64 };

bool prover_spend(Prover *prover, uint64_t nodes)
{
    if (prover->budget < nodes)
        prover->exhausted = true;
    else
        prover->budget -= nodes;
    return !prover->exhausted;
}

typedef struct {
    const Game *game;
    const Signature *signatures;
} Order;

static int compare_slot(const Game *game, Sort sort, const Move *a, const Move *b, int slot)
{
    if (sort != SORT_SQUARES)
        return a->slot[slot] - b->slot[slot];
    BITS_EACH (square, &game->squares)
        if (bits_has(&a->set, square) != bits_has(&b->set, square))
            return bits_has(&a->set, square) ? -1 : 1;
    return 0;
}

static int compare_moves(const void *first, const void *second, void *context)
{
    const Move *a = first, *b = second;
    const Order *order = context;
    const Signature *signature = &order->signatures[a->action];
    int difference = a->action - b->action;
    for (int i = 0; i < signature->slot_count && difference == 0; i++)
        difference = compare_slot(order->game, signature->slots[i].sort, a, b, i);
    return difference != 0 ? difference : a->clause - b->clause;
}

void prover_list(const Prover *prover, const Word *state, int note, MoveList *list)
{
    const Game *game = prover->rules->game;
    if (list->room == 0) /* or the rules would have to list them twice */
        *list = (MoveList){memory_resize(NULL, FIRST_ROOM, sizeof(Move)), .room = FIRST_ROOM};
    if (note == LEGAL_MOVES)
        moves_legal(list, prover->rules, state);
    else
        moves_answers(list, prover->rules, state, note);
    if (prover->in_order && list->count > 1)
        qsort_r(list->items, (size_t)list->count, sizeof(Move), compare_moves,
                &(Order){game, note == LEGAL_MOVES ? game->actions : game->notes});
}

Moment prover_play(Prover *prover, const Word *state, const Move *move, Word *room)
{
    prover_spend(prover, 1);
    prover->rules->apply(state, move, room);
    return (Moment){room, move};
}

bool prover_in_goal(Prover *prover, const Goal *goals, int goal, Moment moment)
{
    if (goals[goal].concept)
        return attempt_concept(prover, goals[goal].concept, moment.state);
    return prover->rules->in_goal(moment.state, moment.last, goal);
}

/* With the loser to move: is it in a goal that `unless` names and that is worse than the line's? */
static bool already_worse(Prover *prover, Outcome line, int unless, Moment moment)
{
    int least_bad = line.plies > 0 ? line.goal : line.goal - 1;
    for (int goal = 0; goal <= least_bad && goal <= unless; goal++)
        if (prover_in_goal(prover, line.goals, goal, moment))
            return true;
    return false;
}

/* With the loser to move: has it a move, and would each be excused? */
static bool bound_to_be_worse(Prover *prover, Outcome line, int unless, Moment moment)
{
    if (line.plies < 2)
        return false;
    line.plies--;
    MoveList list = {0};
    prover_list(prover, moment.state, LEGAL_MOVES, &list);
    bool forced = list.count > 0;
    for (int i = 0; i < list.count && forced; i++) {
        State room;
        Moment after = prover_play(prover, moment.state, &list.items[i], room);
        forced = prover_excuses(prover, line, unless, after);
    }
    moves_free(&list);
    return forced;
}

bool prover_excuses(Prover *prover, Outcome line, int unless, Moment after)
{
    /* Nothing is worse than the worst goal but that goal sooner, which takes three plies. */
    if (line.plies < (line.goal == 0 ? 3 : 1))
        return false;
    line.plies--;
    MoveList list = {0};
    prover_list(prover, after.state, LEGAL_MOVES, &list);
    bool forced = false;
    for (int i = 0; i < list.count && !forced && !prover->exhausted; i++) {
        State room;
        Moment next = prover_play(prover, after.state, &list.items[i], room);
        forced = already_worse(prover, line, unless, next) ||
                 bound_to_be_worse(prover, line, unless, next);
    }
    moves_free(&list);
    return forced;
}
