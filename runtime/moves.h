/* Lists of moves that grow to fit. A list starts zeroed, and each call replaces what it held. */
#ifndef WYL_RUNTIME_MOVES_H
#define WYL_RUNTIME_MOVES_H

#include "runtime/rules.h"

typedef struct {
    Move *items;
    int count, room;
} MoveList;

void moves_legal(MoveList *list, const Rules *rules, const Word *state);
void moves_answers(MoveList *list, const Rules *rules, const Word *state, int note);

/* The legal moves that have these values in the slots of the notation's `find_slots`. */
void moves_find(MoveList *list, const Rules *rules, const Word *state, int first, int second);

void moves_free(MoveList *list);

#endif
