/* A neural network with one hidden layer. A hidden unit's activation is its weighted sum, clamped
 * between 0 and 1, and an output is true if its own sum is above 0. `backprop` and `arp` are two
 * ways to train it. */
#ifndef WYL_FIT_TRAIN_NETWORK_H
#define WYL_FIT_TRAIN_NETWORK_H

#include "compiler/fit/train/kind.h"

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
