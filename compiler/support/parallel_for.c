#include "compiler/support/parallel_for.h"

#include "compiler/support/clock.h"
#include "runtime/protected_call.h"
#include "runtime/scan/scan.h"

#include <pthread.h>
#include <stdatomic.h>

enum { PROGRESS_INTERVAL_MS = 100 };

typedef struct {
    ParallelLoop loop;
    _Atomic uint64_t next;
    atomic_bool cancelled;
    _Atomic Limit limit;
} Progress;

/* False if no unit is left. */
static bool run_unit(Progress *progress)
{
    uint64_t unit = progress->next++;
    if (unit >= progress->loop.units || progress->cancelled)
        return false;
    if (!progress->loop.work(progress->loop.context, unit))
        progress->cancelled = true;
    return true;
}

static void run_units(void *progress)
{
    while (run_unit(progress))
        continue;
}

static void run_units_and_report(void *context)
{
    Progress *progress = context;
    const ParallelLoop *loop = &progress->loop;
    bool reported = false;
    for (int64_t last = clock_ms(CLOCK_MONOTONIC); run_unit(progress);) {
        uint64_t next = progress->next;
        if (clock_ms(CLOCK_MONOTONIC) - last < PROGRESS_INTERVAL_MS || next >= loop->units)
            continue;
        loop->host->progress(loop->host->context, loop->task, (double)next / (double)loop->units);
        last = clock_ms(CLOCK_MONOTONIC);
        reported = true;
    }
    if (reported)
        loop->host->progress(loop->host->context, loop->task, 1);
}

static void run_protected(Progress *progress, ProtectedFunction *function)
{
    Limit limit = protected_call(function, progress);
    if (limit) {
        progress->limit = limit;
        progress->cancelled = true;
    }
}

static void *run_thread(void *progress)
{
    run_protected(progress, run_units);
    return NULL;
}

bool parallel_for(ParallelLoop loop)
{
    Progress progress = {.loop = loop};
    pthread_t threads[SCAN_THREADS_MAX];
    int wanted = loop.threads ? loop.threads : scan_default_threads(), count = 0;
    while (count + 1 < wanted && (uint64_t)count + 1 < loop.units &&
           pthread_create(&threads[count], NULL, run_thread, &progress) == 0)
        count++;
    run_protected(&progress, loop.host->progress ? run_units_and_report : run_units);
    while (count > 0)
        pthread_join(threads[--count], NULL);
    if (progress.limit)
        limit_raise(progress.limit);
    return !progress.cancelled;
}
