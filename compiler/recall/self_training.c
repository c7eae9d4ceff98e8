/* Each concept goes through the input in windows. A window is searched under a policy that earlier
 * windows have set. Its instances calibrate the threshold before the filter is trained on them, so
 * their levels are those of held-out examples. A window that would overspend the allowance, that
 * holds a surprise, or that looks unlike the others is *repaired*: it is searched again exactly,
 * before any of its verdicts is given out. */
#include "compiler/recall/self_training.h"

#include "compiler/recall/allowance.h"
#include "compiler/recall/drift.h"
#include "compiler/recall/payoff.h"

#include <math.h>

enum {
    WINDOWS_PER_DOUBLING = 64, /* a window is this part of the input so far */
    DRIFT_MISSES = 3,          /* a repair that finds so many beyond the allowance shows a drift */
    PERIOD_ALLOWANCE = 25      /* costs are judged after each so many allowed misses */
};

typedef enum { STAGE_SAMPLING, STAGE_DECIDING, STAGE_RETIRED } Stage;

/* What is forgotten when the input changes in kind. */
typedef struct {
    int surprises;
    bool last_window_drifted;
    DriftDetector drift;
    Calibration calibration;
} Regime;

/* The costs since filtering was last judged. */
typedef struct {
    double found, spent, exact;
    bool follows_loss; /* filtering did not pay in the period before */
} Period;

typedef struct {
    SearchSite site;
    Stage stage;
    uint64_t positions;
    const char *why_exact; /* NULL once it has passed over a position */
    CostSample sample;
    SearchCost cost;
    FilterLearner *learner;
    Allowance allowance;
    Policy policy;
    Regime regime;
    Period period;
} Trainer;

typedef struct {
    ScanDecider decider; /* first, so that a ScanDecider leads here */
    const Program *program;
    Arena *arena;
    Trainer *trainers;         /* by target */
    Observation *observations; /* for one window */
} SelfTraining;

/* The positions that one call of the decider got. */
typedef struct {
    const Word *states;
    size_t count;
    uint8_t *verdicts; /* of one concept, at intervals of `stride` */
    size_t stride;
} Batch;

static void retire(Trainer *trainer, const char *reason)
{
    trainer->stage = STAGE_RETIRED;
    if (trainer->why_exact)
        trainer->why_exact = reason;
}

static Window window_at(const SelfTraining *training, const Trainer *trainer, const Batch *batch,
                        size_t first, size_t count)
{
    size_t words = (size_t)training->program->domain->game.state_words;
    return (Window){.site = trainer->site,
                    .filter = &trainer->learner->filter,
                    .states = batch->states + first * words,
                    .count = count,
                    .first_number = trainer->positions,
                    .observations = training->observations};
}

static void store_verdicts(const Window *window, const Batch *batch, size_t first)
{
    for (size_t i = 0; i < window->count; i++)
        batch->verdicts[(first + i) * batch->stride] =
            (uint8_t)window->observations[i].trial.verdict;
}

static bool shows_drift(const Trainer *trainer, int repaired, int found)
{
    return repaired >= DRIFT_MISSES + 2 * allowance_for(&trainer->allowance, found + repaired);
}

/* A drift may have begun before the window that showed it. So the positions of the batch before
 * `end` are repaired too, from the last back, for as long as that finds many instances. */
static void repair_earlier(const SelfTraining *training, Trainer *trainer, const Batch *batch,
                           size_t end)
{
    for (bool drifted = true; drifted && end > 0;) {
        size_t count = end < WINDOW_MIN ? end : WINDOW_MIN;
        end -= count;
        Window window = window_at(training, trainer, batch, end, count);
        int found = 0;
        for (size_t i = 0; i < count; i++) {
            window.observations[i].trial.verdict = batch->verdicts[(end + i) * batch->stride];
            found += window.observations[i].trial.verdict == VERDICT_TRUE;
        }
        int repaired = window_repair(&window);
        store_verdicts(&window, batch, end);
        trainer->allowance.found += repaired;
        trainer->allowance.missed = fmax(0, trainer->allowance.missed - repaired);
        drifted = shows_drift(trainer, repaired, found);
    }
}

static void calibrate(Trainer *trainer, const Window *window)
{
    double most = allowance_weight_max(&trainer->allowance, &trainer->policy);
    for (size_t i = 0; trainer->learner->progress.fitted && i < window->count; i++)
        if (window->observations[i].trial.verdict == VERDICT_TRUE)
            calibration_add(&trainer->regime.calibration, window_level(window, i),
                            fmin(1 / window->observations[i].chances[GATE_POSITION], most));
}

/* Counts a window's instances and misses, after a repair if it needs one. Returns whether the input
 * has changed in kind. */
static bool audit(Trainer *trainer, const Window *window)
{
    Regime *regime = &trainer->regime;
    Allowance *allowance = &trainer->allowance;
    WindowTally tally = allowance_tally(allowance, &trainer->policy, window);
    bool looks_new = drift_detect(&regime->drift, window->observations, window->count);
    bool drifted = looks_new && regime->last_window_drifted;
    regime->last_window_drifted = looks_new;
    regime->surprises += tally.surprises;
    if (trainer->policy.threshold != ADMIT_ALL &&
        (looks_new || tally.surprises || tally.missed > allowance_left(allowance, tally.found))) {
        int repaired = window_repair(window);
        drifted |= shows_drift(trainer, repaired, tally.found);
        tally.found += repaired;
        /* Without a drift, the finds also stand for misses in windows whose checks found none. */
        tally.missed = drifted ? 0 : fmax(0, tally.missed - repaired);
    }
    allowance->found += tally.found;
    allowance->missed += tally.missed;
    trainer->period.found += tally.found;
    return drifted;
}

/* Filtering ends after two periods in a row in which it did not pay. */
static void count_costs(Trainer *trainer, const Window *window)
{
    Period *period = &trainer->period;
    double exact = trainer->cost.whole * (double)window->count;
    period->exact += exact;
    period->spent += trainer->policy.threshold == ADMIT_ALL ? exact : 0;
    for (size_t i = 0; i < window->count; i++)
        period->spent += payoff_cost_of_trial(trainer->cost, &window->observations[i].trial);
    if (allowance_for(&trainer->allowance, period->found) < PERIOD_ALLOWANCE &&
        period->found < CALIBRATION_MAX)
        return;
    bool lost = !payoff_is_enough(period->spent, period->exact);
    if (lost && period->follows_loss)
        retire(trainer, EXACT_NO_GAIN);
    *period = (Period){.follows_loss = lost};
}

/* The rest of a batch is one window, if it would otherwise leave a small one. */
static size_t window_size(const Trainer *trainer, size_t left)
{
    size_t size = trainer->learner->progress.positions / WINDOWS_PER_DOUBLING;
    size = size < WINDOW_MIN ? WINDOW_MIN : size > WINDOW_MAX / 2 ? WINDOW_MAX / 2 : size;
    return left < size + size / 2 ? left : size;
}

/* Decides the next positions of the batch, from `first` on, and returns how many. */
static size_t decide_window(const SelfTraining *training, Trainer *trainer, const Batch *batch,
                            size_t first)
{
    FilterLearner *learner = trainer->learner;
    Window window =
        window_at(training, trainer, batch, first, window_size(trainer, batch->count - first));
    trainer->policy = allowance_policy(&trainer->allowance, &trainer->regime.calibration,
                                       learner->progress.instances, trainer->regime.surprises);
    if (trainer->policy.threshold != ADMIT_ALL)
        trainer->why_exact = NULL;
    window_test(&window, &trainer->policy, filter_learner_row_share(learner));
    calibrate(trainer, &window);
    bool drifted = audit(trainer, &window);
    if (drifted) {
        trainer->regime = (Regime){0};
        learner->progress = (LearnerProgress){0};
    }
    store_verdicts(&window, batch, first);
    filter_learner_add(learner, window.observations, window.count);
    count_costs(trainer, &window);
    if (drifted && !trainer->why_exact)
        repair_earlier(training, trainer, batch, first);
    trainer->positions += window.count;
    return window.count;
}

static void sample_costs(SelfTraining *training, Trainer *trainer, const Batch *batch)
{
    cost_sample_add(&trainer->sample, trainer->site, batch->states, batch->count);
    if (trainer->sample.positions < COST_SAMPLE_MIN)
        return;
    trainer->cost = cost_sample_estimate(&trainer->sample, training->program, trainer->site.target);
    if (trainer->cost.whole < FILTERED_COST_MIN) {
        retire(trainer, EXACT_TOO_CHEAP);
        return;
    }
    trainer->stage = STAGE_DECIDING;
    trainer->learner = filter_learner_new(training->arena);
    if (!training->observations)
        training->observations = ARENA_ARRAY(training->arena, Observation, WINDOW_MAX);
}

static bool decide(ScanDecider *decider, const Word *states, size_t count, uint8_t *verdicts)
{
    SelfTraining *training = (SelfTraining *)decider;
    int targets = training->program->target_count;
    bool goes_on = false;
    for (int i = 0; i < targets; i++) {
        Trainer *trainer = &training->trainers[i];
        Batch batch = {states, count, .stride = (size_t)targets};
        batch.verdicts = &verdicts[i];
        if (trainer->stage == STAGE_SAMPLING)
            sample_costs(training, trainer, &batch);
        for (size_t first = 0; first < count && trainer->stage == STAGE_DECIDING;)
            first += decide_window(training, trainer, &batch, first);
        goes_on |= trainer->stage != STAGE_RETIRED;
    }
    return goes_on;
}

bool self_training_may_pay(Arena *arena, const Program *program)
{
    for (int i = 0; i < program->target_count; i++)
        if (search_may_be_filtered(arena, program, program->targets[i]))
            return true;
    return false;
}

ScanDecider *self_training_open(Arena *arena, const Program *program, const Scan *scan,
                                double recall)
{
    SelfTraining *training = ARENA_NEW(arena, SelfTraining);
    *training = (SelfTraining){.decider = {decide},
                               .program = program,
                               .arena = arena,
                               .trainers = ARENA_ARRAY(arena, Trainer, program->target_count)};
    for (int i = 0; i < program->target_count; i++) {
        Trainer *trainer = &training->trainers[i];
        trainer->site = (SearchSite){scan->rules, i, scan->threads};
        trainer->allowance.miss_rate = 1 - recall;
        trainer->why_exact = EXACT_TOO_FEW;
        if (!search_may_be_filtered(arena, program, program->targets[i]))
            retire(trainer, payoff_why_never(program, i));
    }
    return &training->decider;
}

RecallReport self_training_report(const ScanDecider *decider, const Program *program, int target)
{
    if (!decider)
        return (RecallReport){payoff_why_never(program, target), .recall = 1};
    const Trainer *trainer = &((const SelfTraining *)decider)->trainers[target];
    double found = trainer->allowance.found, missed = trainer->allowance.missed;
    return (RecallReport){trainer->why_exact, missed > 0 ? found / (found + missed) : 1, missed};
}
