/* Two things would make a run of right answers worthless, and each has its guard.
 *
 * Most criteria are seldom true, so a learner that always says false has long runs. The run is
 * therefore kept for each answer, and must hold M true instances as well as M false ones.
 *
 * A small budget lets only short proofs finish, and those are no fair sample. An instance therefore
 * counts only if, before its proof began, the budget was ample for the usual one. */
#include "compiler/play/classifier.h"

#include "compiler/fit/train/kind.h"
#include "compiler/interp/line_search.h"
#include "runtime/memory.h"

#include <stdlib.h>

enum {
    LOOKUP_NODES = 1, /* what the transposition table and a learner are charged */
    GUESS_NODES = 2,
    AMPLE = 2,              /* times the usual cost */
    PROOFS_RECKONED = 1024, /* the usual cost is that of about so many recent proofs */
    POOL_SIZE = 1 << 15,
    RULE_OF_THREE = 3 /* a learner that errs at rate e has a run of 3 / e one time in twenty */
};

/* One question, with all that it leads to. */
typedef struct {
    Prover prover; /* first, so that the delegate can find the rest */
    Classifier *classifier;
    double reliability;
    uint64_t guesses; /* a proof during which this stays the same is exact */
} Question;

Classifier *classifier_new(const Program *program, const Rules *rules, TrainOptions train_options)
{
    const Game *game = &program->domain->game;
    Classifier *classifier = memory_new(1, sizeof *classifier);
    *classifier =
        (Classifier){program,
                     rules,
                     train_options,
                     .random = random_seeded(train_options.seed),
                     .transposition_table = transposition_table_open(game, train_options.notes),
                     .subproblems = memory_new((size_t)program->concept_count, sizeof(Subproblem))};
    encoder_open(&classifier->encoder, game, SEES_FLAGS | (program->asks_side ? SEES_SIDE : 0));
    return classifier;
}

void classifier_free(Classifier *classifier)
{
    if (!classifier)
        return;
    for (int i = 0; i < classifier->program->concept_count; i++) {
        Subproblem *subproblem = &classifier->subproblems[i];
        learner_free(subproblem->fast);
        free(subproblem->pools[false].states);
        free(subproblem->pools[true].states);
    }
    transposition_table_close(&classifier->transposition_table);
    fixpoint_cache_free(&classifier->fixpoints);
    free(classifier->subproblems);
    free(classifier);
}

bool classifier_trusts(const Classifier *classifier, const Concept *concept, bool answer,
                       double reliability)
{
    const Standing *standing = &classifier->subproblems[concept->index].standing;
    const uint64_t *since = standing->since[answer];
    uint64_t run = since[false] < since[true] ? since[false] : since[true];
    return standing->instances >= classifier->train_options.instances &&
           (double)run * (CERTAINTY - reliability) >= RULE_OF_THREE;
}

/* Then no other definition could be faster. */
static bool is_cheap(const Standing *standing)
{
    return standing->proofs >= PROOFS_RECKONED / 2 &&
           standing->spent <= standing->proofs * (LOOKUP_NODES + GUESS_NODES);
}

static bool is_ample(const Standing *standing, uint64_t budget)
{
    return (double)budget * (double)standing->proofs >= AMPLE * (double)standing->spent;
}

static bool prove(Question *question, const Concept *concept, const Word *state)
{
    Standing *standing = &question->classifier->subproblems[concept->index].standing;
    uint64_t budget = question->prover.budget;
    bool holds = search_concept(&question->prover, concept, state);
    standing->spent += budget - question->prover.budget;
    standing->proofs += !question->prover.exhausted;
    if (standing->proofs == PROOFS_RECKONED) {
        standing->spent /= 2;
        standing->proofs /= 2;
    }
    return holds;
}

static bool prove_and_note(Question *question, const Concept *concept, const Word *state)
{
    uint64_t guesses = question->guesses;
    bool holds = prove(question, concept, state);
    if (!question->prover.exhausted && question->guesses == guesses)
        transposition_table_write(&question->classifier->transposition_table,
                                  (Note){concept->index, holds, state});
    return holds;
}

/* The first instance sets the learning problem up. */
static Learner *fast_definition(Classifier *classifier, const Concept *concept)
{
    Learner **fast = &classifier->subproblems[concept->index].fast;
    if (!*fast)
        *fast = learner_new(
            classifier->train_options.method, &classifier->encoder.schema,
            (Design){.seed = classifier->train_options.seed + (uint32_t) concept->index});
    return *fast;
}

static Word *pooled(const Classifier *classifier, const Pool *pool, uint64_t instance)
{
    return pool->states + instance % POOL_SIZE * (size_t)classifier->rules->game->state_words;
}

/* Pools an instance, and gives an earlier one in exchange, whose answer is as often true as false.
 */
static const Word *exchange(Classifier *classifier, Pool pools[2], const Word *state, bool *holds)
{
    Pool *pool = &pools[*holds];
    if (!pool->states)
        pool->states = memory_resize(NULL, POOL_SIZE, state_size(classifier->rules->game));
    state_copy(classifier->rules->game, pooled(classifier, pool, pool->count++), state);
    if (random_below(&classifier->random, 2) && pools[!*holds].count > 0)
        *holds = !*holds;
    pool = &pools[*holds];
    return pooled(classifier, pool, random_next(&classifier->random) % pool->count);
}

/* A search yields its instances in runs of near twins, and a network that is taught so forgets the
 * rest. The other learners keep what they need. */
static void train(Classifier *classifier, Subproblem *subproblem, const Word *state, bool holds)
{
    if (subproblem->fast->kind->is_network)
        state = exchange(classifier, subproblem->pools, state, &holds);
    Input room[ATTRIBUTE_MAX];
    learner_teach(subproblem->fast, encoder_encode(&classifier->encoder, state, room), holds);
}

static void keep_score(Standing *standing, Verdict guess, bool holds)
{
    standing->instances++;
    standing->since[false][holds]++;
    standing->since[true][holds]++;
    if (guess == (Verdict)!holds)
        standing->since[guess][false] = standing->since[guess][true] = 0;
}

static bool guess_or_learn(Question *question, const Concept *concept, const Word *state)
{
    Classifier *classifier = question->classifier;
    Standing *standing = &classifier->subproblems[concept->index].standing;
    Input room[ATTRIBUTE_MAX];
    Verdict guess = learner_predict(fast_definition(classifier, concept),
                                    encoder_encode(&classifier->encoder, state, room), 0);
    bool fair = is_ample(standing, question->prover.budget);
    bool trusted = guess != VERDICT_UNKNOWN &&
                   classifier_trusts(classifier, concept, guess, question->reliability);
    if (trusted && (!fair || random_below(&classifier->random, SPOT_CHECK_EVERY) != 0)) {
        question->guesses++;
        standing->guesses++;
        return prover_spend(&question->prover, GUESS_NODES) && guess;
    }
    bool holds = prove_and_note(question, concept, state);
    if (fair && !question->prover.exhausted) {
        standing->checks += trusted;
        standing->caught += trusted && guess != (Verdict)holds;
        keep_score(standing, guess, holds);
        train(classifier, &classifier->subproblems[concept->index], state, holds);
    }
    return holds;
}

static bool classify(Prover *prover, const Concept *concept, const Word *state)
{
    Question *question = (Question *)prover;
    Classifier *classifier = question->classifier;
    if (is_cheap(&classifier->subproblems[concept->index].standing))
        return !prover->exhausted && prove(question, concept, state);
    if (!prover_spend(prover, LOOKUP_NODES))
        return false;
    Verdict noted =
        transposition_table_find(&classifier->transposition_table, concept->index, state);
    if (noted != VERDICT_UNKNOWN)
        return noted;
    return (classifier->train_options.method ? guess_or_learn : prove_and_note)(question, concept,
                                                                                state);
}

Verdict classifier_ask(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget, double reliability)
{
    Question question = {{classifier->program, classifier->rules, *budget,
                          .fixpoints = &classifier->fixpoints, .delegate = classify},
                         classifier,
                         .reliability = reliability};
    bool holds = classify(&question.prover, concept, state);
    *budget = question.prover.budget;
    return question.prover.exhausted ? VERDICT_UNKNOWN : (Verdict)holds;
}

float classifier_hunch(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget)
{
    const Subproblem *subproblem = &classifier->subproblems[concept->index];
    if (!subproblem->fast || subproblem->standing.instances < classifier->train_options.instances ||
        *budget < GUESS_NODES)
        return 0;
    *budget -= GUESS_NODES;
    Input room[ATTRIBUTE_MAX];
    return learner_belief(subproblem->fast, encoder_encode(&classifier->encoder, state, room), 0);
}
