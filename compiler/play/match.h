/* Games between the problem solver and a rival. */
#ifndef WYL_PLAY_MATCH_H
#define WYL_PLAY_MATCH_H

#include "compiler/jit/engine.h"
#include "compiler/play/player.h"
#include "compiler/teach/console.h"

typedef enum { RIVAL_PERSON, RIVAL_SELF, RIVAL_RANDOM, RIVAL_UNTRAINED } Rival;

/* As the player sees it. The first three are twice its score. */
typedef enum { RESULT_LOST, RESULT_DRAWN, RESULT_WON, RESULT_ABANDONED } Result;

typedef struct {
    const Engine *engine; /* with PLAYED_PARTS */
    const Word *start;
    Player player;
    Rival rival;
    Console console; /* for a person */
    bool shown;      /* each move is printed, with the board */
    bool slipped;    /* a person has typed something that is no move */
} Match;

/* Plays one game, in which the player has this side. */
Result match_play(Match *match, int side);

#endif
