#include "runtime/scan/input.h"

enum { PARTS_MAX = 32, PART_SIZE_MIN = 1024 };

static bool next_chunk(ScanInput *input, Chunk *chunk)
{
    const Scan *scan = input->scan;
    while (!input->chunker || !chunker_next(input->chunker, chunk)) {
        if (input->files_opened >= (scan->path_count ? scan->path_count : 1))
            return false;
        if (input->chunker)
            chunker_close(input->chunker);
        input->chunker = NULL;
        const char *path = scan->path_count ? scan->paths[input->files_opened] : "-";
        input->chunker = chunker_open(rules_current(scan->rules)->game, path, scan->decoders,
                                      input->threads, false);
        if (scan->decider)
            chunker_fill_chunks(input->chunker);
        input->files_opened++;
    }
    return true;
}

bool scan_input_next(ScanInput *input, Chunk *chunk, ChunkPart *part)
{
    *part = (ChunkPart){input->next_part, SIZE_MAX};
    if (!input->scan->slow_matches)
        return next_chunk(input, chunk);
    if (part->from == 0 && !next_chunk(input, &input->divided))
        return false;
    chunk_copy(chunk, &input->divided);
    size_t end = part->from + PART_SIZE_MIN + chunk->length / PARTS_MAX;
    input->next_part = end < chunk->length ? end : 0;
    if (input->next_part) {
        part->to = end;
        chunk->failed = false; /* a failure comes after the text */
    }
    return true;
}

void scan_input_close(ScanInput *input)
{
    if (input->chunker)
        chunker_close(input->chunker);
    chunk_free(&input->divided);
}
