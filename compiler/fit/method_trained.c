/* The rows of a dataset become exercises, a learner studies them, and a judge is made of what it
 * learned. Whatever the judge still gets wrong is left to the exceptions. */
#include "compiler/fit/method_trained.h"

#include "compiler/fit/encoding.h"
#include "compiler/fit/quantized_model.h"
#include "compiler/fit/train/kind.h"

#include <string.h>

/* Unless it is told otherwise, a network gets as many steps as touch this many weights for each
 * output, or ROUNDS_MAX rounds if that is less. A step touches some rows beside its inputs'. */
#define WEIGHTS_TOUCHED 4e9
enum { ROUNDS_MAX = 2000, OTHER_ROWS = 4, CODE_BYTES = 256, TAP_BYTES = 12 };

/* One learner, for one concept or for a company. */
typedef struct Trainee {
    const Encoding *encoding;
    const QuantizedModel *quantized;
    Report report;
    Curve *curve;
    uint32_t exercise_counts[OUTPUT_MAX];
    bool sampled;
} Trainee;

typedef struct {
    const Trainee *trainee;
    const Dataset *dataset;
    Wiring *wirings; /* by material; zeroed for one with no instance */
    Training training;
} Model;

/* The same rows, as the concepts of a company have them. */
typedef struct {
    const MaterialRows *rows;
    const bool *verdicts[OUTPUT_MAX]; /* NULL where that concept is never asked */
} Chapter;

typedef struct {
    Arena arena;
    int chapter_count;
    Chapter *chapters;
    size_t row_count;
    Exercise *exercises;
    uint32_t count;
    int most_on;
    double all_on;
} Textbook;

static bool have_same_rows(const MaterialRows *a, const MaterialRows *b)
{
    return memcmp(a->roles, b->roles, sizeof a->roles) == 0 && a->sides[1] == b->sides[1] &&
           a->row_count == b->row_count &&
           memcmp(a->rows, b->rows, sizeof(Square) * a->row_count * (size_t)a->count) == 0;
}

static void add_material_rows(Textbook *book, const MaterialRows *material_rows, int output)
{
    int i = 0;
    while (i < book->chapter_count && !have_same_rows(book->chapters[i].rows, material_rows))
        i++;
    if (i == book->chapter_count) {
        ARENA_PUSH(&book->arena, book->chapters, book->chapter_count,
                   (Chapter){.rows = material_rows});
        book->row_count += material_rows->row_count;
    }
    book->chapters[i].verdicts[output] = material_rows->verdicts;
}

static Answers answers_of(const Chapter *chapter, size_t row, Trainee *trainee)
{
    Answers answers = {0};
    for (int i = 0; i < OUTPUT_MAX; i++)
        if (chapter->verdicts[i]) {
            answers.known |= 1U << i;
            answers.holds |= (uint32_t)chapter->verdicts[i][row] << i;
            trainee->exercise_counts[i]++;
        }
    return answers;
}

/* Of `left` rows, each is taken with the chance that fills the book exactly. */
static void add_exercises(Textbook *book, const Chapter *chapter, size_t *left, Trainee *trainee)
{
    Wiring wiring;
    encoding_wire(&wiring, trainee->encoding, chapter->rows);
    book->most_on = wiring.count > book->most_on ? wiring.count : book->most_on;
    for (size_t row = 0; row < chapter->rows->row_count && *left; row++, --*left) {
        if (random_at(*left) % *left >= EXERCISES_MAX - book->count)
            continue;
        Input *room = ARENA_ARRAY(&book->arena, Input, wiring.count + 1);
        book->exercises[book->count++] =
            (Exercise){encoding_see(&wiring, material_rows_row(chapter->rows, row), room),
                       answers_of(chapter, row, trainee)};
        book->all_on += wiring.count;
    }
}

static void write_textbook(Textbook *book, const SharedTraining *company, Trainee *trainee)
{
    for (int i = 0; i < company->count; i++)
        for (int j = 0; j < company->datasets[i]->count; j++)
            if (company->datasets[i]->materials[j]->instance_count)
                add_material_rows(book, company->datasets[i]->materials[j], i);
    size_t left = book->row_count;
    trainee->sampled = left > EXERCISES_MAX;
    book->exercises =
        ARENA_ARRAY(&book->arena, Exercise, trainee->sampled ? EXERCISES_MAX : left + 1);
    for (int i = 0; i < book->chapter_count; i++)
        add_exercises(book, &book->chapters[i], &left, trainee);
}

static uint64_t usual_steps(const Textbook *book, Design design)
{
    double per_step = (book->all_on / (book->count + 1) + OTHER_ROWS) * (design.hidden + 1);
    uint64_t steps = (uint64_t)(WEIGHTS_TOUCHED * design.outputs / per_step);
    return steps / ROUNDS_MAX < book->count ? steps : (uint64_t)ROUNDS_MAX * book->count;
}

static const Trainee *train(const LearnerKind *kind, const SharedTraining *company,
                            const FitOptions *advice)
{
    Arena *arena = company->datasets[0]->arena;
    Trainee *trainee = ARENA_NEW(arena, Trainee);
    trainee->encoding = encoding_open(company->datasets, company->count, advice->terms);
    trainee->curve = advice->curve ? ARENA_NEW(arena, Curve) : NULL;
    Textbook book = {0};
    write_textbook(&book, company, trainee);
    Design design = {(uint32_t)advice->seed, advice->hidden, company->count};
    Learner *learner = learner_new(kind, &trainee->encoding->schema, design);
    uint64_t steps = advice->steps ? (uint64_t)advice->steps : usual_steps(&book, learner->design);
    trainee->report =
        study_course(learner, (Course){book.exercises, book.count, steps, trainee->curve});
    trainee->quantized = kind->is_network ? quantized_network(arena, learner, book.most_on)
                                          : quantized_cover(arena, learner);
    learner_free(learner);
    arena_free(&book.arena);
    return trainee;
}

static const Model *model_of(const Trainee *trainee, const Dataset *dataset, int output)
{
    Model *model = ARENA_NEW(dataset->arena, Model);
    *model = (Model){trainee,
                     dataset,
                     ARENA_ARRAY(dataset->arena, Wiring, dataset->count),
                     {trainee->report, trainee->exercise_counts[output], trainee->curve, output}};
    for (int i = 0; i < dataset->count; i++)
        if (dataset->materials[i]->instance_count)
            encoding_wire(&model->wirings[i], trainee->encoding, dataset->materials[i]);
    return model;
}

static const Model *fit_alone(const LearnerKind *kind, const Dataset *dataset,
                              const FitOptions *advice)
{
    return model_of(train(kind, &(SharedTraining){.count = 1, .datasets = &dataset}, advice),
                    dataset, 0);
}

#define FIT_ALONE(name)                                                                            \
    static const void *fit_##name(const Dataset *dataset, const FitOptions *advice,                \
                                  ErrorText *cause)                                                \
    {                                                                                              \
        (void)cause;                                                                               \
        return fit_alone(&name##_kind, dataset, advice);                                           \
    }

FIT_ALONE(backprop)
FIT_ALONE(arp)
FIT_ALONE(candidates)
FIT_ALONE(aq)

static const void *fit_shared(const Dataset *dataset, const FitOptions *advice, ErrorText *cause)
{
    SharedTraining *company = advice->company;
    for (int i = 0; company && i < company->count; i++)
        if (company->datasets[i]->concept == dataset->concept) {
            if (!company->trainee)
                company->trainee = train(&backprop_kind, company, advice);
            return model_of(company->trainee, dataset, i);
        }
    return fit_backprop(dataset, advice, cause);
}

static bool predict(const void *fitted, int material_rows, const Square *row)
{
    const Model *model = fitted;
    const QuantizedModel *quantized = model->trainee->quantized;
    Input room[TAPS_MAX];
    return quantized->says(quantized, encoding_see(&model->wirings[material_rows], row, room),
                           model->training.output);
}

static Cost cost(const void *fitted)
{
    const Model *model = fitted;
    const QuantizedModel *quantized = model->trainee->quantized;
    Cost sum = {quantized->bytes + CODE_BYTES, 0};
    for (int i = 0; i < model->dataset->count; i++) {
        int taps = model->wirings[i].count;
        sum.bytes += TAP_BYTES * (size_t)taps;
        if (sum.work < taps * quantized->work_per_input)
            sum.work = taps * quantized->work_per_input;
    }
    return sum;
}

static void print(const void *fitted, const char *stem, FILE *out)
{
    const Model *model = fitted;
    const QuantizedModel *quantized = model->trainee->quantized;
    if (dataset_count_instances(model->dataset) == 0)
        return;
    quantized->print(quantized, model->training.output, stem, out);
    encoding_print(model->dataset, model->wirings, stem, out);
}

const Method backprop_method = {"backprop", false, fit_backprop, predict, cost, print, NULL};
const Method arp_method = {"arp", false, fit_arp, predict, cost, print, NULL};
const Method shared_method = {"shared", false, fit_shared, predict, cost, print, NULL};
const Method candidates_method = {"candidates", false, fit_candidates, predict, cost, print, NULL};
const Method aq_method = {"aq", false, fit_aq, predict, cost, print, NULL};

bool trained_is(const Method *method)
{
    return method->predict == predict;
}

bool trained_is_network(const Method *method)
{
    return method == &backprop_method || method == &arp_method || method == &shared_method;
}

const Training *trained_training(const Fit *fit)
{
    return &((const Model *)fit->model)->training;
}

const char *trained_shortfall(const Fit *fit)
{
    const Trainee *trainee = ((const Model *)fit->model)->trainee;
    if (fit->exception_count == 0)
        return NULL;
    if (trainee->report.outcome == STUDY_COLLAPSED)
        return "cannot express it";
    if (trainee->report.outcome == STUDY_UNFINISHED)
        return "did not converge";
    return trainee->sampled ? "saw only a sample" : "lost by rounding";
}
