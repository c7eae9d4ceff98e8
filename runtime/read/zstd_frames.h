/* Decodes the frames of a zstd stream ahead of its reader, on several threads. A frame that is too
 * large, damaged or truncated is passed on as it is, for the reader to decode piece by piece. */
#ifndef WYL_RUNTIME_READ_ZSTD_FRAMES_H
#define WYL_RUNTIME_READ_ZSTD_FRAMES_H

#include "runtime/read/slice.h"
#include "runtime/read/stream.h"

typedef struct ZstdFrames ZstdFrames;

typedef struct {
    Slice bytes;
    bool is_decoded;
} ZstdPiece;

/* The stream is `start`, which begins with a frame, and then the rest of `source`. NULL if no
 * thread can start. */
ZstdFrames *zstd_frames_open(Stream *source, Slice start, int threads);
/* It leaves `source` open. */
void zstd_frames_close(ZstdFrames *frames);

/* Gives the next piece, which lasts until the next call. The result is as for Stream.read. */
ptrdiff_t zstd_frames_next(ZstdFrames *frames, ZstdPiece *piece, ErrorText *error);

#endif
