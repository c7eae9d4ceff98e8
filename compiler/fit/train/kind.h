/* What a kind of learner must supply. Its own struct begins with a Learner. */
#ifndef WYL_FIT_TRAIN_KIND_H
#define WYL_FIT_TRAIN_KIND_H

#include "compiler/fit/train/learner.h"
#include "runtime/arena.h"
#include "runtime/random.h"

struct Learner {
    const LearnerKind *kind;
    LearnerConfig config;
    Random random;
    Schema schema;
    Arena arena; /* holds all that its kind allocates */
};

/* Either reads or writes, so that one function can both save and load a learner. */
typedef struct {
    FILE *stream;
    bool loading, failed;
    size_t size; /* of the record that is being loaded */
} Serializer;

void serializer_transfer(Serializer *serializer, void *bytes, size_t size);

struct LearnerKind {
    const char *name;
    size_t size; /* of its struct */
    void (*open)(Learner *learner);
    void (*train)(Learner *learner, Instance instance, LabelBits labels);
    Verdict (*predict)(const Learner *learner, Instance instance, int output);
    void (*transfer)(Learner *learner, Serializer *serializer);

    /* The rest are optional. */
    bool is_network;
    float (*confidence)(const Learner *learner, Instance instance, int output);
    bool (*has_collapsed)(const Learner *learner);
    /* Batch training: store each example, and then fit them all at once. */
    void (*store)(Learner *learner, Instance instance, LabelBits labels);
    bool (*fit_stored)(Learner *learner); /* false if it reached a limit */
};

/* network.c: a neural network with one hidden layer. A hidden unit's activation is its weighted
 * sum, clamped between 0 and 1, and an output is true if its own sum is above 0. `backprop`,
 * `arp` and `arp_plain` are ways to train it. */

enum { HIDDEN_STEP = 16 };

/* All weights lie in one block, in rows of a weight for each hidden unit. */
typedef struct {
    Learner learner;
    float *of_inputs;  /* a row for each input */
    float *biases;     /* one row */
    float *of_outputs; /* a row for each output */
    float *output_biases;
    float rate_scale; /* multiplies the learning rate */
} Network;

/* Does it predict the known labels, by so wide a margin that rounding its weights will not matter?
 */
bool network_is_confident(const Network *network, Instance instance, LabelBits labels);

/* The two must be of the same schema and size. */
void network_copy_weights(Network *copy, const Network *network);

#endif
