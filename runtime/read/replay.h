/* Turns the records of a chunk into positions, checking that each move is legal. Batches of
 * positions, and the problems between them, go to callbacks in the order of the text. Places are
 * relative to the chunk; see runtime/read/progress.h. */
#ifndef WYL_RUNTIME_READ_REPLAY_H
#define WYL_RUNTIME_READ_REPLAY_H

#include "runtime/read/prefilter.h"
#include "runtime/read/progress.h"
#include "runtime/read/read.h"
#include "runtime/read/reader.h"

/* The working memory of one thread. */
typedef struct Replay Replay;

typedef struct {
    /* Up to BLOCK_SIZE states, one after another. */
    void (*positions)(void *context, const Word *states, int count);
    void (*problem)(void *context, const Problem *problem);
    void *context;
    /* If not NULL, a game in which this selects no position may be skipped. */
    BlockTest *prefilter;
    /* Gives each position its record's line, which ends before any bad move. A batch then holds
     * positions of one record. It excludes a prefilter, and is faster with PART_FIND. */
    bool with_lines;
    /* If not NULL, it is called in place of `positions`, once for each record that has no error.
     * It gets ply 0 with its line, placed at the start of the record. */
    void (*record)(void *context, const RecordPosition *posed);
    /* May be NULL. An item that it skips is counted, but neither replayed nor reported. */
    bool (*skips)(void *context, const ReaderItem *item);
} ReplayCallbacks;

Replay *replay_open(const Game *game);
void replay_close(Replay *replay);

ChunkTotals replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk,
                         const ReplayCallbacks *callbacks);

/* The place and record of a state in the current batch. Call it with increasing indexes. */
RecordPosition replay_position(Replay *replay, int index);

/* With lines: the line of the current batch, and in `first` the index of the batch in it. */
const PlayedLine *replay_line_of_batch(const Replay *replay, int *first);

#endif
