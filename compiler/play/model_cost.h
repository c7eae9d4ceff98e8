/* What a fast definition costs, in nodes of search. Work is counted and not timed, so a seeded run
 * always makes the same choices. The rates were fitted to CPU time, and tests/bench/playing.sh
 * checks that a saving in nodes is one in seconds. */
#ifndef WYL_PLAY_MODEL_COST_H
#define WYL_PLAY_MODEL_COST_H

#include "compiler/fit/train/learner.h"

/* For an instance with so many inputs on, including its encoding. A NULL learner stands for a new
 * one of this kind. */
uint64_t model_prediction_cost(const LearnerKind *kind, const Learner *learner, int inputs);

/* `relearned` is the number of earlier instances if it predicted this one wrongly, and otherwise 0.
 * A symbolic learner then goes through those again. */
uint64_t model_training_cost(const LearnerKind *kind, const Learner *learner, int inputs,
                             uint64_t relearned);

#endif
