/* A step touches only the rows of the inputs that are on. Sums are taken in a fixed order, and with
 * no help from libm, so that a seed gives the same weights everywhere. */
#include "compiler/fit/train/network.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(16)));
typedef uint32_t Noise __attribute__((vector_size(16)));

enum { LANES = 4, TILE = HIDDEN_STEP / LANES, HIDDEN_DEFAULT = 64, TRIALS = 8 };

typedef Lanes Layer[HIDDEN_MAX / LANES];

#define FIRST_SPREAD 0.3F
#define FIRST_BIAS 0.2F
#define RATE 0.03F
#define SETTLED 0.002F /* an error that is not worth a step */
#define MARGIN 0.1F
#define ARP_RATE 0.6F
#define ARP_PENALTY 2e-6F /* Barto's lambda: the share of that rate at which a penalty acts */
#define REWARD_RANGE 128

static int count_lanes(const Network *network)
{
    return network->learner.design.hidden / LANES;
}

static Lanes *row_of(const Network *network, float *rows, int row)
{
    return (Lanes *)(rows + row * network->learner.design.hidden);
}

static size_t count_weights(const Learner *learner)
{
    Design design = learner->design;
    return (size_t)(schema_inputs(&learner->schema) + 1 + design.outputs) * (size_t)design.hidden +
           (size_t)design.outputs;
}

static void open_network(Learner *learner)
{
    Network *network = (Network *)learner;
    int hidden = learner->design.hidden ? learner->design.hidden : HIDDEN_DEFAULT;
    hidden = learner->design.hidden = (hidden + HIDDEN_STEP - 1) / HIDDEN_STEP * HIDDEN_STEP;
    network->pace = 1;
    network->of_inputs = memory_new(count_weights(learner), sizeof(float));
    network->biases = network->of_inputs + schema_inputs(&learner->schema) * hidden;
    network->of_outputs = network->biases + hidden;
    network->output_biases = network->of_outputs + learner->design.outputs * hidden;
    for (float *weight = network->of_inputs; weight < network->output_biases; weight++)
        *weight = FIRST_SPREAD * ((float)random_below(&learner->random, 1 << 16) / (1 << 15) - 1);
    for (int i = 0; i < hidden; i++)
        network->biases[i] += FIRST_BIAS;
}

static void close_network(Learner *learner)
{
    free(((Network *)learner)->of_inputs);
}

void network_copy_weights(Network *copy, const Network *network)
{
    memcpy(copy->of_inputs, network->of_inputs, count_weights(&network->learner) * sizeof(float));
}

static void transfer(Learner *learner, Record *record)
{
    record_transfer(record, ((Network *)learner)->of_inputs,
                    count_weights(learner) * sizeof(float));
}

static Lanes where(Mask mask, Lanes value)
{
    return (Lanes)(mask & (Mask)value);
}

static Lanes cut(Lanes sum)
{
    return where((sum > 0) & (sum < 1), sum) + where(sum >= 1, (Lanes){1, 1, 1, 1});
}

/* A tile's sums stay in registers while the inputs go by. */
static void activate(const Network *network, Instance instance, Layer activity)
{
    for (int first = 0; first < count_lanes(network); first += TILE) {
        Lanes sums[TILE];
        memcpy(sums, network->biases + first * LANES, sizeof sums);
        for (int i = 0; i < instance.count; i++) {
            const Lanes *row = row_of(network, network->of_inputs, instance.on[i]) + first;
#pragma GCC unroll TILE
            for (int j = 0; j < TILE; j++)
                sums[j] += row[j];
        }
#pragma GCC unroll TILE
        for (int j = 0; j < TILE; j++)
            activity[first + j] = cut(sums[j]);
    }
}

static void add_row(const Network *network, Lanes *restrict row, const Lanes *restrict change)
{
    for (int first = 0, count = count_lanes(network); first < count; first += TILE)
#pragma GCC unroll TILE
        for (int j = 0; j < TILE; j++)
            row[first + j] += change[first + j];
}

static void adjust_hidden(Network *network, Instance instance, const Layer change)
{
    add_row(network, (Lanes *)network->biases, change);
    for (int i = 0; i < instance.count; i++)
        add_row(network, row_of(network, network->of_inputs, instance.on[i]), change);
}

static float sum_output(const Network *network, const Layer activity, int output)
{
    const Lanes *row = row_of(network, network->of_outputs, output);
    Lanes sum = {0};
    for (int i = 0; i < count_lanes(network); i++)
        sum += row[i] * activity[i];
    return network->output_biases[output] + ((sum[0] + sum[1]) + (sum[2] + sum[3]));
}

static void adjust_outputs(Network *network, const Layer activity, const float *errors)
{
    for (int output = 0; output < network->learner.design.outputs; output++) {
        Lanes *row = row_of(network, network->of_outputs, output);
        float step = network->pace * RATE * errors[output];
        for (int i = 0, count = count_lanes(network); i < count; i++)
            row[i] += step * activity[i];
        network->output_biases[output] += step;
    }
}

/* The logistic function, with (1 + x / 64)^64 for e^x. */
static float squash(float sum)
{
    float size = sum < 0 ? -sum : sum, power = 1 + (size < 32 ? size : 32) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return (sum < 0 ? 1 : power) / (1 + power);
}

/* For each output, the answer less its activity, or 0 where the answer is not known. False if none
 * is worth a step. */
static bool find_errors(const Network *network, const Layer activity, Answers answers,
                        float *errors)
{
    bool erred = false;
    for (int i = 0; i < network->learner.design.outputs; i++) {
        errors[i] = answers.known >> i & 1
                        ? (float)(answers.holds >> i & 1) - squash(sum_output(network, activity, i))
                        : 0;
        erred |= errors[i] < -SETTLED || errors[i] > SETTLED;
    }
    return erred;
}

static float respond(const Learner *learner, Instance instance, int output)
{
    Layer activity;
    activate((const Network *)learner, instance, activity);
    return sum_output((const Network *)learner, activity, output);
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    return respond(learner, instance, output) > 0 ? VERDICT_TRUE : VERDICT_FALSE;
}

static float belief(const Learner *learner, Instance instance, int output)
{
    return squash(respond(learner, instance, output));
}

bool network_is_sure(const Network *network, Instance instance, Answers answers)
{
    Layer activity;
    activate(network, instance, activity);
    for (uint32_t known = answers.known; known; known &= known - 1) {
        int output = __builtin_ctz(known);
        float sum = sum_output(network, activity, output);
        if ((answers.holds >> output & 1 ? sum : -sum) < MARGIN)
            return false;
    }
    return true;
}

/* Descends the gradient of the cross-entropy. */
static void teach_backprop(Learner *learner, Instance instance, Answers answers)
{
    Network *network = (Network *)learner;
    Layer activity, change;
    float errors[OUTPUT_MAX];
    activate(network, instance, activity);
    if (!find_errors(network, activity, answers, errors))
        return;
    for (int i = 0; i < count_lanes(network); i++) {
        Lanes blame = {0};
        for (int output = 0; output < learner->design.outputs; output++)
            blame += errors[output] * row_of(network, network->of_outputs, output)[i];
        change[i] = where((activity[i] > 0) & (activity[i] < 1), network->pace * RATE * blame);
    }
    adjust_outputs(network, activity, errors);
    adjust_hidden(network, instance, change);
}

/* Each unit fires with its activity as the chance. */
static void fire(Network *network, const Layer activity, Layer fired)
{
    uint64_t seeds[2] = {random_next(&network->learner.random), 0};
    seeds[1] = random_next(&network->learner.random);
    Noise noise;
    memcpy(&noise, seeds, sizeof noise);
    for (int i = 0; i < count_lanes(network); i++) {
        noise ^= noise << 13;
        noise ^= noise >> 17;
        noise ^= noise << 5;
        Lanes even = __builtin_convertvector((Mask)(noise >> 8), Lanes) / (1 << 24);
        fired[i] = where(even < activity[i], (Lanes){1, 1, 1, 1});
    }
}

/* From 0 to 1: how far the sums of the outputs lie on the right side, each weighed by its error. */
static float reward_for(const Network *network, const Layer fired, const float *errors)
{
    float lead = 0;
    for (int output = 0; output < network->learner.design.outputs; output++)
        lead += errors[output] * sum_output(network, fired, output);
    return cut((Lanes){0.5F + lead / REWARD_RANGE})[0];
}

/* Associative Reward-Penalty. The outputs follow the delta rule. Hidden units get no
 * gradient: they fire at random, in several trials, and in each all get one reward r. A unit with
 * activity p that fired y, which is 0 or 1, is to move by
 *
 *     r (y - p) + lambda (1 - r) (1 - y - p).
 *
 * The first r is taken less the reward of the activities themselves. As y - p has a mean of 0, that
 * leaves the mean step as it is, and removes most of its noise. */
static void teach_arp(Learner *learner, Instance instance, Answers answers)
{
    Network *network = (Network *)learner;
    Layer activity, fired, change;
    float errors[OUTPUT_MAX] = {0};
    activate(network, instance, activity);
    if (!find_errors(network, activity, answers, errors))
        return;
    float usual = reward_for(network, activity, errors), rate = network->pace * ARP_RATE;
    memset(change, 0, sizeof(Lanes) * (size_t)count_lanes(network));
    for (int trial = 0; trial < TRIALS; trial++) {
        fire(network, activity, fired);
        float reward = reward_for(network, fired, errors);
        for (int i = 0; i < count_lanes(network); i++)
            change[i] += rate * (reward - usual) * (fired[i] - activity[i]) +
                         rate * ARP_PENALTY * (1 - reward) * (1 - fired[i] - activity[i]);
    }
    adjust_outputs(network, activity, errors);
    adjust_hidden(network, instance, change);
}

const LearnerKind backprop_kind = {
    .name = "backprop",
    .size = sizeof(Network),
    .open = open_network,
    .close = close_network,
    .teach = teach_backprop,
    .predict = predict,
    .transfer = transfer,
    .is_network = true,
    .belief = belief,
};

const LearnerKind arp_kind = {
    .name = "arp",
    .size = sizeof(Network),
    .open = open_network,
    .close = close_network,
    .teach = teach_arp,
    .predict = predict,
    .transfer = transfer,
    .is_network = true,
    .belief = belief,
};
