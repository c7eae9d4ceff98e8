/* A symbolic learner sees each exercise once, in a seeded order. A network goes round and round,
 * and one step in every few goes to an exercise that it failed in the last round, since a concept's
 * rare cases would otherwise be drowned. */
#include "compiler/fit/train/training.h"

#include "compiler/fit/train/network.h"
#include "runtime/memory.h"

#include <stdlib.h>
#include <time.h>

#define SLOWING 0.9F /* the share of its pace that a network has lost by the last step */

enum { FIRST_POINT = 16, REPEATS = 8 /* of a failed exercise in a round, at most */ };

typedef struct {
    Learner *learner;
    Course course;
    uint32_t *order, *failed;
    uint32_t failed_count;
    uint64_t shown, next_point;
    clock_t paused; /* for the curve */
} Study;

static void shuffle(Study *study)
{
    for (uint32_t i = 0; i < study->course.count; i++) {
        uint32_t other = random_below(&study->learner->random, i + 1);
        study->order[i] = study->order[other];
        study->order[other] = i;
    }
}

/* Has a bit for each output that does not give the known answer. */
static uint32_t find_wrong(const Learner *learner, const Exercise *exercise)
{
    uint32_t wrong = 0;
    for (int i = 0; i < learner->design.outputs; i++)
        if (exercise->answers.known >> i & 1 &&
            learner_predict(learner, exercise->instance, i) !=
                (exercise->answers.holds >> i & 1 ? VERDICT_TRUE : VERDICT_FALSE))
            wrong |= 1U << i;
    return wrong;
}

static void add_point(Study *study)
{
    Curve *curve = study->course.curve;
    if (!curve || curve->count == CURVE_MAX)
        return;
    curve->points[curve->count].shown = study->shown;
    for (uint32_t i = 0; i < study->course.count; i++)
        for (uint32_t wrong = find_wrong(study->learner, &study->course.exercises[i]); wrong;
             wrong &= wrong - 1)
            curve->points[curve->count].wrong[__builtin_ctz(wrong)]++;
    curve->count++;
}

static bool review(Learner *learner)
{
    return !learner->kind->review || learner->kind->review(learner);
}

static void show(Study *study, uint32_t number)
{
    const LearnerKind *kind = study->learner->kind;
    const Exercise *exercise = &study->course.exercises[number];
    if (study->course.curve && study->shown == study->next_point) {
        clock_t began = clock();
        review(study->learner);
        add_point(study);
        study->paused += clock() - began;
        study->next_point *= 2;
    }
    (kind->note ? kind->note : kind->teach)(study->learner, exercise->instance, exercise->answers);
    study->shown++;
}

static void go_round(Study *study)
{
    shuffle(study);
    uint32_t gap = study->course.count / (study->failed_count * REPEATS + 1) + 1;
    for (uint32_t i = 0; i < study->course.count; i++) {
        show(study, study->order[i]);
        if (study->failed_count && i % gap == 0)
            show(study, study->failed[random_below(&study->learner->random, study->failed_count)]);
    }
}

static void examine(Study *study)
{
    study->failed_count = 0;
    for (uint32_t i = 0; i < study->course.count; i++)
        if (!network_is_sure((Network *)study->learner, study->course.exercises[i].instance,
                             study->course.exercises[i].answers))
            study->failed[study->failed_count++] = i;
}

static StudyOutcome drill(Study *study)
{
    Network *network = (Network *)study->learner;
    Network *best = (Network *)learner_new(network->learner.kind, &network->learner.schema,
                                           network->learner.design);
    uint32_t fewest = UINT32_MAX;
    do {
        network->pace = 1 - SLOWING * (float)study->shown / (float)(study->course.steps_max + 1);
        go_round(study);
        examine(study);
        if (study->failed_count < fewest) {
            fewest = study->failed_count;
            network_copy_weights(best, network);
        }
    } while (fewest && study->shown < study->course.steps_max);
    network_copy_weights(network, best);
    network->pace = 1;
    learner_free(&best->learner);
    return fewest ? STUDY_UNFINISHED : STUDY_LEARNED;
}

static StudyOutcome read_through(Study *study)
{
    go_round(study);
    if (learner_has_collapsed(study->learner))
        return STUDY_COLLAPSED;
    return review(study->learner) ? STUDY_LEARNED : STUDY_UNFINISHED;
}

Report study_course(Learner *learner, Course course)
{
    Study study = {learner, course, memory_new(course.count + 1, sizeof(uint32_t)),
                   memory_new(course.count + 1, sizeof(uint32_t)), .next_point = FIRST_POINT};
    clock_t began = clock();
    StudyOutcome outcome = learner->kind->is_network ? drill(&study) : read_through(&study);
    Report report = {outcome, study.shown,
                     (double)(clock() - began - study.paused) / CLOCKS_PER_SEC};
    add_point(&study);
    free(study.order);
    free(study.failed);
    return report;
}
