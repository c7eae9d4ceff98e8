#include "compiler/support/parallel_for.h"

#include "compiler/support/progress_meter.h"
#include "runtime/scan/scan.h"
#include "runtime/task_thread.h"

#include <stdatomic.h>

typedef struct {
    ParallelLoop loop;
    _Atomic uint64_t next;
    atomic_bool cancelled;
    _Atomic Limit limit;
} LoopState;

/* False if no unit is left. */
static bool run_unit(LoopState *shared)
{
    task_stop_if_cancelled();
    uint64_t unit = shared->next++;
    if (unit >= shared->loop.units || shared->cancelled)
        return false;
    if (!shared->loop.work(shared->loop.context, unit))
        shared->cancelled = true;
    return true;
}

static void run_units(void *shared)
{
    while (run_unit(shared))
        continue;
}

static void run_units_and_report(void *context)
{
    LoopState *shared = context;
    ProgressMeter meter;
    progress_meter_begin(&meter, shared->loop.host, shared->loop.task);
    while (run_unit(shared))
        progress_meter_step(&meter, shared->next, shared->loop.units);
    progress_meter_end(&meter);
}

static void run_protected(LoopState *shared, ProtectedFunction *function)
{
    Limit limit = protected_call(function, shared);
    if (limit) {
        shared->limit = limit;
        shared->cancelled = true;
    }
}

static void run_thread(void *shared)
{
    run_protected(shared, run_units);
}

bool parallel_for(ParallelLoop loop)
{
    LoopState shared = {.loop = loop};
    pthread_t threads[SCAN_THREADS_MAX];
    int wanted = loop.threads ? loop.threads : scan_default_threads(), count = 0;
    while (count + 1 < wanted && (uint64_t)count + 1 < loop.units &&
           task_thread_start(&threads[count], run_thread, &shared))
        count++;
    run_protected(&shared, run_units_and_report);
    while (count > 0)
        task_thread_join(threads[--count]);
    if (shared.limit)
        limit_raise(shared.limit);
    return !shared.cancelled;
}
