/* Gates let the host prune a concept's search. The search asks one gate whether to look at the
 * position at all, and another whether to follow each first move. A gate can only cut the search
 * short, so a `true` is still a proof. compiler/plan/filter/ plans such a search, and
 * compiler/recall/ learns what to answer. */
#ifndef WYL_RUNTIME_GATE_H
#define WYL_RUNTIME_GATE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { GATE_POSITION, GATE_MOVE, GATE_COUNT } GateKind;

/* A feature is a number that the rules give for a position or a move, such as a count of squares.
 * Models clamp it to the range from 0 to FEATURE_VALUES - 1. The first feature of a position is its
 * number of legal moves. C99 limits a call to 127 arguments, which bounds FEATURE_MAX. */
enum { FEATURE_MAX = 112, FEATURE_VALUES = 32 };

/* The host embeds this at the start of its own state. runtime/generated/unit.inc repeats it. */
typedef struct Gate {
    bool (*admits)(struct Gate *gate, int kind, const int64_t *features, int count);
} Gate;

/* An additive model. Its score is the sum of one weight for each feature, less WEIGHT_ZERO each. */
enum { WEIGHT_ZERO = 128 };

typedef struct {
    int feature_count;
    uint8_t weights[FEATURE_MAX][FEATURE_VALUES];
} ScoreTable;

/* The gates' answers, as learned. A position is admitted if its score reaches the threshold. So is
 * a move, whose score is the sum of one for the move itself and one for its position. */
typedef struct TrainedFilter {
    ScoreTable position;
    ScoreTable before_move, move; /* on the features of the position, and on those of the move */
    int biases[GATE_COUNT];       /* added to the scores */
    int threshold;
} TrainedFilter;

#endif
