/* The multiple concept classifier of Utgoff and Barto (section 2.5.1). Each concept of a program
 * has a slow definition, the test interpreter, and a fast one, a learner that the slow one trains.
 * Where a slow definition names a lower concept it asks the classifier, and so gains from what that
 * one has learned.
 *
 * Asked for CERTAINTY, it is exact: it answers only by proof, or from its transposition table of
 * proofs. One thread may use it. Equal questions in an equal order get equal answers. */
#ifndef WYL_PLAY_CLASSIFIER_H
#define WYL_PLAY_CLASSIFIER_H

#include "compiler/fit/train/learner.h"
#include "compiler/interp/interpreter.h"
#include "compiler/play/transposition_table.h"
#include "runtime/random.h"

#define CERTAINTY 1.0

enum { SPOT_CHECK_EVERY = 16, USUAL_INSTANCES = 1000, USUAL_NOTES = 1 << 18 };

typedef struct {
    const LearnerKind *method; /* NULL to train nothing */
    uint32_t seed;
    uint64_t instances; /* the report's N: a fast definition is not used before so many */
    size_t notes;       /* the size of the transposition table */
} TrainOptions;

/* What has become of one concept's learning problem. It is saved word by word. */
typedef struct {
    uint64_t instances; /* that the slow definition has taught */
    /* Since the fast definition last gave an answer wrongly: the false and the true instances. */
    uint64_t since[2][2];
    uint64_t spent, proofs;           /* nodes, and the answers that they bought; older ones fade */
    uint64_t guesses, checks, caught; /* fast answers used; spot checks; those that it failed */
} Standing;

/* The latest instances that had one answer. */
typedef struct {
    Word *states;
    uint64_t count; /* of all that there have been */
} Pool;

typedef struct {
    Learner *fast; /* NULL until it has a first instance */
    Standing standing;
    Pool pools[2]; /* by answer; not saved */
} Subproblem;

typedef struct {
    const Program *program;
    const Rules *rules; /* with INTERPRETER_PARTS; may be changed for an equal table */
    TrainOptions train_options;
    FeatureEncoder encoder;
    Random random;
    TranspositionTable transposition_table;
    FixpointCache fixpoints;
    Subproblem *subproblems; /* by concept */
} Classifier;

Classifier *classifier_new(const Program *program, const Rules *rules, TrainOptions train_options);
void classifier_free(Classifier *classifier);

/* Is the concept true of a settled, valid state? The nodes that it uses are taken from `*budget`.
 * `reliability` lies from 0 to CERTAINTY. */
Verdict classifier_ask(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget, double reliability);

/* How strongly the fast definition leans towards true, from 0 to 1, however unreliable it is. That
 * is good for choosing what to try first. It is 0 until there have been N instances. */
float classifier_hunch(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget);

/* Has it switched over to the fast definition, where that gives this answer? */
bool classifier_trusts(const Classifier *classifier, const Concept *concept, bool answer,
                       double reliability);

#endif
