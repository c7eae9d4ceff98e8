/* Cuts a file into chunks of whole lines or whole games, each of which can be read by itself. */
#ifndef WYL_RUNTIME_READ_FEED_H
#define WYL_RUNTIME_READ_FEED_H

#include "runtime/read/layout.h"
#include "runtime/read/table.h"

enum {
    FEED_CHUNK_SIZE = 1 << 18, /* a chunk is larger only for the sake of one line or game */
    FEED_RECORD_MAX = 1 << 23
};

/* It starts zeroed, and can be filled again and again. */
typedef struct {
    char *text; /* followed by a line end and zeros, BYTES_PADDING bytes in all */
    size_t length, room;
    Layout layout;
    Table table;      /* for LAYOUT_PUZZLES */
    const char *path; /* for messages */
    bool first;       /* of its file */

    /* What went wrong just after the text, if anything, and how much was passed over for it. */
    bool troubled;
    Cause trouble;
    uint64_t lines_lost, games_lost;
} Chunk;

typedef struct Feed Feed;

/* A file that cannot be opened gives one chunk, with no text and with trouble. */
Feed *feed_open(const Game *game, const char *path, Unpacker *unpack);
void feed_close(Feed *feed);

/* False at the end. Lines are handed on as soon as they arrive. */
bool feed_next(Feed *feed, Chunk *chunk);

/* Gives back the room that an unusually large chunk took. */
void feed_shrink(Chunk *chunk);

void feed_free(Chunk *chunk);

#endif
