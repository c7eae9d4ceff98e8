/* A neural network quantized to integers. Hidden sums have 16 bits and an output's has 32, with
 * scales that keep any instance from overflowing them. The loops have a fixed length, and so
 * vectorise. */
#include "compiler/fit/quantized_model.h"

#include "compiler/fit/train/kind.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

/* An activation of 1 is scaled to FULL_MAX, or to less if the weights are large. The ranges leave a
 * margin for rounding errors. */
enum { FULL_MAX = 2048, HIDDEN_RANGE = 32000, OUTPUT_RANGE = 2000000000, LANES_ASSUMED = 16 };

typedef struct {
    QuantizedModel quantized;
    int inputs, hidden, outputs;
    int32_t full;        /* stands for an activation of 1 */
    int32_t *of_inputs;  /* a row for each input, and then the biases */
    int32_t *of_outputs; /* a row for each output */
    int32_t output_biases[OUTPUT_MAX];
} QuantizedNetwork;

static double largest(const float *weights, int count, int stride)
{
    double most = 0;
    for (int i = 0; i < count; i++)
        most = fmax(most, fabsf(weights[i * stride]));
    return most;
}

static void round_all(int32_t *rounded, const float *weights, int count, double scale)
{
    for (int i = 0; i < count; i++)
        rounded[i] = (int32_t)lround(weights[i] * scale);
}

static void round_hidden(QuantizedNetwork *rounded, const Network *network, int most_active)
{
    double largest_sum = 1;
    for (int unit = 0; unit < rounded->hidden; unit++)
        largest_sum =
            fmax(largest_sum, fabsf(network->biases[unit]) +
                                  most_active * largest(network->of_inputs + unit, rounded->inputs,
                                                        rounded->hidden));
    double scale = fmin(FULL_MAX, HIDDEN_RANGE / largest_sum);
    scale = scale < 1 ? scale : floor(scale);
    rounded->full = (int32_t)ceil(scale);
    round_all(rounded->of_inputs, network->of_inputs, (rounded->inputs + 1) * rounded->hidden,
              scale);
}

static void round_output(QuantizedNetwork *rounded, const Network *network, int output)
{
    const float *row = network->of_outputs + output * rounded->hidden;
    double most = fmax(1, largest(row, rounded->hidden, 1)), bias = network->output_biases[output];
    double largest_sum = rounded->full * (rounded->hidden * most + fabs(bias));
    double scale = fmin(HIDDEN_RANGE / most, OUTPUT_RANGE / largest_sum);
    round_all(rounded->of_outputs + output * rounded->hidden, row, rounded->hidden, scale);
    rounded->output_biases[output] = (int32_t)lround(bias * scale * rounded->full);
}

static bool predict(const QuantizedModel *quantized, Instance instance, int output)
{
    const QuantizedNetwork *rounded = (const QuantizedNetwork *)quantized;
    int32_t total = rounded->output_biases[output];
    for (int first = 0; first < rounded->hidden; first += HIDDEN_STEP) {
        int32_t sums[HIDDEN_STEP] = {0};
        for (int i = 0; i <= instance.count; i++) {
            int row = i < instance.count ? instance.on[i] : rounded->inputs;
            for (int j = 0; j < HIDDEN_STEP; j++)
                sums[j] += rounded->of_inputs[row * rounded->hidden + first + j];
        }
        for (int j = 0; j < HIDDEN_STEP; j++) {
            int32_t activation = sums[j] < 0               ? 0
                                 : sums[j] > rounded->full ? rounded->full
                                                           : sums[j];
            total += activation * rounded->of_outputs[output * rounded->hidden + first + j];
        }
    }
    return total > 0;
}

static size_t count_hidden_weights(const QuantizedNetwork *rounded)
{
    return (size_t)(rounded->inputs + 1) * (size_t)rounded->hidden;
}

static void write_hidden_layer(CWriter *c, const QuantizedNetwork *rounded, const char *name)
{
    int hidden = rounded->hidden;
    const char *each_unit = C_TEXT(c, "for (int j = 0; j < %d; j++)", hidden);
    c_comment(c, "The activity of each hidden unit, from 0 to %d, given the inputs that are on.",
              rounded->full);
    c_open(c, "static inline void %s(const unsigned *on, unsigned count, int16_t *activity)", name);
    c_table_int16(c, "weights", rounded->of_inputs, count_hidden_weights(rounded));
    c_line(c, "int16_t sums[%d];", hidden);
    c_control(c, "%s", each_unit);
    c_line(c, "sums[j] = weights[%d + j];", rounded->inputs * hidden);
    c_open(c, "for (unsigned i = 0; i < count; i++)");
    c_line(c, "const int16_t *row = weights + on[i] * %d;", hidden);
    c_control(c, "%s", each_unit);
    c_line(c, "sums[j] = (int16_t)(sums[j] + row[j]);");
    c_close(c);
    c_open(c, "%s", each_unit);
    c_line(c, "int16_t sum = (int16_t)(sums[j] < 0 ? 0 : sums[j]);");
    c_line(c, "activity[j] = (int16_t)(sum > %1$d ? %1$d : sum);", rounded->full);
    c_close(c);
    c_close(c);
}

/* Each concept's text must compile alone, so each has the hidden layer. It is named after a hash of
 * its weights and has an include guard, so concepts that share it compile only one copy. */
static void write_c(const QuantizedModel *quantized, int output, const char *stem, CWriter *c)
{
    const QuantizedNetwork *rounded = (const QuantizedNetwork *)quantized;
    uint64_t hash =
        XXH3_64bits_withSeed(rounded->of_inputs, sizeof(int32_t) * count_hidden_weights(rounded),
                             (uint64_t)rounded->full);
    const char *hidden_layer = C_TEXT(c, "@wyl_hidden_%016" PRIx64, hash);
    c_open_guard(c, C_TEXT(c, "HIDDEN_%016" PRIX64, hash));
    write_hidden_layer(c, rounded, hidden_layer);
    c_close_guard(c);
    c_open(c, "static inline bool %s_model(const unsigned *on, unsigned count)", stem);
    c_table_int16(c, "weights", rounded->of_outputs + output * rounded->hidden,
                  (size_t)rounded->hidden);
    c_line(c, "int16_t activity[%d];", rounded->hidden);
    c_line(c, "int32_t total = %d;", rounded->output_biases[output]);
    c_line(c, "%s(on, count, activity);", hidden_layer);
    c_control(c, "for (int j = 0; j < %d; j++)", rounded->hidden);
    c_line(c, "total += (int32_t)activity[j] * weights[j];");
    c_line(c, "return total > 0;");
    c_close(c);
}

const QuantizedModel *quantized_network(Arena *arena, const Learner *network, int most_active)
{
    int inputs = schema_inputs(&network->schema), hidden = network->config.hidden;
    int outputs = network->config.outputs;
    size_t bytes = sizeof(int16_t) * (size_t)((inputs + 1 + outputs) * hidden / outputs);
    QuantizedNetwork *rounded = ARENA_NEW(arena, QuantizedNetwork);
    *rounded = (QuantizedNetwork){{predict, write_c, bytes, (double)hidden / LANES_ASSUMED},
                                  inputs,
                                  hidden,
                                  outputs,
                                  .of_inputs = ARENA_ARRAY(arena, int32_t, (inputs + 1) * hidden),
                                  .of_outputs = ARENA_ARRAY(arena, int32_t, outputs * hidden)};
    round_hidden(rounded, (const Network *)network, most_active);
    for (int i = 0; i < outputs; i++)
        round_output(rounded, (const Network *)network, i);
    return &rounded->quantized;
}
