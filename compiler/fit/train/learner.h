/* Supervised learners: neural networks, candidate elimination and AQ. A learner takes instances
 * with their labels, and predicts the labels of others. It knows nothing of rules or concepts. The
 * same seed and examples give the same learner. One thread may train it, or many may query it.
 *
 *     encoder_open(&encoder, game, FEATURE_FLAGS);
 *     Learner *learner = learner_new(&backprop_kind, &encoder.schema, (LearnerConfig){.seed = 1});
 *     learner_update(learner, encoder_encode(&encoder, state, buffer), true);
 *     Verdict guess = learner_predict(learner, encoder_encode(&encoder, other, buffer), 0);
 */
#ifndef WYL_FIT_TRAIN_LEARNER_H
#define WYL_FIT_TRAIN_LEARNER_H

#include "compiler/fit/train/features.h"
#include "runtime/error_text.h"
#include "runtime/verdict.h"

#include <stdio.h>

enum { HIDDEN_MAX = 512, OUTPUT_MAX = 32 };

typedef struct Learner Learner;
typedef struct LearnerKind LearnerKind;

/* A zero selects the default. Only networks have hidden units, or several outputs. */
typedef struct {
    uint32_t seed;
    int hidden;  /* units, which are rounded up to a multiple of 16 */
    int outputs; /* one for each concept; they share the hidden units */
} LearnerConfig;

/* An instance's labels. Each field has a bit for each output. */
typedef struct {
    uint32_t known, holds;
} LabelBits;

extern const LearnerKind backprop_kind, arp_kind, arp_plain_kind, candidates_kind, aq_kind;
extern const LearnerKind *const learner_kinds[]; /* ends with NULL */

const char *learner_kind_name(const LearnerKind *kind);

Learner *learner_new(const LearnerKind *kind, const Schema *schema, LearnerConfig config);
void learner_free(Learner *learner);

/* One training step, for a learner with one output. */
void learner_update(Learner *learner, Instance instance, bool holds);

/* Only candidate elimination ever returns VERDICT_UNKNOWN. */
Verdict learner_predict(const Learner *learner, Instance instance, int output);

/* Its confidence that the label is true, from 0 to 1. A symbolic learner gives only 0, 0.5 or 1. */
float learner_confidence(const Learner *learner, Instance instance, int output);

/* Is its version space empty, so that no hypothesis fits the examples? It then predicts nothing. */
bool learner_has_collapsed(const Learner *learner);

/* Writes a record with a version, a length and a checksum, so a file may hold several. */
void learner_save(const Learner *learner, FILE *out);

/* Reads one record, which must be of this schema. Training continues exactly as if it had not been
 * saved. Returns NULL with `error` set. */
Learner *learner_load(FILE *in, const Schema *schema, ErrorText *error);

#endif
