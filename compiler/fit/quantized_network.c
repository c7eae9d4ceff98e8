/* A network in whole numbers. Hidden sums have 16 bits and an output's has 32, with scales that
 * keep any instance from overflowing them. The loops have a fixed length, and so vectorise. */
#include "compiler/fit/quantized_model.h"

#include "compiler/fit/train/network.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

/* Activity counts up to this, unless large weights need the room. The rest of a sum's range is left
 * for what rounding adds. */
enum { FULL_MAX = 2048, HIDDEN_RANGE = 32000, OUTPUT_RANGE = 2000000000, LANES_ASSUMED = 16 };

typedef struct {
    QuantizedModel quantized;
    int inputs, hidden, outputs;
    int32_t full;        /* stands for an activity of 1 */
    int32_t *of_inputs;  /* a row for each input, and then the biases */
    int32_t *of_outputs; /* a row for each output */
    int32_t output_biases[OUTPUT_MAX];
} Rounded;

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

static void round_hidden(Rounded *rounded, const Network *network, int most_on)
{
    double reach = 1;
    for (int unit = 0; unit < rounded->hidden; unit++)
        reach = fmax(reach, fabsf(network->biases[unit]) +
                                most_on * largest(network->of_inputs + unit, rounded->inputs,
                                                  rounded->hidden));
    double scale = fmin(FULL_MAX, HIDDEN_RANGE / reach);
    scale = scale < 1 ? scale : floor(scale);
    rounded->full = (int32_t)ceil(scale);
    round_all(rounded->of_inputs, network->of_inputs, (rounded->inputs + 1) * rounded->hidden,
              scale);
}

static void round_output(Rounded *rounded, const Network *network, int output)
{
    const float *row = network->of_outputs + output * rounded->hidden;
    double most = fmax(1, largest(row, rounded->hidden, 1)), bias = network->output_biases[output];
    double reach = rounded->full * (rounded->hidden * most + fabs(bias));
    double scale = fmin(HIDDEN_RANGE / most, OUTPUT_RANGE / reach);
    round_all(rounded->of_outputs + output * rounded->hidden, row, rounded->hidden, scale);
    rounded->output_biases[output] = (int32_t)lround(bias * scale * rounded->full);
}

static bool says(const QuantizedModel *quantized, Instance instance, int output)
{
    const Rounded *rounded = (const Rounded *)quantized;
    int32_t total = rounded->output_biases[output];
    for (int first = 0; first < rounded->hidden; first += HIDDEN_STEP) {
        int32_t sums[HIDDEN_STEP] = {0};
        for (int i = 0; i <= instance.count; i++) {
            int row = i < instance.count ? instance.on[i] : rounded->inputs;
            for (int j = 0; j < HIDDEN_STEP; j++)
                sums[j] += rounded->of_inputs[row * rounded->hidden + first + j];
        }
        for (int j = 0; j < HIDDEN_STEP; j++) {
            int32_t activity = sums[j] < 0 ? 0 : sums[j] > rounded->full ? rounded->full : sums[j];
            total += activity * rounded->of_outputs[output * rounded->hidden + first + j];
        }
    }
    return total > 0;
}

static size_t count_hidden_weights(const Rounded *rounded)
{
    return (size_t)(rounded->inputs + 1) * (size_t)rounded->hidden;
}

static void print_hidden(const Rounded *rounded, uint64_t hash, FILE *out)
{
    int hidden = rounded->hidden;
    fprintf(out,
            "/* The activity of each hidden unit, from 0 to %d, given the inputs that are on. */\n"
            "static inline void @phidden_%016" PRIx64
            "(const unsigned *on, unsigned count, int16_t *activity)\n{\n",
            rounded->full, hash);
    array_print_int16(rounded->of_inputs, count_hidden_weights(rounded), out, "weights");
    fprintf(out,
            "    int16_t sums[%1$d];\n"
            "    for (int j = 0; j < %1$d; j++)\n"
            "        sums[j] = weights[%2$d + j];\n"
            "    for (unsigned i = 0; i < count; i++) {\n"
            "        const int16_t *row = weights + on[i] * %1$d;\n"
            "        for (int j = 0; j < %1$d; j++)\n"
            "            sums[j] = (int16_t)(sums[j] + row[j]);\n"
            "    }\n"
            "    for (int j = 0; j < %1$d; j++) {\n"
            "        int16_t sum = (int16_t)(sums[j] < 0 ? 0 : sums[j]);\n"
            "        activity[j] = (int16_t)(sum > %3$d ? %3$d : sum);\n"
            "    }\n}\n",
            hidden, rounded->inputs * hidden, rounded->full);
}

/* Each concept's text must compile alone, so each has the hidden layer. That is named after its
 * weights, and where concepts share it only the first copy counts. */
static void print(const QuantizedModel *quantized, int output, const char *stem, FILE *out)
{
    const Rounded *rounded = (const Rounded *)quantized;
    uint64_t hash =
        XXH3_64bits_withSeed(rounded->of_inputs, sizeof(int32_t) * count_hidden_weights(rounded),
                             (uint64_t)rounded->full);
    fprintf(out, "#ifndef @MHIDDEN_%1$016" PRIX64 "\n#define @MHIDDEN_%1$016" PRIX64 "\n", hash);
    print_hidden(rounded, hash, out);
    fputs("#endif\n\n", out);
    fprintf(out, "static inline bool @i%s_judge(const unsigned *on, unsigned count)\n{\n", stem);
    array_print_int16(rounded->of_outputs + output * rounded->hidden, (size_t)rounded->hidden, out,
                      "weights");
    fprintf(out,
            "    int16_t activity[%1$d];\n"
            "    int32_t total = %2$d;\n"
            "    @phidden_%3$016" PRIx64 "(on, count, activity);\n"
            "    for (int j = 0; j < %1$d; j++)\n"
            "        total += (int32_t)activity[j] * weights[j];\n"
            "    return total > 0;\n}\n\n",
            rounded->hidden, rounded->output_biases[output], hash);
}

const QuantizedModel *quantized_network(Arena *arena, const Learner *network, int most_on)
{
    int inputs = schema_inputs(&network->schema), hidden = network->design.hidden;
    int outputs = network->design.outputs;
    size_t bytes = sizeof(int16_t) * (size_t)((inputs + 1 + outputs) * hidden / outputs);
    Rounded *rounded = ARENA_NEW(arena, Rounded);
    *rounded = (Rounded){{says, print, bytes, (double)hidden / LANES_ASSUMED},
                         inputs,
                         hidden,
                         outputs,
                         .of_inputs = ARENA_ARRAY(arena, int32_t, (inputs + 1) * hidden),
                         .of_outputs = ARENA_ARRAY(arena, int32_t, outputs * hidden)};
    round_hidden(rounded, (const Network *)network, most_on);
    for (int i = 0; i < outputs; i++)
        round_output(rounded, (const Network *)network, i);
    return &rounded->quantized;
}
