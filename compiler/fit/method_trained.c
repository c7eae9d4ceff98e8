/* Trains a model on a dataset, and then quantizes it for the header. The rows that the quantized
 * model gets wrong become exceptions. */
#include "compiler/fit/method_trained.h"

#include "compiler/fit/encoding.h"
#include "compiler/fit/quantized_model.h"
#include "compiler/fit/train/kind.h"

#include <math.h>
#include <string.h>

/* By default, training takes as many steps as update this many weights for each output, or
 * EPOCHS_MAX epochs if that is less. A step updates a row of weights for each active input, and
 * OTHER_ROWS more. */
#define WEIGHTS_TOUCHED 4e9
enum { EPOCHS_MAX = 2000, OTHER_ROWS = 4, CODE_BYTES = 256, INPUT_BYTES = 12 };

/* One trained model, for one concept or for several that share it. */
typedef struct TrainedModel {
    const InputEncoding *encoding;
    const QuantizedModel *quantized;
    TrainResult report;
    LearningCurve *curve;
    uint32_t example_counts[OUTPUT_MAX];
    bool sampled;
} TrainedModel;

typedef struct {
    const TrainedModel *trained;
    const Dataset *dataset;
    InputMap *input_maps; /* by material; zeroed for one with no instance */
    Training training;
} TrainedConcept;

/* The rows of one material, with the verdicts of each concept that shares the model. */
typedef struct {
    const MaterialRows *rows;
    const bool *verdicts[OUTPUT_MAX]; /* NULL where that concept is never asked */
} LabelledRows;

typedef struct {
    Arena arena;
    int material_count;
    LabelledRows *materials;
    size_t row_count;
    TrainingExample *examples;
    uint32_t count;
    int most_active;
    double active_inputs;
} SampledRows;

static bool have_same_rows(const MaterialRows *a, const MaterialRows *b)
{
    return memcmp(a->columns, b->columns, sizeof a->columns) == 0 && a->sides[1] == b->sides[1] &&
           a->row_count == b->row_count &&
           memcmp(a->rows, b->rows, sizeof(Square) * a->row_count * (size_t)a->count) == 0;
}

static void add_material_rows(SampledRows *set, const MaterialRows *material, int output)
{
    int i = 0;
    while (i < set->material_count && !have_same_rows(set->materials[i].rows, material))
        i++;
    if (i == set->material_count) {
        ARENA_PUSH(&set->arena, set->materials, set->material_count,
                   (LabelledRows){.rows = material});
        set->row_count += material->row_count;
    }
    set->materials[i].verdicts[output] = material->verdicts;
}

static LabelBits answers_of(const LabelledRows *labelled, size_t row, TrainedModel *trained)
{
    LabelBits answers = {0};
    for (int i = 0; i < OUTPUT_MAX; i++)
        if (labelled->verdicts[i]) {
            answers.known |= 1U << i;
            answers.holds |= (uint32_t)labelled->verdicts[i][row] << i;
            trained->example_counts[i]++;
        }
    return answers;
}

/* Selection sampling: each remaining row is taken with the chance that fills the set exactly.
 */
static void add_examples(SampledRows *set, const LabelledRows *labelled, size_t *left,
                         TrainedModel *trained)
{
    InputMap input_map;
    encoding_map_inputs(&input_map, trained->encoding, labelled->rows);
    set->most_active = input_map.count > set->most_active ? input_map.count : set->most_active;
    for (size_t row = 0; row < labelled->rows->row_count && *left; row++, --*left) {
        if (random_at(*left) % *left >= EXAMPLES_MAX - set->count)
            continue;
        Input *buffer = ARENA_ARRAY(&set->arena, Input, input_map.count + 1);
        set->examples[set->count++] = (TrainingExample){
            encoding_instance(&input_map, material_rows_row(labelled->rows, row), buffer),
            answers_of(labelled, row, trained)};
        set->active_inputs += input_map.count;
    }
}

static void build_training_set(SampledRows *set, const SharedTraining *shared,
                               TrainedModel *trained)
{
    for (int i = 0; i < shared->count; i++)
        for (int j = 0; j < shared->datasets[i]->count; j++)
            if (shared->datasets[i]->materials[j]->instance_count)
                add_material_rows(set, shared->datasets[i]->materials[j], i);
    size_t left = set->row_count;
    trained->sampled = left > EXAMPLES_MAX;
    set->examples =
        ARENA_ARRAY(&set->arena, TrainingExample, trained->sampled ? EXAMPLES_MAX : left + 1);
    for (int i = 0; i < set->material_count; i++)
        add_examples(set, &set->materials[i], &left, trained);
}

static uint64_t default_steps(const SampledRows *set, LearnerConfig config)
{
    double per_step = (set->active_inputs / (set->count + 1) + OTHER_ROWS) * (config.hidden + 1);
    uint64_t steps = (uint64_t)(WEIGHTS_TOUCHED * config.outputs / per_step);
    return steps / EPOCHS_MAX < set->count ? steps : (uint64_t)EPOCHS_MAX * set->count;
}

static const TrainedModel *train(const LearnerKind *kind, const SharedTraining *shared,
                                 const FitOptions *options)
{
    Arena *arena = shared->datasets[0]->arena;
    TrainedModel *trained = ARENA_NEW(arena, TrainedModel);
    trained->encoding = encoding_open(shared->datasets, shared->count, options->terms);
    trained->curve = options->curve ? ARENA_NEW(arena, LearningCurve) : NULL;
    SampledRows set = {0};
    build_training_set(&set, shared, trained);
    LearnerConfig config = {(uint32_t)options->seed, options->hidden, shared->count};
    Learner *learner = learner_new(kind, &trained->encoding->schema, config);
    uint64_t steps =
        options->steps ? (uint64_t)options->steps : default_steps(&set, learner->config);
    trained->report =
        learner_train(learner, (TrainOptions){set.examples, set.count, steps, trained->curve});
    trained->quantized = kind->is_network ? quantized_network(arena, learner, set.most_active)
                                          : quantized_cover(arena, learner);
    learner_free(learner);
    arena_free(&set.arena);
    return trained;
}

static void set_model(Fit *fit, const TrainedModel *trained, int output)
{
    const Dataset *dataset = fit->dataset;
    TrainedConcept *model = ARENA_NEW(dataset->arena, TrainedConcept);
    *model = (TrainedConcept){
        trained,
        dataset,
        ARENA_ARRAY(dataset->arena, InputMap, dataset->count),
        {trained->report, trained->example_counts[output], trained->curve, output}};
    fit->model = model;
    fit->cost.bytes = trained->quantized->bytes + CODE_BYTES;
    for (int i = 0; i < dataset->count; i++) {
        InputMap *inputs = &model->input_maps[i];
        if (dataset->materials[i]->instance_count)
            encoding_map_inputs(inputs, trained->encoding, dataset->materials[i]);
        fit->cost.bytes += INPUT_BYTES * (size_t)inputs->count;
        fit->cost.work = fmax(fit->cost.work, inputs->count * trained->quantized->work_per_input);
    }
}

static bool fit_model(Fit *fit, const FitOptions *options, ErrorText *error)
{
    (void)error;
    const Dataset *dataset = fit->dataset;
    SharedTraining alone = {.count = 1, .datasets = &dataset}, *shared = &alone;
    SharedTraining *group = fit->method == &shared_method ? options->shared_training : NULL;
    int output = 0;
    for (int i = 0; group && i < group->count && shared != group; i++)
        if (group->datasets[i]->concept == dataset->concept) {
            shared = group;
            output = i;
        }
    if (!shared->trained)
        shared->trained = train(fit->method->learner, shared, options);
    set_model(fit, shared->trained, output);
    return true;
}

static bool predict(const void *fitted, int number, const Square *row)
{
    const TrainedConcept *model = fitted;
    const QuantizedModel *quantized = model->trained->quantized;
    Input buffer[ACTIVE_INPUTS_MAX];
    return quantized->predict(quantized, encoding_instance(&model->input_maps[number], row, buffer),
                              model->training.output);
}

static void write_c(const void *fitted, const char *stem, CWriter *c)
{
    const TrainedConcept *model = fitted;
    const QuantizedModel *quantized = model->trained->quantized;
    if (dataset_count_instances(model->dataset) == 0)
        return;
    quantized->write_c(quantized, model->training.output, stem, c);
    encoding_write_c(model->dataset, model->input_maps, stem, c);
}

#define TRAINED_METHOD(name, kind)                                                                 \
    {                                                                                              \
        name, false, fit_model, predict, write_c, NULL, &kind                                      \
    }

const Method backprop_method = TRAINED_METHOD("backprop", backprop_kind);
const Method arp_method = TRAINED_METHOD("arp", arp_kind);
const Method arp_plain_method = TRAINED_METHOD("arp_plain", arp_plain_kind);
const Method shared_method = TRAINED_METHOD("shared", backprop_kind);
const Method candidates_method = TRAINED_METHOD("candidates", candidates_kind);
const Method aq_method = TRAINED_METHOD("aq", aq_kind);

bool trained_is(const Method *method)
{
    return method->learner != NULL;
}

bool trained_is_network(const Method *method)
{
    return method->learner && method->learner->is_network;
}

const Training *trained_training(const Fit *fit)
{
    return &((const TrainedConcept *)fit->model)->training;
}

const char *trained_shortfall(const Fit *fit)
{
    const TrainedModel *trained = ((const TrainedConcept *)fit->model)->trained;
    if (fit->exception_count == 0)
        return NULL;
    if (trained->report.outcome == TRAIN_COLLAPSED)
        return "cannot express it";
    if (trained->report.outcome == TRAIN_UNFINISHED)
        return "did not converge";
    return trained->sampled ? "saw only a sample" : "lost by rounding";
}
