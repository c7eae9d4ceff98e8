/* Growable move lists. A list starts zeroed, and each call replaces its contents. */
#ifndef WYL_RUNTIME_MOVES_H
#define WYL_RUNTIME_MOVES_H

#include "runtime/rules.h"

typedef struct {
    Move *items;
    int count, capacity;
} MoveList;

enum { LEGAL_MOVES = -1 }; /* in place of a note */

/* Lists a note's answers, or the LEGAL_MOVES. If a limit is exceeded, the list is left empty. */
Limit moves_try(MoveList *list, const Rules *rules, const Word *state, int note);

/* The same, but if a limit is exceeded these free the list and raise the limit. */
void moves_legal(MoveList *list, const Rules *rules, const Word *state);
void moves_answers(MoveList *list, const Rules *rules, const Word *state, int note);

/* Counts without listing. Returns MOVE_COUNT_MAX + 1 if a limit is exceeded. */
int moves_total(const Rules *rules, const Word *state, int note);

void moves_free(MoveList *list);

#endif
