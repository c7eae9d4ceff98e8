/* Learners: each is shown instances with their answers, and guesses the answers of others. The same
 * seed and the same lessons give the same learner. One thread may teach it, or many may ask it.
 *
 *     encoder_open(&encoder, game, SEES_FLAGS);
 *     Learner *learner = learner_new(&backprop_kind, &encoder.schema, (Design){.seed = 1});
 *     learner_teach(learner, encoder_encode(&encoder, state, room), true);
 *     Verdict guess = learner_predict(learner, encoder_encode(&encoder, other, room), 0);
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

/* A zero leaves the choice to the kind. Only networks have hidden units, or several outputs. */
typedef struct {
    uint32_t seed;
    int hidden;  /* units, which are rounded up to a multiple of 16 */
    int outputs; /* one for each concept; they share the hidden units */
} Design;

/* Each has a bit for each output. */
typedef struct {
    uint32_t known, holds;
} Answers;

extern const LearnerKind backprop_kind, arp_kind, candidates_kind, aq_kind;
extern const LearnerKind *const learner_kinds[]; /* ends with NULL */

const char *learner_kind_name(const LearnerKind *kind);

Learner *learner_new(const LearnerKind *kind, const Schema *schema, Design design);
void learner_free(Learner *learner);

/* Each takes one step. The first is for a learner with one output. */
void learner_teach(Learner *learner, Instance instance, bool holds);

/* Only candidate elimination ever says that it does not know. */
Verdict learner_predict(const Learner *learner, Instance instance, int output);

/* How strongly it leans towards true, from 0 to 1. Only a network has more than three degrees. */
float learner_belief(const Learner *learner, Instance instance, int output);

/* Has it found that nothing in its language fits its lessons? It then knows no answer. */
bool learner_has_collapsed(const Learner *learner);

/* Writes a record that knows its own version, length and checksum, so a file may hold several. */
void learner_save(const Learner *learner, FILE *out);

/* Reads one record, which must be of this schema. The learner goes on as the saved one would have.
 * NULL with the cause. */
Learner *learner_load(FILE *in, const Schema *schema, ErrorText *cause);

#endif
