/* A model is trusted after a long enough run of right answers. Two biases could make a run
 * meaningless.
 *
 * Most criteria are seldom true, so a model that always says false has long runs. A run is
 * therefore kept for each answer, and must hold M true instances as well as M false ones.
 *
 * A small budget lets only short proofs finish, and those are not a fair sample. An instance
 * therefore counts only if its proof began with a budget well above the mean cost. */
#include "compiler/play/classifier.h"

#include "compiler/fit/train/kind.h"
#include "compiler/interp/line_search.h"
#include "runtime/memory.h"

#include <stdlib.h>

enum {
    LOOKUP_NODES = 1, /* the cost, in nodes, of a table lookup and of a prediction */
    GUESS_NODES = 2,
    AMPLE = 2,              /* times the mean cost */
    PROOFS_AVERAGED = 1024, /* the mean cost is that of about so many recent proofs */
    REPLAY_CAPACITY = 1 << 15,
    RULE_OF_THREE = 3 /* a learner that errs at rate e has a run of 3 / e one time in twenty */
};

/* One call of classifier_ask, with all the nested questions that it leads to. */
typedef struct {
    Prover prover; /* first, so that the delegate can find the rest */
    Classifier *classifier;
    double reliability;
    uint64_t guesses; /* a proof during which this stays the same is exact */
} ClassifierCall;

Classifier *classifier_new(const Program *program, const Rules *rules, ClassifierOptions options)
{
    const Game *game = &program->domain->game;
    Classifier *classifier = memory_new(1, sizeof *classifier);
    *classifier =
        (Classifier){program,
                     rules,
                     options,
                     .random = random_seeded(options.seed),
                     .table = transposition_table_open(game, options.table_size),
                     .models = memory_new((size_t)program->concept_count, sizeof(ConceptModel))};
    encoder_open(&classifier->encoder, game,
                 FEATURE_FLAGS | (program->asks_side ? FEATURE_SIDE : 0));
    return classifier;
}

void classifier_free(Classifier *classifier)
{
    if (!classifier)
        return;
    for (int i = 0; i < classifier->program->concept_count; i++) {
        ConceptModel *model = &classifier->models[i];
        learner_free(model->fast);
        free(model->replay[false].states);
        free(model->replay[true].states);
    }
    free(classifier->table.entries);
    fixpoint_cache_free(&classifier->fixpoints);
    free(classifier->models);
    free(classifier);
}

bool classifier_trusts(const Classifier *classifier, const Concept *concept, bool answer,
                       double reliability)
{
    const ModelStats *stats = &classifier->models[concept->index].stats;
    const uint64_t *since = stats->since[answer];
    uint64_t run = since[false] < since[true] ? since[false] : since[true];
    return stats->instances >= classifier->options.instances &&
           (double)run * (CERTAINTY - reliability) >= RULE_OF_THREE;
}

/* Are proofs so cheap that no model could be faster? */
static bool is_cheap(const ModelStats *stats)
{
    return stats->proofs >= PROOFS_AVERAGED / 2 &&
           stats->spent <= stats->proofs * (LOOKUP_NODES + GUESS_NODES);
}

static bool is_ample(const ModelStats *stats, uint64_t budget)
{
    return (double)budget * (double)stats->proofs >= AMPLE * (double)stats->spent;
}

static bool prove(ClassifierCall *call, const Concept *concept, const Word *state)
{
    ModelStats *stats = &call->classifier->models[concept->index].stats;
    uint64_t budget = call->prover.budget;
    bool holds = search_concept(&call->prover, concept, state);
    stats->spent += budget - call->prover.budget;
    stats->proofs += !call->prover.exhausted;
    if (stats->proofs == PROOFS_AVERAGED) {
        stats->spent /= 2;
        stats->proofs /= 2;
    }
    return holds;
}

static bool prove_and_cache(ClassifierCall *call, const Concept *concept, const Word *state)
{
    uint64_t guesses = call->guesses;
    bool holds = prove(call, concept, state);
    if (!call->prover.exhausted && call->guesses == guesses)
        transposition_table_write(&call->classifier->table,
                                  (CachedProof){concept->index, holds, state});
    return holds;
}

/* The model is created when it is first needed. */
static Learner *fast_definition(Classifier *classifier, const Concept *concept)
{
    Learner **fast = &classifier->models[concept->index].fast;
    if (!*fast)
        *fast = learner_new(
            classifier->options.method, &classifier->encoder.schema,
            (LearnerConfig){.seed = classifier->options.seed + (uint32_t) concept->index});
    return *fast;
}

/* Experience replay: stores an instance, and returns a random stored one, balanced by answer. */
static const Word *replay_exchange(Classifier *classifier, ReplayBuffer replay[2],
                                   const Word *state, bool *holds)
{
    const Game *game = classifier->rules->game;
    ReplayBuffer *buffer = &replay[*holds];
    if (!buffer->states)
        buffer->states = memory_resize(NULL, REPLAY_CAPACITY, state_size(game));
    state_copy(game, state_nth(game, buffer->states, buffer->count++ % REPLAY_CAPACITY), state);
    if (random_below(&classifier->random, 2) && replay[!*holds].count > 0)
        *holds = !*holds;
    buffer = &replay[*holds];
    uint64_t instance = random_next(&classifier->random) % buffer->count;
    return state_nth(game, buffer->states, instance % REPLAY_CAPACITY);
}

/* A search yields runs of similar instances, and a network that is trained on them in order forgets
 * the rest. The other learners do not forget. */
static void train(Classifier *classifier, ConceptModel *model, const Word *state, bool holds)
{
    if (model->fast->kind->is_network)
        state = replay_exchange(classifier, model->replay, state, &holds);
    Input buffer[ATTRIBUTE_MAX];
    learner_update(model->fast, encoder_encode(&classifier->encoder, state, buffer), holds);
}

static void keep_score(ModelStats *stats, Verdict guess, bool holds)
{
    stats->instances++;
    stats->since[false][holds]++;
    stats->since[true][holds]++;
    if (guess == (Verdict)!holds)
        stats->since[guess][false] = stats->since[guess][true] = 0;
}

static bool guess_or_learn(ClassifierCall *call, const Concept *concept, const Word *state)
{
    Classifier *classifier = call->classifier;
    ModelStats *stats = &classifier->models[concept->index].stats;
    Input buffer[ATTRIBUTE_MAX];
    Verdict guess = learner_predict(fast_definition(classifier, concept),
                                    encoder_encode(&classifier->encoder, state, buffer), 0);
    bool fair = is_ample(stats, call->prover.budget);
    bool trusted = guess != VERDICT_UNKNOWN &&
                   classifier_trusts(classifier, concept, guess, call->reliability);
    if (trusted && (!fair || random_below(&classifier->random, SPOT_CHECK_EVERY) != 0)) {
        call->guesses++;
        stats->guesses++;
        return prover_spend(&call->prover, GUESS_NODES) && guess;
    }
    bool holds = prove_and_cache(call, concept, state);
    if (fair && !call->prover.exhausted) {
        stats->checks += trusted;
        stats->caught += trusted && guess != (Verdict)holds;
        keep_score(stats, guess, holds);
        train(classifier, &classifier->models[concept->index], state, holds);
    }
    return holds;
}

static bool classify(Prover *prover, const Concept *concept, const Word *state)
{
    ClassifierCall *call = (ClassifierCall *)prover;
    Classifier *classifier = call->classifier;
    if (is_cheap(&classifier->models[concept->index].stats))
        return !prover->exhausted && prove(call, concept, state);
    if (!prover_spend(prover, LOOKUP_NODES))
        return false;
    Verdict cached = transposition_table_find(&classifier->table, concept->index, state);
    if (cached != VERDICT_UNKNOWN)
        return cached;
    return (classifier->options.method ? guess_or_learn : prove_and_cache)(call, concept, state);
}

Verdict classifier_ask(Classifier *classifier, const Concept *concept, const Word *state,
                       uint64_t *budget, double reliability)
{
    ClassifierCall call = {{classifier->program, classifier->rules, *budget,
                            .fixpoints = &classifier->fixpoints, .delegate = classify},
                           classifier,
                           .reliability = reliability};
    bool holds = classify(&call.prover, concept, state);
    *budget = call.prover.budget;
    return call.prover.exhausted ? VERDICT_UNKNOWN : (Verdict)holds;
}

float classifier_belief(Classifier *classifier, const Concept *concept, const Word *state,
                        uint64_t *budget)
{
    const ConceptModel *model = &classifier->models[concept->index];
    if (!model->fast || model->stats.instances < classifier->options.instances ||
        *budget < GUESS_NODES)
        return 0;
    *budget -= GUESS_NODES;
    Input buffer[ATTRIBUTE_MAX];
    return learner_confidence(model->fast, encoder_encode(&classifier->encoder, state, buffer), 0);
}
