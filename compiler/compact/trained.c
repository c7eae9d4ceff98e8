/* The rows of a census become exercises, a learner studies them, and a judge is made of what it
 * learned. Whatever the judge still gets wrong is left to the exceptions. */
#include "compiler/compact/trained.h"

#include "compiler/compact/encoding.h"
#include "compiler/compact/judge.h"
#include "runtime/train/kind.h"

#include <string.h>

/* Unless it is told otherwise, a network gets as many steps as touch this many weights for each
 * output, or ROUNDS_MAX rounds if that is less. A step touches some rows beside its inputs'. */
#define WEIGHTS_TOUCHED 4e9
enum { ROUNDS_MAX = 2000, OTHER_ROWS = 4, CODE_BYTES = 256, TAP_BYTES = 12 };

/* One learner, for one concept or for a company. */
typedef struct Trainee {
    const Encoding *encoding;
    const Judge *judge;
    Report report;
    Curve *curve;
    uint32_t exercise_counts[OUTPUT_MAX];
    bool sampled;
} Trainee;

typedef struct {
    const Trainee *trainee;
    const Census *census;
    Wiring *wirings; /* by lineup; zeroed for one with no instance */
    Training training;
} Model;

/* The same rows, as the concepts of a company have them. */
typedef struct {
    const Lineup *rows;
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

static bool have_same_rows(const Lineup *a, const Lineup *b)
{
    return memcmp(a->roles, b->roles, sizeof a->roles) == 0 && a->sides[1] == b->sides[1] &&
           a->row_count == b->row_count &&
           memcmp(a->rows, b->rows, sizeof(Square) * a->row_count * (size_t)a->count) == 0;
}

static void add_lineup(Textbook *book, const Lineup *lineup, int output)
{
    int i = 0;
    while (i < book->chapter_count && !have_same_rows(book->chapters[i].rows, lineup))
        i++;
    if (i == book->chapter_count) {
        ARENA_PUSH(&book->arena, book->chapters, book->chapter_count, (Chapter){.rows = lineup});
        book->row_count += lineup->row_count;
    }
    book->chapters[i].verdicts[output] = lineup->verdicts;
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
            (Exercise){encoding_see(&wiring, lineup_row(chapter->rows, row), room),
                       answers_of(chapter, row, trainee)};
        book->all_on += wiring.count;
    }
}

static void write_textbook(Textbook *book, const Company *company, Trainee *trainee)
{
    for (int i = 0; i < company->count; i++)
        for (int j = 0; j < company->censuses[i]->count; j++)
            if (company->censuses[i]->lineups[j]->instance_count)
                add_lineup(book, company->censuses[i]->lineups[j], i);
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

static const Trainee *train(const LearnerKind *kind, const Company *company, const Advice *advice)
{
    Arena *arena = company->censuses[0]->arena;
    Trainee *trainee = ARENA_NEW(arena, Trainee);
    trainee->encoding = encoding_open(company->censuses, company->count, advice->terms);
    trainee->curve = advice->curve ? ARENA_NEW(arena, Curve) : NULL;
    Textbook book = {0};
    write_textbook(&book, company, trainee);
    Design design = {(uint32_t)advice->seed, advice->hidden, company->count};
    Learner *learner = learner_new(kind, &trainee->encoding->schema, design);
    uint64_t steps = advice->steps ? (uint64_t)advice->steps : usual_steps(&book, learner->design);
    trainee->report =
        study_course(learner, (Course){book.exercises, book.count, steps, trainee->curve});
    trainee->judge = kind->is_network ? judge_network(arena, learner, book.most_on)
                                      : judge_cover(arena, learner);
    learner_free(learner);
    arena_free(&book.arena);
    return trainee;
}

static const Model *model_of(const Trainee *trainee, const Census *census, int output)
{
    Model *model = ARENA_NEW(census->arena, Model);
    *model = (Model){trainee,
                     census,
                     ARENA_ARRAY(census->arena, Wiring, census->count),
                     {trainee->report, trainee->exercise_counts[output], trainee->curve, output}};
    for (int i = 0; i < census->count; i++)
        if (census->lineups[i]->instance_count)
            encoding_wire(&model->wirings[i], trainee->encoding, census->lineups[i]);
    return model;
}

static const Model *fit_alone(const LearnerKind *kind, const Census *census, const Advice *advice)
{
    return model_of(train(kind, &(Company){.count = 1, .censuses = &census}, advice), census, 0);
}

#define FIT_ALONE(name)                                                                            \
    static const void *fit_##name(const Census *census, const Advice *advice, Cause *cause)        \
    {                                                                                              \
        (void)cause;                                                                               \
        return fit_alone(&name##_kind, census, advice);                                            \
    }

FIT_ALONE(backprop)
FIT_ALONE(arp)
FIT_ALONE(candidates)
FIT_ALONE(aq)

static const void *fit_shared(const Census *census, const Advice *advice, Cause *cause)
{
    Company *company = advice->company;
    for (int i = 0; company && i < company->count; i++)
        if (company->censuses[i]->concept == census->concept) {
            if (!company->trainee)
                company->trainee = train(&backprop_kind, company, advice);
            return model_of(company->trainee, census, i);
        }
    return fit_backprop(census, advice, cause);
}

static bool predict(const void *fitted, int lineup, const Square *row)
{
    const Model *model = fitted;
    const Judge *judge = model->trainee->judge;
    Input room[TAPS_MAX];
    return judge->says(judge, encoding_see(&model->wirings[lineup], row, room),
                       model->training.output);
}

static Cost cost(const void *fitted)
{
    const Model *model = fitted;
    const Judge *judge = model->trainee->judge;
    Cost sum = {judge->bytes + CODE_BYTES, 0};
    for (int i = 0; i < model->census->count; i++) {
        int taps = model->wirings[i].count;
        sum.bytes += TAP_BYTES * (size_t)taps;
        if (sum.work < taps * judge->work_per_input)
            sum.work = taps * judge->work_per_input;
    }
    return sum;
}

static void print(const void *fitted, const char *stem, FILE *out)
{
    const Model *model = fitted;
    const Judge *judge = model->trainee->judge;
    if (census_count_instances(model->census) == 0)
        return;
    judge->print(judge, model->training.output, stem, out);
    encoding_print(model->census, model->wirings, stem, out);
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
