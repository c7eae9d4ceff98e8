#include "runtime/moves.h"

#include "runtime/memory.h"

#include <stdlib.h>

typedef struct {
    MoveList *list;
    const Rules *rules;
    const Word *state;
    int note;
} MoveQuery;

static void list_once(void *context)
{
    const MoveQuery *query = context;
    MoveList *list = query->list;
    list->count =
        query->note == LEGAL_MOVES
            ? query->rules->moves(query->state, list->items, list->capacity)
            : query->rules->answers(query->state, query->note, list->items, list->capacity);
}

Limit moves_try(MoveList *list, const Rules *rules, const Word *state, int note)
{
    MoveQuery query = {list, rules, state, note};
    list->count = 0;
    Limit limit = protected_call(list_once, &query);
    if (list->count > list->capacity) {
        int capacity = 2 * list->count;
        moves_free(list);
        list->items = memory_new((size_t)capacity, sizeof(Move));
        list->capacity = capacity;
        list_once(&query);
    }
    return limit;
}

int moves_total(const Rules *rules, const Word *state, int note)
{
    MoveList empty = {0};
    Limit limit = protected_call(list_once, &(MoveQuery){&empty, rules, state, note});
    return limit ? MOVE_COUNT_MAX + 1 : empty.count;
}

void moves_answers(MoveList *list, const Rules *rules, const Word *state, int note)
{
    Limit limit = moves_try(list, rules, state, note);
    if (limit) {
        moves_free(list);
        limit_raise(limit);
    }
}

void moves_legal(MoveList *list, const Rules *rules, const Word *state)
{
    moves_answers(list, rules, state, LEGAL_MOVES);
}

void moves_free(MoveList *list)
{
    free(list->items);
    *list = (MoveList){0};
}
