/* The chunks of all the files of a scan, in order. Where matches are slow to explain, each chunk is
 * given several times with a different part of it marked, so that threads can share a small file.
 */
#ifndef WYL_RUNTIME_SCAN_INPUT_H
#define WYL_RUNTIME_SCAN_INPUT_H

#include "runtime/read/chunker.h"
#include "runtime/scan/scan.h"

/* The records that start at these offsets of a chunk's text. */
typedef struct {
    size_t from, to; /* `to` is excluded, and is SIZE_MAX in the last part */
} ChunkPart;

/* Set `scan` and `threads`, and leave the rest zeroed. */
typedef struct {
    const Scan *scan;
    int threads;
    Chunker *chunker;
    int files_opened;
    Chunk divided;
    size_t next_part; /* its offset in `divided`; 0 if none is left */
} ScanInput;

/* False at the end. */
bool scan_input_next(ScanInput *input, Chunk *chunk, ChunkPart *part);

void scan_input_close(ScanInput *input);

#endif
