#include "compiler/play/model_cost.h"

#include "compiler/fit/train/complex.h"

enum {
    INPUTS_PER_NODE = 10, /* of a network with the default hidden layer */
    SAMPLING_NODES = 3,   /* for one trial of a network's stochastic units */
    ARP_TRIALS = 8,
    WORDS_PER_NODE = 32,    /* of a symbolic learner's complexes */
    NODES_PER_RELEARNED = 2 /* AQ's search for new complexes, for each stored instance */
};

uint64_t model_prediction_cost(const LearnerKind *kind, const Learner *learner, int inputs)
{
    uint64_t cost = 1 + (uint64_t)inputs / INPUTS_PER_NODE;
    if (kind->is_network || !learner)
        return cost + 1;
    const BitRows *cover = &((const SymbolicLearner *)learner)->cover;
    return cost + cover->count * (uint64_t)cover->words / WORDS_PER_NODE;
}

uint64_t model_training_cost(const LearnerKind *kind, const Learner *learner, int inputs,
                             uint64_t relearned)
{
    uint64_t trials = kind == &arp_kind ? ARP_TRIALS : kind == &arp_plain_kind;
    return 2 * model_prediction_cost(kind, learner, inputs) + trials * SAMPLING_NODES +
           (kind == &aq_kind ? relearned * NODES_PER_RELEARNED : 0);
}
