/* A record of one game, from which criteria are derived. */
#ifndef WYL_PLAY_PLAYED_H
#define WYL_PLAY_PLAYED_H

#include "compiler/front/domain.h"
#include "runtime/arena.h"
#include "runtime/host.h"
#include "runtime/moves.h"
#include "runtime/random.h"
#include "runtime/read/read.h"

enum {
    PLAYED_PARTS = PART_MOVES | PART_PROOF,
    PLAYED_PLIES_MAX = 500, /* play that goes on for longer is a draw */
    NO_GOAL = -1
};

typedef struct {
    const Word *state;
    const char *move; /* that led here, as text; NULL at the start */
} Stage;

/* Set the first three, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    const Domain *domain;
    const Rules *rules;
    int count;
    Stage *stages;
} Played;

/* The worst goal that the position alone puts the side to move in, so that it has lost; or
 * NO_GOAL. */
int played_goal(const Domain *domain, const Rules *rules, const Word *state);

/* The legal moves, sorted, so that a seed gives the same game however the rules were compiled. */
void played_list_moves(MoveList *moves, const Rules *rules, const Word *state);

/* The position so many plies before the end. */
static inline const Stage *played_back(const Played *played, int plies)
{
    return &played->stages[played->count - 1 - plies];
}

static inline int played_result(const Played *played)
{
    return played_goal(played->domain, played->rules, played_back(played, 0)->state);
}

/* Moves at random, until a side has lost or play is over. */
void played_at_random(Played *played, const Word *start, Random *random);

/* Reads moves that are separated by blanks or commas, with or without move numbers. This and the
 * next return false after reporting an error. */
bool played_from_text(Played *played, const Word *start, const char *text, const Host *host);

/* The first game of a file, which needs READ_PARTS. */
bool played_from_file(Played *played, const char *path, const Host *host);

#endif
