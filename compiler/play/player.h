/* The problem solver of Utgoff and Barto (section 2.5.3). It has no search of its own: it asks the
 * classifier about the position after each move, by the criteria in order. */
#ifndef WYL_PLAY_PLAYER_H
#define WYL_PLAY_PLAYER_H

#include "compiler/play/classifier.h"
#include "compiler/play/criteria.h"

typedef struct {
    uint64_t moves, nodes;
    uint64_t questions, unknowns;
} SearchStats;

typedef struct {
    const Criteria *criteria;
    Classifier *classifier; /* NULL for a player that moves at random */
    uint64_t budget;        /* nodes for each move */
    double reliability;
    Random random;            /* chooses among equal moves */
    SearchStats search_stats; /* so far */
} Player;

typedef struct {
    Move move;
    const Concept *reason; /* the last criterion that was found true after it, or NULL */
} ChosenMove;

/* `moves` are the legal moves, at least one. They are reordered. */
ChosenMove player_choose(Player *player, const Word *state, MoveList *moves);

#endif
