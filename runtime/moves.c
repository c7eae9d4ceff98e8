#include "runtime/moves.h"

#include "runtime/memory.h"

#include <stdlib.h>

/* True if the list was too small for its count, and so has to be filled again. */
static bool outgrown(MoveList *list)
{
    if (list->count <= list->room)
        return false;
    free(list->items);
    list->room = 2 * list->count;
    list->items = memory_new((size_t)list->room, sizeof(Move));
    return true;
}

void moves_legal(MoveList *list, const Rules *rules, const Word *state)
{
    do
        list->count = rules->moves(state, list->items, list->room);
    while (outgrown(list));
}

void moves_answers(MoveList *list, const Rules *rules, const Word *state, int note)
{
    do
        list->count = rules->answers(state, note, list->items, list->room);
    while (outgrown(list));
}

static bool slot_fits(const Move *move, int slot, int value)
{
    return slot < 0 || move->slot[slot] == value;
}

void moves_find(MoveList *list, const Rules *rules, const Word *state, int first, int second)
{
    moves_legal(list, rules, state);
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const Move *move = &list->items[i];
        const int *slots = rules->game->notation.find_slots[move->action];
        if (slot_fits(move, slots[0], first) && slot_fits(move, slots[1], second))
            list->items[kept++] = *move;
    }
    list->count = kept;
}

void moves_free(MoveList *list)
{
    free(list->items);
    *list = (MoveList){0};
}
