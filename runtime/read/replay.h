/* Turns the records of a chunk into positions. Each move is found among the legal ones before it is
 * made. The positions are handed on in batches, and problems between the batches, all in the order
 * of the text. Places count from the start of the chunk; see runtime/read/progress.h. */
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
    /* If not NULL, a game in which this finds no position of interest may be left out. */
    BlockTest *prefilter;
} ReplaySink;

Replay *replay_open(const Game *game);
void replay_close(Replay *replay);

ChunkTotals replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk,
                         const ReplaySink *sink);

/* All that is known of a state in the current batch. Ask in rising order. */
RecordPosition replay_position(Replay *replay, int index);

#endif
