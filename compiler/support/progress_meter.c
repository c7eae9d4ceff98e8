#include "compiler/support/progress_meter.h"

#include "compiler/support/clock.h"

enum { INTERVAL_MS = 100 };

void progress_meter_erase(ProgressMeter *meter)
{
    if (meter->reported)
        meter->host->progress(meter->host->context, meter->task, 1);
    meter->reported = false;
}

static void erase(void *meter)
{
    progress_meter_erase(meter);
}

void progress_meter_begin(ProgressMeter *meter, const Host *host, const char *task)
{
    *meter = (ProgressMeter){host, task, .steps = 1, .last_ms = clock_ms(CLOCK_MONOTONIC)};
    cleanup_push(&meter->cleanup, erase, meter);
}

void progress_meter_within(ProgressMeter *meter, double part)
{
    double done = (meter->step + part) / meter->steps;
    if (!meter->host->progress || done >= 1)
        return;
    int64_t now = clock_ms(CLOCK_MONOTONIC);
    if (now - meter->last_ms < INTERVAL_MS)
        return;
    meter->host->progress(meter->host->context, meter->task, done);
    meter->last_ms = now;
    meter->reported = true;
}

void progress_meter_step(ProgressMeter *meter, uint64_t step, uint64_t steps)
{
    meter->step = (double)step;
    meter->steps = (double)steps;
    progress_meter_within(meter, 0);
}

void progress_meter_end(ProgressMeter *meter)
{
    cleanup_remove(&meter->cleanup);
    progress_meter_erase(meter);
}
