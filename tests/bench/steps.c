/* Prints the nanoseconds of a training step of a 198-80-1 network with 24 inputs on: wyl's, and
 * then FANN's. The answers are random, so that no step is skipped as already learned. */
#include "compiler/fit/train/learner.h"
#include "runtime/random.h"

#include <floatfann.h>
#include <time.h>

enum { INPUTS = 198, HIDDEN = 80, ON = 24, CASES = 256, OUR_STEPS = 200000, THEIR_STEPS = 10000 };

static double ns_since(clock_t began, int steps)
{
    return 1e9 * (double)(clock() - began) / CLOCKS_PER_SEC / steps;
}

static double time_ours(Input on[CASES][ON])
{
    Schema schema = {0};
    for (int i = 0; i < INPUTS; i++)
        schema_add(&schema, 1);
    Learner *learner = learner_new(&backprop_kind, &schema, (LearnerConfig){.hidden = HIDDEN});
    clock_t began = clock();
    for (int i = 0; i < OUR_STEPS; i++)
        learner_update(learner, (Instance){ON, on[i % CASES]}, random_at((uint64_t)i) & 1);
    double ns = ns_since(began, OUR_STEPS);
    learner_free(learner);
    return ns;
}

static double time_theirs(Input on[CASES][ON])
{
    fann_type dense[CASES][INPUTS] = {{0}};
    for (int i = 0; i < CASES * ON; i++)
        dense[i / ON][on[i / ON][i % ON]] = 1;
    struct fann *network = fann_create_standard(3, INPUTS, HIDDEN, 1);
    clock_t began = clock();
    for (int i = 0; i < THEIR_STEPS; i++)
        fann_train(network, dense[i % CASES],
                   &(fann_type){(fann_type)(random_at((uint64_t)i) & 1)});
    double ns = ns_since(began, THEIR_STEPS);
    fann_destroy(network);
    return ns;
}

int main(void)
{
    Input on[CASES][ON];
    Random random = random_seeded(0);
    for (int i = 0; i < CASES * ON; i++)
        on[i / ON][i % ON] = (Input)(i % ON * (INPUTS / ON) + random_below(&random, INPUTS / ON));
    double ours = time_ours(on);
    printf("%.0f %.0f\n", ours, time_theirs(on));
    return 0;
}
