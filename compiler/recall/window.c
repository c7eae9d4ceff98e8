/* A thread takes a segment of the window at a time, and goes through it backwards. So the chance of
 * finding an instance is settled before it is searched, which keeps estimates unbiased. */
#include "compiler/recall/window.h"

#include "compiler/support/parallel_for.h"

#include <stdatomic.h>

enum { SEGMENT = 64 };

typedef struct {
    const Window *window;
    const Policy *policy; /* NULL for a repair */
    double row_share;
    atomic_int found; /* by a repair */
} WindowTask;

static bool precedes_instance(const Window *window, size_t index)
{
    size_t next = index + PLIES_BETWEEN_INSTANCES;
    return next < window->count && next / SEGMENT == index / SEGMENT &&
           window->observations[next].trial.verdict == VERDICT_TRUE;
}

static void set_chances(Observation *observation, double chance)
{
    for (int kind = 0; kind < GATE_COUNT; kind++)
        observation->chances[kind] = (float)chance;
}

static void test_exactly(const WindowTask *task, Observation *observation, TrialSetup setup)
{
    bool wants_row = random_fraction(&setup.random) < task->row_share;
    trial_run_exact(&observation->trial, setup, wants_row);
    set_chances(observation, observation->trial.verdict == VERDICT_TRUE ? 1 : task->row_share);
}

static void test_filtered(const Policy *policy, Observation *observation, TrialSetup setup)
{
    Trial *trial = &observation->trial;
    int threshold = policy_draw(policy, &setup.random);
    trial_run(trial, setup, threshold);
    if (trial->verdict == VERDICT_TRUE) {
        set_chances(observation, policy_chance(policy, trial->level));
        return;
    }
    observation->chances[GATE_POSITION] = 1;
    if (trial->admitted[GATE_POSITION])
        observation->chances[GATE_MOVE] = (float)policy_chance(policy, trial->position_score);
}

static void repair(WindowTask *task, Observation *observation, TrialSetup setup)
{
    if (observation->trial.verdict == VERDICT_FALSE) {
        Trial exact;
        trial_run_exact(&exact, setup, false);
        if (exact.verdict == VERDICT_FALSE)
            return;
        observation->trial = exact;
        task->found += exact.verdict == VERDICT_TRUE;
    }
    set_chances(observation, 1);
}

static bool test_segment(void *context, uint64_t segment)
{
    WindowTask *task = context;
    const Window *window = task->window;
    const Rules *rules = rules_current(window->site.rules);
    size_t first = segment * SEGMENT;
    for (size_t i = first + SEGMENT < window->count ? first + SEGMENT : window->count;
         i-- > first;) {
        Observation *observation = &window->observations[i];
        TrialSetup setup = {&rules->recognizers[window->site.target], window->filter,
                            window->states + i * (size_t)rules->game->state_words,
                            random_seeded(window->first_number + i)};
        if (!task->policy)
            repair(task, observation, setup);
        else if (task->policy->threshold == ADMIT_ALL)
            test_exactly(task, observation, setup);
        else if (precedes_instance(window, i))
            test_filtered(&EXACT_POLICY, observation, setup);
        else
            test_filtered(task->policy, observation, setup);
    }
    return true;
}

static void run_task(WindowTask *task)
{
    const Window *window = task->window;
    parallel_for((ParallelLoop){&(Host){0}, "searching", window->site.threads,
                                (window->count + SEGMENT - 1) / SEGMENT, test_segment, task});
}

void window_test(const Window *window, const Policy *policy, double row_share)
{
    run_task(&(WindowTask){window, policy, .row_share = row_share});
}

int window_repair(const Window *window)
{
    WindowTask task = {.window = window};
    run_task(&task);
    return task.found;
}

int window_level(const Window *window, size_t index)
{
    int level = window->observations[index].trial.level;
    while (precedes_instance(window, index)) {
        index += PLIES_BETWEEN_INSTANCES;
        int later = window->observations[index].trial.level;
        level = later > level ? later : level;
    }
    return level;
}
