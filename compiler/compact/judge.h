/* A judge is a trained learner made fit for generated C: constant tables of whole numbers, which
 * give the same answers here and under every compiler. */
#ifndef WYL_COMPACT_JUDGE_H
#define WYL_COMPACT_JUDGE_H

#include "compiler/compact/method.h"
#include "runtime/train/learner.h"

typedef struct Judge Judge;

struct Judge {
    bool (*says)(const Judge *judge, Instance instance, int output);

    /* Prints `bool @iSTEM_judge(const unsigned *on, unsigned count)`. */
    void (*print)(const Judge *judge, int output, const char *stem, FILE *out);

    size_t bytes; /* of one output's tables, with its share of what is common */
    double work_per_input;
};

/* No instance may have more than `most_on` inputs on. */
const Judge *judge_network(Arena *arena, const Learner *network, int most_on);

/* Of a symbolic learner's cover. */
const Judge *judge_cover(Arena *arena, const Learner *symbolic);

#endif
