/* Learning by play, after Utgoff and Barto. This folder takes a game's rules. It derives criteria
 * from one won game (criteria.h), chooses moves by them and by given tactics (player.h), and trains
 * a fast model of each criterion as it plays (classifier.h). It gives concepts, moves and
 * statistics. It assumes two sides that take turns.
 *
 * This header plays one game between the player and an opponent. */
#ifndef WYL_PLAY_MATCH_H
#define WYL_PLAY_MATCH_H

#include "compiler/jit/engine.h"
#include "compiler/play/player.h"

typedef enum { OPPONENT_PERSON, OPPONENT_SELF, OPPONENT_RANDOM, OPPONENT_UNTRAINED } Opponent;

/* As the player sees it. The first three are twice its score. */
typedef enum { RESULT_LOST, RESULT_DRAWN, RESULT_WON, RESULT_ABANDONED } GameResult;

typedef struct {
    const Engine *engine; /* with PLAY_PARTS */
    const Word *start;
    Player player;
    Opponent opponent;
    /* Asks a person for a move; see WylPlayOptions. */
    const char *(*ask_move)(void *user, const char *side, const char *moves, const char *error);
    void *user;
    FILE *out; /* gets each move and board; may be NULL */
} MatchSetup;

/* Plays one game, in which the player has this side. */
GameResult match_play(MatchSetup *match, int side);

/* statistics.c: statistics of a series of games, which is played in a few batches. */

enum { BATCH_MAX = 10 };

typedef struct {
    int last_game; /* from 1 */
    int results[RESULT_ABANDONED];
    SearchStats search_stats;
} BatchStats;

void statistics_print_heading(FILE *out);
void statistics_print_batch(const BatchStats *batch, FILE *out);

/* The score of all the games, with its confidence interval. */
void statistics_print_score(const BatchStats *batches, int count, FILE *out);

/* A line for each tactic; nothing for NULL. */
void statistics_print_tactics(const Tactics *tactics, FILE *out);

/* A line for each concept that has had an instance. */
void statistics_print_concepts(const Player *player, FILE *out);

/* The cost of a move, the share of `unknown` and the score, as SVG. */
void statistics_plot(const BatchStats *batches, int count, FILE *out);

#endif
