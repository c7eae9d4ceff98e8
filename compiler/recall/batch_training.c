#include "compiler/recall/batch_training.h"

#include "compiler/recall/payoff.h"
#include "runtime/memory.h"
#include "runtime/state.h"
#include "runtime/task_thread.h"

#include <string.h>

/* A set gets at least so many positions in a row, since a file of lone positions may list games. */
enum { RUN_MIN = 64 };

/* No spot check will correct the threshold, so its margin is wider than a scan's. */
static const double STANDARD_ERRORS = 2;

typedef enum { SET_FIT, SET_CALIBRATE, SET_TEST, SET_COUNT } DataSet;

static const DataSet rotation[] = {SET_FIT, SET_CALIBRATE, SET_FIT, SET_TEST};

/* A uniform sample of at most CALIBRATION_MAX states. */
typedef struct {
    Word *states;
    uint64_t offered;
} Reservoir;

typedef struct {
    FilterLearner *learner;         /* NULL if the target cannot be filtered */
    Reservoir instances[SET_COUNT]; /* none are kept of SET_FIT */
} Target;

struct BatchTraining {
    Arena *arena;
    const Program *program;
    const Game *game;
    RulesSource rules;
    double recall;
    Target *targets;
    Random random;

    uint64_t positions, runs, run_length;
    Word *waiting[SET_COUNT]; /* to be labelled */
    size_t waiting_counts[SET_COUNT];
    Reservoir test_positions;
    Observation *observations;
    Limit limit; /* that stopped the reading */
};

static size_t reservoir_size(const Reservoir *reservoir)
{
    return reservoir->offered < CALIBRATION_MAX ? reservoir->offered : CALIBRATION_MAX;
}

static void reservoir_offer(BatchTraining *training, Reservoir *reservoir, const Word *state)
{
    const Game *game = training->game;
    if (!reservoir->states)
        reservoir->states = ARENA_ARRAY(training->arena, Word, CALIBRATION_MAX * game->state_words);
    uint64_t index = reservoir->offered++;
    if (index >= CALIBRATION_MAX)
        index = random_next(&training->random) % reservoir->offered;
    if (index < CALIBRATION_MAX)
        memcpy(state_nth(game, reservoir->states, index), state, state_size(game));
}

/* Reading */

static void label_for_target(BatchTraining *training, DataSet set, int index)
{
    Target *target = &training->targets[index];
    Window window = {.site = {.rules = training->rules, .target = index},
                     .filter = &target->learner->filter,
                     .states = training->waiting[set],
                     .count = training->waiting_counts[set],
                     .first_number = training->positions,
                     .observations = training->observations};
    window_test(&window, &EXACT_POLICY, set == SET_FIT);
    if (set == SET_FIT)
        filter_learner_add(target->learner, window.observations, window.count);
    for (size_t i = 0; set != SET_FIT && i < window.count; i++)
        if (window.observations[i].trial.verdict == VERDICT_TRUE)
            reservoir_offer(training, &target->instances[set],
                            state_nth(training->game, training->waiting[set], i));
}

static void label_waiting(BatchTraining *training, DataSet set)
{
    for (int i = 0; training->waiting_counts[set] && i < training->program->target_count; i++)
        if (training->targets[i].learner)
            label_for_target(training, set, i);
    training->waiting_counts[set] = 0;
}

typedef struct {
    BatchTraining *training;
    const RecordPosition *position;
} Arrival;

static void add_position(void *context)
{
    const Arrival *arrival = context;
    BatchTraining *training = arrival->training;
    const Word *state = arrival->position->state;
    if (arrival->position->place.ply == 0 && training->run_length >= RUN_MIN) {
        training->runs++;
        training->run_length = 0;
    }
    training->run_length++;
    training->positions++;
    DataSet set = rotation[training->runs % COUNT_OF(rotation)];
    if (set == SET_TEST)
        reservoir_offer(training, &training->test_positions, state);
    memcpy(state_nth(training->game, training->waiting[set], training->waiting_counts[set]++),
           state, state_size(training->game));
    if (training->waiting_counts[set] == WINDOW_MIN)
        label_waiting(training, set);
}

/* A limit must not pass through the reader, which has files to close. */
static bool visit_position(void *context, const RecordPosition *position)
{
    BatchTraining *training = context;
    training->limit = protected_call(add_position, &(Arrival){training, position});
    return !training->limit;
}

BatchTraining *batch_training_open(Arena *arena, const Program *program, RulesSource rules,
                                   double recall)
{
    const Game *game = &program->domain->game;
    BatchTraining *training = ARENA_NEW(arena, BatchTraining);
    *training = (BatchTraining){arena,
                                program,
                                game,
                                rules,
                                recall,
                                .targets = ARENA_ARRAY(arena, Target, program->target_count),
                                .observations = ARENA_ARRAY(arena, Observation, WINDOW_MIN)};
    for (int set = 0; set < SET_COUNT; set++)
        training->waiting[set] = ARENA_ARRAY(arena, Word, WINDOW_MIN * game->state_words);
    for (int i = 0; i < program->target_count; i++)
        if (search_may_be_filtered(arena, program, program->targets[i]))
            training->targets[i].learner = filter_learner_new(arena);
    return training;
}

bool batch_training_read(BatchTraining *training, const char *path, const Decoders *decoders,
                         const Host *host)
{
    PositionVisitor visitor = {visit_position, .context = training};
    bool ok = read_file(rules_current(training->rules), path, decoders, &visitor, host);
    if (training->limit)
        limit_raise(training->limit);
    return ok;
}

/* Setting the threshold, and measuring */

static Trial try_sampled(const BatchTraining *training, int target, const Reservoir *reservoir,
                         size_t index, int threshold)
{
    task_stop_if_cancelled();
    TrialSetup setup = {&rules_current(training->rules)->recognizers[target],
                        &training->targets[target].learner->filter,
                        .state = state_nth(training->game, reservoir->states, index)};
    Trial trial;
    trial_run(&trial, setup, threshold);
    return trial;
}

static int choose_threshold(const BatchTraining *training, int target)
{
    const Reservoir *instances = &training->targets[target].instances[SET_CALIBRATE];
    Calibration *calibration = ARENA_NEW(training->arena, Calibration);
    for (size_t i = 0; i < reservoir_size(instances); i++) {
        Trial trial = try_sampled(training, target, instances, i, ADMIT_ALL);
        if (trial.verdict == VERDICT_TRUE)
            calibration_add(calibration, trial.level, 1);
    }
    return calibration_threshold(calibration, (Policy){0}, 1 - training->recall, STANDARD_ERRORS);
}

static void measure_recall(const BatchTraining *training, int target, BatchResult *result)
{
    const Reservoir *instances = &training->targets[target].instances[SET_TEST];
    result->tested = (int)reservoir_size(instances);
    for (size_t i = 0; i < reservoir_size(instances); i++)
        result->found +=
            try_sampled(training, target, instances, i, result->filter->threshold).verdict ==
            VERDICT_TRUE;
}

static void measure_cost(const BatchTraining *training, int target, BatchResult *result)
{
    const Reservoir *positions = &training->test_positions;
    size_t count = reservoir_size(positions);
    CostSample sample = {0};
    cost_sample_add(&sample, (SearchSite){training->rules, .target = target}, positions->states,
                    count);
    SearchCost cost = cost_sample_estimate(&sample, training->program, target);
    double spent = 0, searched = 0;
    for (size_t i = 0; i < count; i++) {
        Trial trial = try_sampled(training, target, positions, i, result->filter->threshold);
        spent += payoff_cost_of_trial(cost, &trial);
        searched += trial.admitted[GATE_POSITION];
    }
    result->searched_share = searched / (double)count;
    if (cost.whole < FILTERED_COST_MIN)
        result->why_exact = EXACT_TOO_CHEAP;
    else if (!payoff_is_enough(spent, cost.whole * (double)count))
        result->why_exact = EXACT_NO_GAIN;
}

BatchResult batch_training_finish(BatchTraining *training, int target)
{
    for (int set = 0; set < SET_COUNT; set++)
        label_waiting(training, (DataSet)set);
    const Reservoir *instances = training->targets[target].instances;
    FilterLearner *learner = training->targets[target].learner;
    if (!learner)
        return (BatchResult){.why_exact = payoff_why_never(training->program, target)};
    filter_learner_fit(learner);
    learner->filter.threshold = choose_threshold(training, target);
    if (!learner->progress.instances || learner->filter.threshold == ADMIT_ALL ||
        !instances[SET_TEST].offered)
        return (BatchResult){.why_exact = EXACT_TOO_FEW};
    BatchResult result = {.filter = &learner->filter,
                          .positions = training->positions,
                          .instances = learner->progress.instances +
                                       instances[SET_CALIBRATE].offered +
                                       instances[SET_TEST].offered};
    measure_recall(training, target, &result);
    measure_cost(training, target, &result);
    return result;
}
