/* Shares numbered units of work among threads. On a terminal, work that takes a while shows how far
 * it has got, on a line of standard error that is gone when it ends. */
#ifndef WYL_SCOPE_CREW_H
#define WYL_SCOPE_CREW_H

#include "compiler/scope/space.h"

typedef struct {
    const char *doing; /* for the line of progress, which also names the space */
    const Space *space;
    int threads; /* 0 for one on each core */
    uint64_t units;
    bool (*work)(void *context, uint64_t unit); /* false gives up the units that are left */
    void *context;
} Crew;

/* False if some unit gave up. */
bool crew_run(Crew crew);

#endif
