/* Decides when the models' beliefs are worth their cost as a move ordering.
 *
 * An order changes the search that follows, and also the positions that the game goes on to, so its
 * saving cannot be told from one move. Moves are therefore measured in runs, and some runs are left
 * unordered, as a control group. All costs are in nodes. */
#ifndef WYL_PLAY_MOVE_ORDERING_H
#define WYL_PLAY_MOVE_ORDERING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double count, sum, squares;
} CostSample;

/* Starts zeroed. */
typedef struct {
    uint64_t moves, nodes;       /* that have been recorded */
    uint64_t run_nodes;          /* of the unfinished run */
    double recent_cost;          /* of a move, as a moving average */
    CostSample ordered, control; /* the costs of whole runs */
    bool abandoned;              /* ordered runs were found to be the dearer */
} MoveOrdering;

typedef enum { ORDERING_OFF, ORDERING_CONTROL, ORDERING_ON } OrderingMode;

/* For the next move, whose beliefs would cost so much. It is off once it has been abandoned, and
 * where searches are so short that there is too little to save. */
OrderingMode move_ordering_mode(const MoveOrdering *ordering, uint64_t belief_cost);

/* Have searches stayed long enough, for long enough, that a new model might repay its training? */
bool move_ordering_favours_training(const MoveOrdering *ordering, uint64_t belief_cost);

/* `training` is the part of a move's cost that trained models for the ordering. */
void move_ordering_record(MoveOrdering *ordering, uint64_t cost, uint64_t training);

#endif
