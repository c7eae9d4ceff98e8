/* Chunks are replayed independently, so their line and game numbers are relative to the chunk. This
 * follows the chunks in input order, makes those numbers absolute, and reports the problems. */
#ifndef WYL_RUNTIME_READ_PROGRESS_H
#define WYL_RUNTIME_READ_PROGRESS_H

#include "runtime/read/chunker.h"

/* What a chunk held. */
typedef struct {
    uint64_t lines, games;
    bool any_item; /* a record or a problem */
} ChunkTotals;

/* It starts zeroed, but for its host. */
typedef struct {
    const Host *host;
    ChunkTotals before;     /* the totals of the member's earlier chunks */
    unsigned reported_once; /* a bit for each severity; see Problem.once */
    bool failed;            /* an error was reported */
} ReadProgress;

/* A place in the current chunk as a place in its member. */
Place progress_place(const ReadProgress *progress, Place place);

void progress_report(ReadProgress *progress, const Problem *problem);

/* Steps past a chunk. A member that gave neither a position nor a message gets a warning. */
void progress_advance(ReadProgress *progress, const Chunk *chunk, ChunkTotals totals);

#endif
