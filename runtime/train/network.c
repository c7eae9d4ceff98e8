/* A step touches only the rows of the inputs that are on. Sums are taken in a fixed order, and with
 * no help from libm, so that a seed gives the same weights everywhere. */
#include "runtime/train/network.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(16)));
typedef uint32_t Noise __attribute__((vector_size(16)));

enum { LANES = 4, TILE = HIDDEN_STEP / LANES, HIDDEN_DEFAULT = 128 };

typedef Lanes Layer[HIDDEN_MAX / LANES];

#define FIRST_SPREAD 0.3F
#define FIRST_BIAS 0.2F
#define BACKPROP_RATE 0.03F
#define SETTLED 0.002F /* an error that is not worth a step */
#define ARP_RATE 0.1F
#define ARP_PENALTY 0.01F /* Barto's lambda: the share of that rate at which a penalty acts */
#define ARP_OUTPUT_RATE 0.05F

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

static void adjust_output(Network *network, const Layer activity, int output, float step)
{
    Lanes *row = row_of(network, network->of_outputs, output);
    for (int i = 0, count = count_lanes(network); i < count; i++)
        row[i] += step * activity[i];
    network->output_biases[output] += step;
}

/* The logistic function, with (1 + x / 64)^64 for e^x. */
static float squash(float sum)
{
    float size = sum < 0 ? -sum : sum, power = 1 + (size < 32 ? size : 32) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return (sum < 0 ? 1 : power) / (1 + power);
}

/* The answer less the output, or 0 where the answer is not known. */
static float error_of(const Network *network, const Layer activity, Answers answers, int output)
{
    if (!(answers.known >> output & 1))
        return 0;
    return (float)(answers.holds >> output & 1) - squash(sum_output(network, activity, output));
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    Layer activity;
    activate((const Network *)learner, instance, activity);
    return sum_output((const Network *)learner, activity, output) > 0 ? VERDICT_TRUE
                                                                      : VERDICT_FALSE;
}

/* Descends the gradient of the cross-entropy. */
static void teach_backprop(Learner *learner, Instance instance, Answers answers)
{
    Network *network = (Network *)learner;
    int count = count_lanes(network);
    Layer activity, change;
    bool erred = false;
    activate(network, instance, activity);
    for (int output = 0; output < learner->design.outputs; output++) {
        float error = error_of(network, activity, answers, output), step = BACKPROP_RATE * error;
        if (error > -SETTLED && error < SETTLED)
            continue;
        const Lanes *row = row_of(network, network->of_outputs, output);
        for (int i = 0; i < count; i++)
            change[i] = where((activity[i] > 0) & (activity[i] < 1), step * row[i]) +
                        (erred ? change[i] : (Lanes){0});
        adjust_output(network, activity, output, step);
        erred = true;
    }
    if (erred)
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

/* Associative Reward-Penalty, as Barto and Jordan (1987) apply it to a supervised task. The outputs
 * follow the delta rule. Hidden units get no gradient, only one reward for all, which is 1 less the
 * mean error. A reward moves each towards what it did, and a penalty towards the opposite. */
static void teach_arp(Learner *learner, Instance instance, Answers answers)
{
    Network *network = (Network *)learner;
    Layer activity, fired, change;
    activate(network, instance, activity);
    fire(network, activity, fired);
    float penalty = 0;
    for (int output = 0; output < learner->design.outputs; output++) {
        float error = error_of(network, fired, answers, output);
        penalty += (error < 0 ? -error : error) / (float)learner->design.outputs;
        adjust_output(network, fired, output, ARP_OUTPUT_RATE * error);
    }
    for (int i = 0; i < count_lanes(network); i++)
        change[i] = ARP_RATE * ((1 - penalty) * (fired[i] - activity[i]) +
                                ARP_PENALTY * penalty * (1 - fired[i] - activity[i]));
    adjust_hidden(network, instance, change);
}

const LearnerKind backprop_kind = {"backprop",     sizeof(Network), open_network, close_network,
                                   teach_backprop, predict,         transfer};
const LearnerKind arp_kind = {"arp",     sizeof(Network), open_network, close_network,
                              teach_arp, predict,         transfer};
