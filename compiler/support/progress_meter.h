/* Reports a task's progress to the host, at most ten times a second, and not at all if the task
 * ends sooner than that. One thread uses a meter. */
#ifndef WYL_SUPPORT_PROGRESS_METER_H
#define WYL_SUPPORT_PROGRESS_METER_H

#include "runtime/protected_call.h"

typedef struct {
    const Host *host;
    const char *task;
    double step, steps; /* the step in progress, counted from 0, and how many there are */
    int64_t last_ms;    /* when the task began, or was last reported */
    bool reported;
    Cleanup cleanup;
} ProgressMeter;

/* The meter must stay in place until it is ended. A limit ends it too. */
void progress_meter_begin(ProgressMeter *meter, const Host *host, const char *task);

/* Says that `step` of so many steps are done. */
void progress_meter_step(ProgressMeter *meter, uint64_t step, uint64_t steps);

/* Says how much of the step in progress is done, from 0 to 1. */
void progress_meter_within(ProgressMeter *meter, double part);

/* Erases the report, as a task must before it prints anything. Later steps show it again. */
void progress_meter_erase(ProgressMeter *meter);

void progress_meter_end(ProgressMeter *meter);

#endif
