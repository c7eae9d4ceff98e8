/* The problem solver of Utgoff and Barto (section 2.5.3). It has no search of its own: it asks the
 * classifier about the position after each move, by the criteria in order. Among the moves that
 * those leave equal, it chooses by its tactics. */
#ifndef WYL_PLAY_PLAYER_H
#define WYL_PLAY_PLAYER_H

#include "compiler/play/classifier.h"
#include "compiler/play/criteria.h"
#include "compiler/play/move_ordering.h"
#include "compiler/play/tactics.h"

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
    MoveOrdering ordering;
    Tactics *tactics; /* NULL if it knows none */
} Player;

typedef struct {
    Move move;
    const char *reason; /* the name of the criterion or tactic behind it, or NULL */
} ChosenMove;

/* `moves` are the legal moves, at least one. They are reordered. */
ChosenMove player_choose(Player *player, const Word *state, MoveList *moves);

#endif
