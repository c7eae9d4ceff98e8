/* Turns the records of a chunk into positions, checking that each move is legal. Batches of
 * positions, and the problems between them, go to callbacks in the order of the text. Places are
 * relative to the chunk; see runtime/read/progress.h. */
#ifndef WYL_RUNTIME_READ_REPLAY_H
#define WYL_RUNTIME_READ_REPLAY_H

#include "runtime/read/prefilter.h"
#include "runtime/read/progress.h"
#include "runtime/read/read.h"

/* The working memory of one thread. */
typedef struct Replay Replay;

typedef struct {
    /* Up to BLOCK_SIZE states, one after another. */
    void (*positions)(void *context, const Word *states, int count);
    void (*problem)(void *context, const Problem *problem);
    void *context;
    /* If not NULL, a game in which this selects no position may be skipped. */
    BlockTest *prefilter;
} ReplayCallbacks;

Replay *replay_open(const Game *game);
void replay_close(Replay *replay);

ChunkTotals replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk,
                         const ReplayCallbacks *callbacks);

/* The place and record of a state in the current batch. Call it with increasing indexes. */
RecordPosition replay_position(Replay *replay, int index);

#endif
