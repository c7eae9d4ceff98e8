/* Cuts each member of a path into chunks of whole records, each of which can be read by itself. */
#ifndef WYL_RUNTIME_READ_CHUNKER_H
#define WYL_RUNTIME_READ_CHUNKER_H

#include "runtime/error_text.h"
#include "runtime/read/csv_table.h"
#include "runtime/read/decoders.h"
#include "runtime/read/detect.h"

enum {
    /* Also the size of the prefix that tells the format. A chunk is larger only for the sake of one
     * record. */
    CHUNK_SIZE = 1 << 18,
    RECORD_SIZE_MAX = 1 << 23
};

/* It starts zeroed, and can be filled again and again. */
typedef struct {
    char *text; /* padded as runtime/read/bytes.h asks */
    size_t length, room;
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

/* With `interactive`, even a bad line at the start is handed on before the next is waited for. */
Chunker *chunker_open(const Game *game, const char *path, const Decoders *decoders,
                      bool interactive);
void chunker_close(Chunker *chunker);

/* False at the end. Records are handed on as soon as the line that ends them arrives. A member that
 * cannot be read gives one chunk, with no text and with a failure. */
bool chunker_next(Chunker *chunker, Chunk *chunk);

/* Empties a chunk, and gives back the room that an unusually large one took. */
void chunk_shrink(Chunk *chunk);

void chunk_free(Chunk *chunk);

#endif
