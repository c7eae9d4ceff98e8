/* The methods that are trained on a dataset: backprop, arp, arp_plain, shared, candidates and aq.
 */
#ifndef WYL_FIT_METHOD_TRAINED_H
#define WYL_FIT_METHOD_TRAINED_H

#include "compiler/fit/method.h"
#include "compiler/fit/train/training.h"

enum { EXAMPLES_MAX = 1 << 18 }; /* a larger dataset is sampled */

/* The concepts that `shared` trains one network for. They belong to one program, and there are
 * at most OUTPUT_MAX. */
typedef struct SharedTraining {
    int count;
    const Dataset **datasets;
    const struct TrainedModel *trained; /* NULL until the first of them is fitted */
} SharedTraining;

typedef struct {
    TrainResult report;
    uint32_t example_count;     /* for this concept */
    const LearningCurve *curve; /* NULL unless it was asked for */
    int output;                 /* this concept's, in the curve */
} Training;

extern const Method backprop_method, arp_method, arp_plain_method, shared_method, candidates_method,
    aq_method;

bool trained_is(const Method *method);
bool trained_is_network(const Method *method);

/* These take only a fit by one of those methods. */
const Training *trained_training(const Fit *fit);

/* Why it needed exceptions, as a phrase such as "did not converge"; or NULL if it needed none. */
const char *trained_shortfall(const Fit *fit);

#endif
