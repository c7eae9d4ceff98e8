/* A model is trusted after a long enough run of right answers. Two biases could make a run
 * meaningless.
 *
 * Most criteria are seldom true, so a model that always says false has long runs. A run is
 * therefore kept for each answer, and must hold M true instances as well as M false ones.
 *
 * A small budget lets only short proofs finish, and those are not a fair sample. An instance
 * therefore counts only if its proof began with a budget well above the mean cost.
 *
 * A model saves nothing until it has been trained, so it is advanced a small share of what its
 * concept's proofs cost, up to a limit. Only a concept whose proofs cost much more than a training
 * step gets this trial. A model that never pays therefore wastes a bounded amount, and then rests.
 */
#include "compiler/play/classifier.h"

#include "compiler/fit/train/kind.h"
#include "compiler/interp/line_search.h"
#include "compiler/interp/static_exchange.h"
#include "compiler/play/model_cost.h"
#include "runtime/memory.h"

#include <stdlib.h>

enum {
    LOOKUP_NODES = 1,       /* the cost of a table lookup */
    CHEAP_NODES = 3,        /* a proof of no more is not worth a lookup */
    TRIAL_SHARE = 32,       /* one node is advanced for so many of proofs */
    TRIAL_MAX = 1 << 20,    /* nodes, for one model in one run */
    TRIAL_RATIO = 3,        /* of a proof's mean cost to a training step's, at least */
    AMPLE = 2,              /* times the mean cost */
    PROOFS_AVERAGED = 1024, /* the mean cost is that of about so many recent proofs */
    PROOFS_MEASURED = 256,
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

/* The mean cost of a proof, or 0 until enough have been measured. */
static uint64_t proof_cost(const ModelStats *stats)
{
    return stats->proofs >= PROOFS_MEASURED ? stats->spent / stats->proofs : 0;
}

static bool is_cheap(const ModelStats *stats)
{
    return stats->proofs >= PROOFS_AVERAGED / 2 && stats->spent <= stats->proofs * CHEAP_NODES;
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

/* A model that was loaded may be of another kind than new ones. */
static const LearnerKind *kind_of(const Classifier *classifier, const ConceptModel *model)
{
    return model->fast ? model->fast->kind : classifier->options.method;
}

uint64_t classifier_belief_cost(const Classifier *classifier, const Concept *concept,
                                const Word *state)
{
    const ConceptModel *model = &classifier->models[concept->index];
    return model_prediction_cost(kind_of(classifier, model), model->fast,
                                 exchange_piece_count(classifier->rules->game, state));
}

static uint64_t training_cost(const Classifier *classifier, const ConceptModel *model,
                              const Word *state, uint64_t relearned)
{
    return model_training_cost(kind_of(classifier, model), model->fast,
                               exchange_piece_count(classifier->rules->game, state), relearned);
}

/* The work has been done, so it is counted even if that takes the last of the budget. */
static void charge(ClassifierCall *call, ConceptModel *model, uint64_t nodes)
{
    uint64_t taken = nodes < call->prover.budget ? nodes : call->prover.budget;
    call->prover.budget -= taken;
    call->classifier->ordering_training += call->reliability == CERTAINTY ? taken : 0;
    model->account.cost += (int64_t)nodes;
}

static bool guess_or_learn(ClassifierCall *call, const Concept *concept, const Word *state)
{
    Classifier *classifier = call->classifier;
    ConceptModel *model = &classifier->models[concept->index];
    ModelStats *stats = &model->stats;
    Input buffer[ATTRIBUTE_MAX];
    Verdict guess = learner_predict(fast_definition(classifier, concept),
                                    encoder_encode(&classifier->encoder, state, buffer), 0);
    charge(call, model, classifier_belief_cost(classifier, concept, state));
    bool fair = is_ample(stats, call->prover.budget);
    bool trusted = guess != VERDICT_UNKNOWN &&
                   classifier_trusts(classifier, concept, guess, call->reliability);
    if (trusted && (!fair || random_below(&classifier->random, SPOT_CHECK_EVERY) != 0)) {
        call->guesses++;
        stats->guesses++;
        model->account.saved += (int64_t)proof_cost(stats);
        return guess;
    }
    bool holds = prove_and_cache(call, concept, state);
    if (fair && !call->prover.exhausted) {
        stats->checks += trusted;
        stats->caught += trusted && guess != (Verdict)holds;
        keep_score(stats, guess, holds);
        train(classifier, model, state, holds);
        charge(call, model,
               training_cost(classifier, model, state,
                             guess == (Verdict)holds ? 0 : stats->instances));
    }
    return holds;
}

/* Advances a model its share of one more proof, if its trial could end in its being used. */
static void advance(const Classifier *classifier, ConceptModel *model, const Word *state)
{
    uint64_t proof = proof_cost(&model->stats), step = training_cost(classifier, model, state, 0);
    uint64_t needed = classifier->options.instances;
    needed -= needed < model->stats.instances ? needed : model->stats.instances;
    if (proof >= TRIAL_RATIO * step && needed * step <= TRIAL_MAX &&
        model->account.observed < (int64_t)TRIAL_MAX * TRIAL_SHARE)
        model->account.observed += (int64_t)proof;
}

static bool uses_model(const ClassifierCall *call, const Concept *concept, const Word *state)
{
    const Classifier *classifier = call->classifier;
    ConceptModel *model = &classifier->models[concept->index];
    if (!classifier->options.method || classifier->options.eager)
        return classifier->options.method;
    if ((call->reliability == CERTAINTY && !model->orders_moves) ||
        (!model->fast && !classifier->starts_models))
        return false;
    advance(classifier, model, state);
    const ModelAccount *account = &model->account;
    return account->saved + account->observed / TRIAL_SHARE > account->cost;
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
    return (uses_model(call, concept, state) ? guess_or_learn : prove_and_cache)(call, concept,
                                                                                 state);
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
    if (!model->fast || model->stats.instances < classifier->options.instances)
        return 0;
    uint64_t cost = classifier_belief_cost(classifier, concept, state);
    if (*budget < cost)
        return 0;
    *budget -= cost;
    Input buffer[ATTRIBUTE_MAX];
    return learner_confidence(model->fast, encoder_encode(&classifier->encoder, state, buffer), 0);
}
