/* The moves of a game or a puzzle as they were played, with the position at every ply. A concept
 * about played moves is asked at one index of such a line. */
#ifndef WYL_RUNTIME_PLAYED_LINE_H
#define WYL_RUNTIME_PLAYED_LINE_H

#include "runtime/game.h"

typedef struct Move Move;

enum { NULL_MOVE_ACTION = 0xffff };

/* runtime/generated/unit.inc repeats this layout. */
typedef struct {
    int move_count;
    /* The index of the posed position: 1 in a puzzle that opens with the opponent's move. */
    int posed;
    const Move *moves;  /* a null move has NULL_MOVE_ACTION; the side to move always alternates */
    const Word *states; /* before each move, and after the last: Game.state_words words each */
} PlayedLine;

/* A position on its own: a line with no moves, which is both posed and ended. */
static inline PlayedLine played_line_of_state(const Word *state)
{
    return (PlayedLine){.states = state};
}

/* The position after `index` moves, from 0 to `move_count`. */
static inline const Word *played_line_state(const Game *game, const PlayedLine *line, int index)
{
    return line->states + (ptrdiff_t)index * game->state_words;
}

#endif
