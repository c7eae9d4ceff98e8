/* Runs a concept's gated search on one position, with a filter's scores and some threshold, and
 * keeps what a learner needs.
 *
 * The *level* of an instance is the highest threshold at which the search still finds it. Scores,
 * levels and thresholds are log likelihood ratios, in units of 1 / SCORE_UNIT. */
#ifndef WYL_RECALL_TRIAL_H
#define WYL_RECALL_TRIAL_H

#include "runtime/gate.h"
#include "runtime/random.h"
#include "runtime/rules.h"

enum { SCORE_UNIT = 16, ADMIT_ALL = -(1 << 20), ADMIT_NONE = 1 << 20 };

/* The clamped features of a position, and of one of its moves. */
typedef struct {
    uint8_t values[GATE_COUNT][FEATURE_MAX];
} FeatureRow;

typedef struct {
    Verdict verdict; /* false also where the threshold hid an instance */
    int level;       /* of an instance */
    int position_score;
    int legal_moves;
    /* How often each gate was asked, and how often it admitted. */
    int asked[GATE_COUNT], admitted[GATE_COUNT];
    /* For an instance, the row's move is the best scored that proves it. Otherwise it is drawn from
     * those that the gate saw, in proportion to their trial_importance. */
    int feature_counts[GATE_COUNT];          /* 0 for a part that the row lacks */
    float move_importance, total_importance; /* of the drawn move, and of all */
    FeatureRow row;
} Trial;

typedef struct {
    const Recognizer *recognizer;
    const TrainedFilter *filter; /* its own threshold is not used */
    const Word *state;
    Random random;
} TrialSetup;

/* Searches what reaches the threshold. The verdict is unknown if the search passes a limit. */
void trial_run(Trial *trial, TrialSetup setup, int threshold);

/* Runs the exact recognizer. An instance gets its level and row, and any other position gets a row
 * if `wants_row`. */
void trial_run_exact(Trial *trial, TrialSetup setup, bool wants_row);

/* Gets the row of a position that is taken to be no instance, and searches none of its moves. */
void trial_observe(Trial *trial, TrialSetup setup, bool with_moves);

/* How much a negative example with this score has to teach. */
float trial_importance(int score);

#endif
