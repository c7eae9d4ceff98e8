/* The multiple concept classifier of Utgoff and Barto (section 2.5.1). Each concept of a program
 * has a slow definition, which is a search by the test interpreter, and a fast one, which is a
 * model trained on the slow one's answers. A slow definition asks the classifier about the lower
 * concepts that it names, and so gains from their models.
 *
 * A model must pay for itself. Its predictions and its training are charged to the budget and to
 * its account, and it is used only while that account is in credit.
 *
 * With a reliability of CERTAINTY it is exact: every answer is a proof, or comes from its
 * transposition table of proofs. It is deterministic, and is for one thread. */
#ifndef WYL_PLAY_CLASSIFIER_H
#define WYL_PLAY_CLASSIFIER_H

#include "compiler/fit/train/learner.h"
#include "compiler/interp/interpreter.h"
#include "compiler/play/transposition_table.h"
#include "runtime/random.h"

#define CERTAINTY 1.0

enum { SPOT_CHECK_EVERY = 16, DEFAULT_MIN_INSTANCES = 1000, DEFAULT_TABLE_SIZE = 1 << 18 };

typedef struct {
    const LearnerKind *method; /* NULL to train nothing */
    uint32_t seed;
    uint64_t instances; /* the paper's N: a fast definition is not used before so many */
    size_t table_size;  /* entries in the transposition table */
    /* NULL, or the same concepts in other words: the text that a saved file is tied to. */
    const Program *identity;
    bool eager; /* every proof trains a model, whatever the accounts say */
} ClassifierOptions;

/* The statistics of one concept's model. They are saved in files with this layout. */
typedef struct {
    uint64_t instances; /* that the model has been trained on */
    /* By answer: the false and true instances since the model last gave that answer wrongly. */
    uint64_t since[2][2];
    uint64_t spent, proofs;           /* nodes spent, and proofs completed; both decay */
    uint64_t guesses, checks, caught; /* fast answers used; spot checks; those that it failed */
} ModelStats;

/* A ring of the latest instances that had one answer. */
typedef struct {
    Word *states;
    uint64_t count; /* of all that were ever added */
} ReplayBuffer;

/* What a model has cost and saved in this run, in nodes. */
typedef struct {
    int64_t cost, saved;
    int64_t observed; /* the cost of its concept's proofs, of which its trial gets a share */
} ModelAccount;

typedef struct {
    Learner *fast; /* NULL until it has a first instance */
    ModelStats stats;
    ReplayBuffer replay[2]; /* by answer; not saved */
    ModelAccount account;   /* not saved */
    bool orders_moves;      /* it is of use even where answers must be exact; set by the player */
} ConceptModel;

typedef struct {
    const Program *program;
    const Rules *rules; /* with INTERPRETER_PARTS; may be changed for an equal table */
    ClassifierOptions options;
    FeatureEncoder encoder;
    Random random;
    TranspositionTable table;
    FixpointCache fixpoints;
    ConceptModel *models;       /* by concept */
    bool starts_models;         /* a concept that has none may get one; set by the player */
    uint64_t ordering_training; /* nodes spent on models in exact questions; the player clears it */
} Classifier;

Classifier *classifier_new(const Program *program, const Rules *rules, ClassifierOptions options);
void classifier_free(Classifier *classifier);

/* Is the concept true of a settled, valid state? The nodes that it uses are taken from `*budget`.
 * `reliability` lies from 0 to CERTAINTY. */
Verdict classifier_ask(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget, double reliability);

/* The fast definition's belief that the concept is true, from 0 to 1, whether or not it is trusted.
 * This is for move ordering. It is 0 until there have been N instances. */
float classifier_belief(Classifier *classifier, const Concept *concept, const Word *state,
                        uint64_t *budget);

/* The cost of one belief about a state like this. */
uint64_t classifier_belief_cost(const Classifier *classifier, const Concept *concept,
                                const Word *state);

/* Is the fast definition used when it gives this answer? */
bool classifier_trusts(const Classifier *classifier, const Concept *concept, bool answer,
                       double reliability);

/* classifier_file.c: saves and loads what a classifier has learned. */

void classifier_save(const Classifier *classifier, FILE *out);

/* Loads into a new classifier, which after an error may only be freed. If the rules or concepts
 * have changed since the save, it sets `*stale` and loads the models, but no proofs or
 * statistics. */
bool classifier_load(Classifier *classifier, FILE *in, bool *stale, ErrorText *error);

#endif
