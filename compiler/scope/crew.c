#include "compiler/scope/crew.h"

#include "runtime/scan/scan.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 100 };

typedef struct {
    Crew crew;
    _Atomic uint64_t next;
    atomic_bool gave_up;
} Shift;

static bool work_once(Shift *shift)
{
    uint64_t unit = shift->next++;
    if (unit >= shift->crew.units || shift->gave_up)
        return false;
    if (!shift->crew.work(shift->crew.context, unit))
        shift->gave_up = true;
    return true;
}

static void *work_on(void *shift)
{
    while (work_once(shift))
        continue;
    return NULL;
}

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void work_aloud(Shift *shift)
{
    const Crew *crew = &shift->crew;
    const Game *game = crew->space->game;
    MaterialText material;
    material_write(game, &crew->space->material, material);
    bool shown = false;
    for (int64_t last = milliseconds(); work_once(shift);) {
        uint64_t next = shift->next;
        if (milliseconds() - last < QUIET_MILLISECONDS || next >= crew->units)
            continue;
        fprintf(stderr, "\r%s %s, %s to move: %d%%\033[K", crew->doing, material,
                game->sides[crew->space->side], (int)(100 * next / crew->units));
        last = milliseconds();
        shown = true;
    }
    fputs(shown ? "\r\033[K" : "", stderr);
}

bool crew_run(Crew crew)
{
    Shift shift = {.crew = crew};
    pthread_t helpers[SCAN_THREADS_MAX];
    int wanted = crew.threads ? crew.threads : scan_default_threads(), count = 0;
    while (count + 1 < wanted && (uint64_t)count + 1 < crew.units &&
           pthread_create(&helpers[count], NULL, work_on, &shift) == 0)
        count++;
    if (isatty(STDERR_FILENO))
        work_aloud(&shift);
    else
        work_on(&shift);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
    return !shift.gave_up;
}
