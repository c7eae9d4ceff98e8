/* Trains filters for a header, which has no spot checks. Whole records of the input go to three
 * separate sets: a half to fit the filter, a quarter to set its threshold, and a quarter to measure
 * it. The exact recognizer labels them all. Memory does not grow with the input. */
#ifndef WYL_RECALL_BATCH_TRAINING_H
#define WYL_RECALL_BATCH_TRAINING_H

#include "compiler/front/program.h"
#include "runtime/arena.h"
#include "runtime/gate.h"
#include "runtime/read/read.h"
#include "runtime/rules_source.h"

typedef struct BatchTraining BatchTraining;

/* It lasts as long as the arena. The rules have PART_GATED, and `recall` is above 0 and below 1. */
BatchTraining *batch_training_open(Arena *arena, const Program *program, RulesSource rules,
                                   double recall);

/* Adds the positions of a path. False after an error. */
bool batch_training_read(BatchTraining *training, const char *path, const Decoders *decoders,
                         const Host *host);

typedef struct {
    const char *why_exact; /* or NULL; the rest is set only then */
    const TrainedFilter *filter;
    uint64_t positions, instances; /* in all three sets */

    /* Measured on a sample of the third set. */
    int tested, found;     /* instances */
    double searched_share; /* of the positions, those that the filter admits */
} BatchResult;

/* Call it once for each target, after the last path. */
BatchResult batch_training_finish(BatchTraining *training, int target);

#endif
