/* A record of one game, from which criteria are derived. */
#ifndef WYL_PLAY_HISTORY_H
#define WYL_PLAY_HISTORY_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"
#include "runtime/random.h"
#include "runtime/read/read.h"

enum {
    PLAY_PARTS = PART_MOVES | PART_PROOF,
    PLAY_PLIES_MAX = 500, /* play that goes on for longer is a draw */
    NO_GOAL = -1
};

typedef struct {
    const Word *state;
    const char *move; /* that led here, as text; NULL at the start */
} HistoryEntry;

/* Set the first three, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    const Domain *domain;
    const Rules *rules;
    int count;
    HistoryEntry *entries;
} GameHistory;

/* The worst goal that the position alone puts the side to move in, so that it has lost; or
 * NO_GOAL. */
int play_lost_goal(const Domain *domain, const Rules *rules, const Word *state);

/* The legal moves, sorted, so that a seed gives the same game however the rules were compiled. */
void play_list_moves(MoveList *moves, const Rules *rules, const Word *state);

/* The position so many plies before the end. */
static inline const HistoryEntry *history_back(const GameHistory *history, int plies)
{
    return &history->entries[history->count - 1 - plies];
}

static inline int history_result(const GameHistory *history)
{
    return play_lost_goal(history->domain, history->rules, history_back(history, 0)->state);
}

/* Moves at random, until a side has lost or play is over. */
void history_play_at_random(GameHistory *history, const Word *start, Random *random);

/* Reads moves that are separated by blanks or commas, with or without move numbers. This and the
 * next return false after reporting an error. */
bool history_from_text(GameHistory *history, const Word *start, const char *text, const Host *host);

/* The first game of a file, which needs READ_PARTS. */
bool history_from_file(GameHistory *history, const char *path, const Host *host);

#endif
