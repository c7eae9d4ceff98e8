/* Games between the problem solver and a rival. */
#ifndef WYL_PLAY_MATCH_H
#define WYL_PLAY_MATCH_H

#include "compiler/jit/engine.h"
#include "compiler/play/player.h"
#include "compiler/teach/console.h"

typedef enum { OPPONENT_PERSON, OPPONENT_SELF, OPPONENT_RANDOM, OPPONENT_UNTRAINED } Opponent;

/* As the player sees it. The first three are twice its score. */
typedef enum { RESULT_LOST, RESULT_DRAWN, RESULT_WON, RESULT_ABANDONED } GameResult;

typedef struct {
    const Engine *engine; /* with PLAYED_PARTS */
    const Word *start;
    Player player;
    Opponent opponent;
    Console console; /* for a person */
    bool shown;      /* each move is printed, with the board */
    bool slipped;    /* a person has typed something that is no move */
} Match;

/* Plays one game, in which the player has this side. */
GameResult match_play(Match *match, int side);

#endif
