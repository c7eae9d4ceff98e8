/* Cuts each member of a path into chunks of whole records, which can be parsed independently. */
#ifndef WYL_RUNTIME_READ_CHUNKER_H
#define WYL_RUNTIME_READ_CHUNKER_H

#include "runtime/read/decoders.h"
#include "runtime/read/detect.h"

enum {
    /* Also the size of the prefix from which the format is detected. A chunk is larger only if one
     * record needs it. */
    CHUNK_SIZE = 1 << 18,
    RECORD_SIZE_MAX = 1 << 23
};

/* It starts zeroed, and can be reused. */
typedef struct {
    char *text; /* padded (see runtime/read/bytes.h) */
    size_t length, capacity;
    InputFormat format;
    CsvTable table;           /* for FORMAT_CSV */
    const Decoders *decoders; /* not NULL for FORMAT_JSON */
    char *path;               /* of its member */
    bool first, last;         /* of its member */

    /* What went wrong just after the text, if anything, and how much was skipped for it. */
    bool failed;
    Severity severity;
    ErrorText failure;
    uint64_t lines_skipped, games_skipped;
} Chunk;

typedef struct Chunker Chunker;

/* `threads` may share the decompression. With `interactive`, even a bad first line is returned
 * without waiting for the next. */
Chunker *chunker_open(const Game *game, const char *path, const Decoders *decoders, int threads,
                      bool interactive);
void chunker_close(Chunker *chunker);

/* Makes a new chunker wait until each chunk is full, so that where it cuts depends on the text
 * alone, and not on how that arrives. */
void chunker_fill_chunks(Chunker *chunker);

/* False at the end. A record is returned as soon as its last line arrives. A member that cannot be
 * read gives one chunk, with no text and with a failure. */
bool chunker_next(Chunker *chunker, Chunk *chunk);

/* Empties a chunk, and shrinks its buffer to CHUNK_SIZE. */
void chunk_shrink(Chunk *chunk);

/* Replaces the contents of `copy`, which keeps a buffer of its own. */
void chunk_copy(Chunk *copy, const Chunk *chunk);

void chunk_free(Chunk *chunk);

#endif
