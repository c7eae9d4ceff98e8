/* Turns a chunk into positions. Each move is found among the legal ones before it is made. The
 * positions are handed on in batches, and problems between the batches, all in the order of the
 * text. Places count from the start of the chunk, which replay_place_after makes up for. */
#ifndef WYL_RUNTIME_READ_REPLAY_H
#define WYL_RUNTIME_READ_REPLAY_H

#include "runtime/read/feed.h"
#include "runtime/read/sieve.h"

/* The working memory of one thread. */
typedef struct Replay Replay;

typedef struct {
    Place place; /* its line is 0 for a problem with the file itself */
    bool warning;
    Cause cause;
} Problem;

typedef struct {
    /* Up to BLOCK_SIZE states, one after another. */
    void (*positions)(void *context, const Word *states, int count);
    void (*problem)(void *context, const Problem *problem);
    void *context;
    /* If not NULL, a game in which this finds no position of interest may be left out. */
    BlockTest *sift;
} Sink;

/* How much text has gone by. */
typedef struct {
    uint64_t lines, games;
} Extent;

Replay *replay_open(const Game *game);
void replay_close(Replay *replay);

Extent replay_chunk(Replay *replay, const Rules *rules, const Chunk *chunk, const Sink *sink);

/* All that is known of a state in the batch at hand. Ask in rising order. */
Sighting replay_sighting(Replay *replay, int index);

/* A place in a chunk as a place in its file, given what came before the chunk. */
Place replay_place_after(Extent before, Place place);

void replay_print_problem(Extent before, const Problem *problem, FILE *errors);

#endif
