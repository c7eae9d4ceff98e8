/* A symbolic learner sees each example once, in a seeded order. A network is trained for many
 * epochs. The examples that it got wrong after the last epoch are oversampled, since a concept's
 * rare cases would otherwise have too little weight. */
#include "compiler/fit/train/training.h"

#include "compiler/fit/train/kind.h"
#include "runtime/memory.h"
#include "runtime/protected_call.h"

#include <stdlib.h>
#include <time.h>

#define RATE_DECAY 0.9F /* the share of the learning rate that is lost by the last step */

enum { FIRST_POINT = 16, REPEATS = 8 /* of a failed example in an epoch, at most */ };

typedef struct {
    Learner *learner;
    TrainOptions options;
    uint32_t *order, *failed;
    uint32_t failed_count;
    uint64_t shown, next_point;
    clock_t paused; /* for the curve */
} TrainingRun;

static void shuffle(TrainingRun *run)
{
    for (uint32_t i = 0; i < run->options.count; i++) {
        uint32_t other = random_below(&run->learner->random, i + 1);
        run->order[i] = run->order[other];
        run->order[other] = i;
    }
}

/* Has a bit for each output that does not predict the known label. */
static uint32_t find_wrong(const Learner *learner, const TrainingExample *example)
{
    uint32_t wrong = 0;
    for (int i = 0; i < learner->config.outputs; i++)
        if (example->labels.known >> i & 1 &&
            learner_predict(learner, example->instance, i) !=
                (example->labels.holds >> i & 1 ? VERDICT_TRUE : VERDICT_FALSE))
            wrong |= 1U << i;
    return wrong;
}

static void add_point(TrainingRun *run)
{
    LearningCurve *curve = run->options.curve;
    if (!curve || curve->count == CURVE_MAX)
        return;
    curve->points[curve->count].shown = run->shown;
    for (uint32_t i = 0; i < run->options.count; i++)
        for (uint32_t wrong = find_wrong(run->learner, &run->options.examples[i]); wrong;
             wrong &= wrong - 1)
            curve->points[curve->count].wrong[__builtin_ctz(wrong)]++;
    curve->count++;
}

static bool fit_stored(Learner *learner)
{
    return !learner->kind->fit_stored || learner->kind->fit_stored(learner);
}

static void show(TrainingRun *run, uint32_t number)
{
    const LearnerKind *kind = run->learner->kind;
    const TrainingExample *example = &run->options.examples[number];
    if (run->options.curve && run->shown == run->next_point) {
        clock_t began = clock();
        fit_stored(run->learner);
        add_point(run);
        run->paused += clock() - began;
        run->next_point *= 2;
    }
    (kind->store ? kind->store : kind->train)(run->learner, example->instance, example->labels);
    run->shown++;
}

static void run_epoch(TrainingRun *run)
{
    shuffle(run);
    uint32_t gap = run->options.count / (run->failed_count * REPEATS + 1) + 1;
    for (uint32_t i = 0; i < run->options.count && !task_cancelled(); i++) {
        show(run, run->order[i]);
        if (run->failed_count && i % gap == 0)
            show(run, run->failed[random_below(&run->learner->random, run->failed_count)]);
    }
}

static void find_failures(TrainingRun *run)
{
    run->failed_count = 0;
    for (uint32_t i = 0; i < run->options.count; i++)
        if (!network_is_confident((Network *)run->learner, run->options.examples[i].instance,
                                  run->options.examples[i].labels))
            run->failed[run->failed_count++] = i;
}

static TrainOutcome train_network(TrainingRun *run)
{
    Network *network = (Network *)run->learner;
    Network *best = (Network *)learner_new(network->learner.kind, &network->learner.schema,
                                           network->learner.config);
    uint32_t fewest = UINT32_MAX;
    do {
        network->rate_scale =
            1 - RATE_DECAY * (float)run->shown / (float)(run->options.steps_max + 1);
        run_epoch(run);
        find_failures(run);
        if (run->failed_count < fewest) {
            fewest = run->failed_count;
            network_copy_weights(best, network);
        }
    } while (fewest && run->shown < run->options.steps_max && !task_cancelled());
    network_copy_weights(network, best);
    network->rate_scale = 1;
    learner_free(&best->learner);
    return fewest ? TRAIN_UNFINISHED : TRAIN_CONVERGED;
}

static TrainOutcome train_symbolic(TrainingRun *run)
{
    run_epoch(run);
    if (learner_has_collapsed(run->learner))
        return TRAIN_COLLAPSED;
    return fit_stored(run->learner) ? TRAIN_CONVERGED : TRAIN_UNFINISHED;
}

TrainResult learner_train(Learner *learner, TrainOptions options)
{
    TrainingRun run = {learner, options, memory_new(options.count + 1, sizeof(uint32_t)),
                       memory_new(options.count + 1, sizeof(uint32_t)), .next_point = FIRST_POINT};
    clock_t began = clock();
    TrainOutcome outcome = learner->kind->is_network ? train_network(&run) : train_symbolic(&run);
    TrainResult report = {outcome, run.shown,
                          (double)(clock() - began - run.paused) / CLOCKS_PER_SEC};
    add_point(&run);
    free(run.order);
    free(run.failed);
    return report;
}
