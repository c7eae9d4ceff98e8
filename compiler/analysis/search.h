/* A shallow alpha-beta search, for choosing among moves that a proof treats alike. It scores a
 * position by the game's goals, the worst and soonest first, and then by material if the game has a
 * gain goal. Captures are played out past its depth (quiescence search).
 *
 * It spends its prover's budget. Once that is exhausted, its results are meaningless. */
#ifndef WYL_ANALYSIS_SEARCH_H
#define WYL_ANALYSIS_SEARCH_H

#include "compiler/analysis/solution.h"

enum {
    NO_GOAL = -1,
    SEARCH_PLIES_MAX = 9,
    EXTENSION_PLIES = 2,
    QUIESCENCE_PLIES_MAX = 10,
};

/* What a tactic achieves by force: within so many plies, the loser is in a goal of the game. */
typedef struct {
    int goal; /* or NO_GOAL */
    int plies;
    int loser;
} Objective;

/* For the side to move. A score that is not from a goal is the material balance. */
typedef int64_t Score;

typedef struct {
    Score score; /* that the move reaches at once */
    int index;   /* in the list of moves */
    int order;   /* among equal scores, the higher is tried first */
} RankedMove;

/* It starts zeroed, and can be used for one position after another. */
typedef struct {
    Prover *prover;
    Objective objective;
    int gain;       /* the least that a gain goal asks; 0 if material does not count */
    unsigned goals; /* a bit for each goal that ends the search */
    struct SearchLevel {
        MoveList moves;
        RankedMove *ranked;
        int capacity;
        bool has_killer;
        Move killer; /* the last move that caused a cutoff at this ply */
    } levels[SEARCH_PLIES_MAX + EXTENSION_PLIES + QUIESCENCE_PLIES_MAX + 2]; /* by ply */
} Search;

/* Is the objective one that the search can play out? */
bool search_can_reach(Objective objective);

/* Prepares for the functions below. An objective that is too deep is searched in part. */
void search_aim(Search *search, Prover *prover, Objective objective);
void search_free(Search *search);

/* The score of a legal move, at the objective's depth. It is exact if it is above `least`. */
Score search_score_move(Search *search, const Word *state, const Move *move, Score least);

/* The best move at this depth; or, where the loser has several, the one that leaves the fewest good
 * answers. False if there is none. */
bool search_best_move(Search *search, SearchNode node, int depth, Move *best);

/* Does a move reach as much as `first`, which achieves the objective? */
bool search_is_as_good(Search *search, const Word *state, const Move *move, const Move *first);

/* With the loser to move: once all captures are played out, is it still down on `start` by as much
 * as a gain goal asks? */
bool search_keeps_gain(Search *search, const Word *start, SearchNode node);

/* Is the node in a goal that ends the search? */
bool search_is_in_goal(const Search *search, SearchNode node);

/* 1 if the side to move has won the game, -1 if it has lost, and otherwise 0. */
int search_result(Prover *prover, SearchNode node);

/* Does a legal move win the game? */
bool search_wins_at_once(Prover *prover, const Word *state, const Move *move);

/* Finds a move that does, such as a mate in one. */
bool search_immediate_win(Prover *prover, const Word *state, Move *win);

#define SCORE_LOWEST (-((Score)1 << 60))

#endif
