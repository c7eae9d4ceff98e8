/* A trained model, quantized for generated C. It is made of constant tables of integers, so it
 * gives the same answers here and under every compiler. */
#ifndef WYL_FIT_QUANTIZED_MODEL_H
#define WYL_FIT_QUANTIZED_MODEL_H

#include "compiler/fit/method.h"
#include "compiler/fit/train/learner.h"

typedef struct QuantizedModel QuantizedModel;

struct QuantizedModel {
    bool (*predict)(const QuantizedModel *quantized, Instance instance, int output);

    /* Writes `bool STEM_model(const unsigned *on, unsigned count)`, of the inputs that are on. */
    void (*write_c)(const QuantizedModel *quantized, int output, const char *stem, CWriter *c);

    size_t bytes; /* of one output's tables, with its share of what is common */
    double work_per_input;
};

/* No instance may have more than `most_active` inputs on. */
const QuantizedModel *quantized_network(Arena *arena, const Learner *network, int most_active);

/* Of a symbolic learner's cover. */
const QuantizedModel *quantized_cover(Arena *arena, const Learner *symbolic);

#endif
