/* A parallel loop: shares numbered units of work among threads, and reports progress. */
#ifndef WYL_SUPPORT_PARALLEL_FOR_H
#define WYL_SUPPORT_PARALLEL_FOR_H

#include "runtime/host.h"

typedef struct {
    const Host *host;
    const char *task; /* for the host's progress callback */
    int threads;      /* 0 for one on each core */
    uint64_t units;
    bool (*work)(void *context, uint64_t unit); /* false cancels the units that are left */
    void *context;
} ParallelLoop;

/* False if a unit cancelled the loop. A limit that a unit raises is raised again in the caller,
 * once every thread has ended. */
bool parallel_for(ParallelLoop loop);

#endif
