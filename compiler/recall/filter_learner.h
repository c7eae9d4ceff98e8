/* Learns a TrainedFilter from trials: one model of which positions are instances, and one of which
 * moves prove them. */
#ifndef WYL_RECALL_FILTER_LEARNER_H
#define WYL_RECALL_FILTER_LEARNER_H

#include "compiler/recall/additive_model.h"
#include "runtime/arena.h"

/* What a learner has seen, which sets the pace of its fits. Zero it when the input changes in kind.
 */
typedef struct {
    uint64_t positions, instances;
    uint64_t fitted; /* `instances` at the last fit */
} LearnerProgress;

typedef struct {
    LearnerProgress progress;
    TrainedFilter filter; /* it scores everything 0 until the first fit, and has no threshold */
    AdditiveModel models[GATE_COUNT];
    ExamplePool positives[GATE_COUNT], negatives[GATE_COUNT];
    double branchings, moves; /* the negatives whose moves were gated, and those moves */
    Random random;
} FilterLearner;

/* A trial, and the probability that a position like its own would have given each part of its row.
 * For an instance, that is the probability of finding it. */
typedef struct {
    Trial trial;
    float chances[GATE_COUNT];
} Observation;

FilterLearner *filter_learner_new(Arena *arena);

/* Of the positions that are not instances, the share whose rows it needs. */
double filter_learner_row_share(const FilterLearner *learner);

/* Takes every instance as an example, and a few other positions for each, preferring those that
 * score high. It fits the models again whenever the instances have grown by a certain factor. */
void filter_learner_add(FilterLearner *learner, const Observation *observations, size_t count);

/* Fits the models to the latest examples, and updates the filter. */
void filter_learner_fit(FilterLearner *learner);

#endif
