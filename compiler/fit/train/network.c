/* A step touches only the rows of the inputs that are on. Sums are taken in a fixed order, and with
 * no help from libm, so that a seed gives the same weights everywhere. */
#include "compiler/fit/train/kind.h"

#include <string.h>

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t LaneMask __attribute__((vector_size(16)));
typedef uint32_t Noise __attribute__((vector_size(16)));

enum { LANES = 4, TILE = HIDDEN_STEP / LANES, HIDDEN_DEFAULT = 64, TRIALS = 8 };

typedef Lanes HiddenLayer[HIDDEN_MAX / LANES];

#define INITIAL_SPREAD 0.3F
#define INITIAL_BIAS 0.2F
#define RATE 0.03F
#define ERROR_MIN 0.002F /* an error that is not worth a step */
#define MARGIN 0.1F
#define ARP_RATE 0.6F
#define ARP_PENALTY 2e-6F /* Barto's lambda: the share of that rate at which a penalty acts */
#define REWARD_RANGE 128
#define PLAIN_RATE 0.05F
#define PLAIN_PENALTY 0.01F

static int count_lanes(const Network *network)
{
    return network->learner.config.hidden / LANES;
}

static Lanes *row_of(const Network *network, float *rows, int row)
{
    return (Lanes *)(rows + row * network->learner.config.hidden);
}

static size_t count_weights(const Learner *learner)
{
    LearnerConfig config = learner->config;
    return (size_t)(schema_inputs(&learner->schema) + 1 + config.outputs) * (size_t)config.hidden +
           (size_t)config.outputs;
}

static void open_network(Learner *learner)
{
    Network *network = (Network *)learner;
    int hidden = learner->config.hidden ? learner->config.hidden : HIDDEN_DEFAULT;
    hidden = learner->config.hidden = (hidden + HIDDEN_STEP - 1) / HIDDEN_STEP * HIDDEN_STEP;
    network->rate_scale = 1;
    network->of_inputs = ARENA_ARRAY(&learner->arena, float, count_weights(learner));
    network->biases = network->of_inputs + schema_inputs(&learner->schema) * hidden;
    network->of_outputs = network->biases + hidden;
    network->output_biases = network->of_outputs + learner->config.outputs * hidden;
    for (float *weight = network->of_inputs; weight < network->output_biases; weight++)
        *weight = INITIAL_SPREAD * ((float)random_below(&learner->random, 1 << 16) / (1 << 15) - 1);
    for (int i = 0; i < hidden; i++)
        network->biases[i] += INITIAL_BIAS;
}

void network_copy_weights(Network *copy, const Network *network)
{
    memcpy(copy->of_inputs, network->of_inputs, count_weights(&network->learner) * sizeof(float));
}

static void transfer(Learner *learner, Serializer *serializer)
{
    serializer_transfer(serializer, ((Network *)learner)->of_inputs,
                        count_weights(learner) * sizeof(float));
}

static Lanes where(LaneMask mask, Lanes value)
{
    return (Lanes)(mask & (LaneMask)value);
}

static Lanes clamp(Lanes sum)
{
    return where((sum > 0) & (sum < 1), sum) + where(sum >= 1, (Lanes){1, 1, 1, 1});
}

/* A tile's sums stay in registers while the inputs go by. */
static void activate(const Network *network, Instance instance, HiddenLayer activation)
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
            activation[first + j] = clamp(sums[j]);
    }
}

static void add_row(const Network *network, Lanes *restrict row, const Lanes *restrict change)
{
    for (int first = 0, count = count_lanes(network); first < count; first += TILE)
#pragma GCC unroll TILE
        for (int j = 0; j < TILE; j++)
            row[first + j] += change[first + j];
}

static void adjust_hidden(Network *network, Instance instance, const HiddenLayer change)
{
    add_row(network, (Lanes *)network->biases, change);
    for (int i = 0; i < instance.count; i++)
        add_row(network, row_of(network, network->of_inputs, instance.on[i]), change);
}

static float sum_output(const Network *network, const HiddenLayer activation, int output)
{
    const Lanes *row = row_of(network, network->of_outputs, output);
    Lanes sum = {0};
    for (int i = 0; i < count_lanes(network); i++)
        sum += row[i] * activation[i];
    return network->output_biases[output] + ((sum[0] + sum[1]) + (sum[2] + sum[3]));
}

static void adjust_outputs(Network *network, const HiddenLayer activation, const float *errors)
{
    for (int output = 0; output < network->learner.config.outputs; output++) {
        Lanes *row = row_of(network, network->of_outputs, output);
        float step = network->rate_scale * RATE * errors[output];
        for (int i = 0, count = count_lanes(network); i < count; i++)
            row[i] += step * activation[i];
        network->output_biases[output] += step;
    }
}

/* The logistic function, with (1 + x / 64)^64 for e^x. */
static float sigmoid(float sum)
{
    float size = sum < 0 ? -sum : sum, power = 1 + (size < 32 ? size : 32) / 64;
    for (int i = 0; i < 6; i++)
        power *= power;
    return (sum < 0 ? 1 : power) / (1 + power);
}

/* For each output, the label minus its activation, or 0 if the label is unknown. False if none
 * is worth a step. */
static bool find_errors(const Network *network, const HiddenLayer activation, LabelBits labels,
                        float *errors)
{
    bool erred = false;
    for (int i = 0; i < network->learner.config.outputs; i++) {
        errors[i] = labels.known >> i & 1 ? (float)(labels.holds >> i & 1) -
                                                sigmoid(sum_output(network, activation, i))
                                          : 0;
        erred |= errors[i] < -ERROR_MIN || errors[i] > ERROR_MIN;
    }
    return erred;
}

static float output_sum(const Learner *learner, Instance instance, int output)
{
    HiddenLayer activation;
    activate((const Network *)learner, instance, activation);
    return sum_output((const Network *)learner, activation, output);
}

static Verdict predict(const Learner *learner, Instance instance, int output)
{
    return output_sum(learner, instance, output) > 0 ? VERDICT_TRUE : VERDICT_FALSE;
}

static float confidence(const Learner *learner, Instance instance, int output)
{
    return sigmoid(output_sum(learner, instance, output));
}

bool network_is_confident(const Network *network, Instance instance, LabelBits labels)
{
    HiddenLayer activation;
    activate(network, instance, activation);
    for (uint32_t known = labels.known; known; known &= known - 1) {
        int output = __builtin_ctz(known);
        float sum = sum_output(network, activation, output);
        if ((labels.holds >> output & 1 ? sum : -sum) < MARGIN)
            return false;
    }
    return true;
}

/* Descends the gradient of the cross-entropy. */
static void train_backprop(Learner *learner, Instance instance, LabelBits labels)
{
    Network *network = (Network *)learner;
    HiddenLayer activation, change;
    float errors[OUTPUT_MAX];
    activate(network, instance, activation);
    if (!find_errors(network, activation, labels, errors))
        return;
    for (int i = 0; i < count_lanes(network); i++) {
        Lanes gradient = {0};
        for (int output = 0; output < learner->config.outputs; output++)
            gradient += errors[output] * row_of(network, network->of_outputs, output)[i];
        change[i] =
            where((activation[i] > 0) & (activation[i] < 1), network->rate_scale * RATE * gradient);
    }
    adjust_outputs(network, activation, errors);
    adjust_hidden(network, instance, change);
}

/* Each unit fires with its activation as the probability. */
static void fire(Network *network, const HiddenLayer activation, HiddenLayer fired)
{
    uint64_t seeds[2] = {random_next(&network->learner.random), 0};
    seeds[1] = random_next(&network->learner.random);
    Noise noise;
    memcpy(&noise, seeds, sizeof noise);
    for (int i = 0; i < count_lanes(network); i++) {
        noise ^= noise << 13;
        noise ^= noise >> 17;
        noise ^= noise << 5;
        Lanes uniform = __builtin_convertvector((LaneMask)(noise >> 8), Lanes) / (1 << 24);
        fired[i] = where(uniform < activation[i], (Lanes){1, 1, 1, 1});
    }
}

/* From 0 to 1: how far the sums of the outputs lie on the right side, each weighed by its error. */
static float reward_for(const Network *network, const HiddenLayer fired, const float *errors)
{
    float margin = 0;
    for (int output = 0; output < network->learner.config.outputs; output++)
        margin += errors[output] * sum_output(network, fired, output);
    return clamp((Lanes){0.5F + margin / REWARD_RANGE})[0];
}

/* Associative Reward-Penalty. The outputs follow the delta rule. Hidden units get no
 * gradient: they fire at random, in several trials, and in each all get one reward r. A unit with
 * activation p that fired y, which is 0 or 1, is to move by
 *
 *     r (y - p) + lambda (1 - r) (1 - y - p).
 *
 * A baseline is subtracted from the first r: the reward of the activations themselves. As y - p has
 * a mean of 0, that leaves the mean step as it is, and removes most of its noise. */
static void train_arp(Learner *learner, Instance instance, LabelBits labels)
{
    Network *network = (Network *)learner;
    HiddenLayer activation, fired, change;
    float errors[OUTPUT_MAX] = {0};
    activate(network, instance, activation);
    if (!find_errors(network, activation, labels, errors))
        return;
    float baseline = reward_for(network, activation, errors), rate = network->rate_scale * ARP_RATE;
    memset(change, 0, sizeof(Lanes) * (size_t)count_lanes(network));
    for (int trial = 0; trial < TRIALS; trial++) {
        fire(network, activation, fired);
        float reward = reward_for(network, fired, errors);
        for (int i = 0; i < count_lanes(network); i++)
            change[i] += rate * (reward - baseline) * (fired[i] - activation[i]) +
                         rate * ARP_PENALTY * (1 - reward) * (1 - fired[i] - activation[i]);
    }
    adjust_outputs(network, activation, errors);
    adjust_hidden(network, instance, change);
}

/* The same rule as it was published: one trial, no baseline, and a reward of 1 minus the mean error
 * of the outputs. */
static void train_arp_plain(Learner *learner, Instance instance, LabelBits labels)
{
    Network *network = (Network *)learner;
    HiddenLayer activation, fired, change;
    float errors[OUTPUT_MAX] = {0}, reward = 1, rate = network->rate_scale * PLAIN_RATE;
    activate(network, instance, activation);
    fire(network, activation, fired);
    find_errors(network, fired, labels, errors);
    for (int i = 0; i < learner->config.outputs; i++)
        reward -= (errors[i] < 0 ? -errors[i] : errors[i]) / (float)learner->config.outputs;
    for (int i = 0; i < count_lanes(network); i++)
        change[i] = rate * reward * (fired[i] - activation[i]) +
                    rate * PLAIN_PENALTY * (1 - reward) * (1 - fired[i] - activation[i]);
    adjust_outputs(network, fired, errors);
    adjust_hidden(network, instance, change);
}

#define NETWORK_KIND(kind_name, train_step)                                                        \
    {                                                                                              \
        .name = (kind_name), .size = sizeof(Network), .open = open_network, .train = (train_step), \
        .predict = predict, .transfer = transfer, .is_network = true, .confidence = confidence     \
    }

const LearnerKind backprop_kind = NETWORK_KIND("backprop", train_backprop);
const LearnerKind arp_kind = NETWORK_KIND("arp", train_arp);
const LearnerKind arp_plain_kind = NETWORK_KIND("arp_plain", train_arp_plain);
