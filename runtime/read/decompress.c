/* zstd and gzip use their own libraries, since libarchive does not check gzip's CRC and rejects a
 * large zstd window. */
#include "runtime/read/decoders.h"

#include "runtime/memory.h"
#include "runtime/read/zstd_frames.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { INPUT_SIZE = 1 << 16, ZSTD_WINDOW_BITS = 31, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

typedef struct {
    Stream stream;
    Stream *source;
    const char *name;
    ZSTD_DCtx *zstd; /* NULL for gzip */
    z_stream gzip;
    bool in_frame;
    bool pending; /* the last step filled the output, so the next may need no input */
    bool has_ended_frame;
    int threads;
    ZstdFrames *frames; /* the source is read through this, once it has shown a second zstd frame */
    ZstdPiece input;    /* what is left of it */
    char buffer[INPUT_SIZE];
} Decompressor;

static ptrdiff_t read_input(Decompressor *d, ErrorText *error)
{
    if (d->frames)
        return zstd_frames_next(d->frames, &d->input, error);
    ptrdiff_t count = d->source->read(d->source, d->buffer, INPUT_SIZE, error);
    d->input.bytes = (Slice){d->buffer, count > 0 ? (size_t)count : 0};
    return count;
}

/* Returns the number of buffered input bytes, after reading more if there were none. */
static ptrdiff_t refill(Decompressor *d, ErrorText *error)
{
    ptrdiff_t count =
        d->input.bytes.length ? (ptrdiff_t)d->input.bytes.length : read_input(d, error);
    if (count <= 0 || !d->has_ended_frame || d->threads < 2)
        return count;
    d->frames = zstd_frames_open(d->source, d->input.bytes, d->threads);
    d->threads = 1;
    d->input.bytes.length = d->frames ? 0 : d->input.bytes.length;
    return refill(d, error);
}

static void consume(Decompressor *d, size_t count)
{
    d->input.bytes.start += count;
    d->input.bytes.length -= count;
}

/* Each step uses what input it can, adds to `out`, and returns an error message or NULL. */
static const char *step_zstd(Decompressor *d, ZSTD_outBuffer *out)
{
    ZSTD_inBuffer in = {d->input.bytes.start, d->input.bytes.length, 0};
    if (d->input.is_decoded) {
        out->pos = in.size < out->size ? in.size : out->size;
        memcpy(out->dst, in.src, out->pos);
        consume(d, out->pos);
        return NULL;
    }
    size_t result = ZSTD_decompressStream(d->zstd, out, &in);
    consume(d, in.pos);
    d->in_frame = result != 0;
    d->has_ended_frame = result == 0;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static const char *step_gzip(Decompressor *d, ZSTD_outBuffer *out)
{
    z_stream *z = &d->gzip;
    z->next_in = (Bytef *)d->input.bytes.start;
    z->avail_in = (uInt)d->input.bytes.length;
    z->next_out = out->dst;
    z->avail_out = (uInt)out->size;
    int result = inflate(z, Z_NO_FLUSH);
    consume(d, d->input.bytes.length - z->avail_in);
    out->pos = out->size - z->avail_out;
    d->in_frame = result != Z_STREAM_END;
    if (result == Z_STREAM_END)
        result = inflateReset(z);
    return result == Z_OK || result == Z_BUF_ERROR ? NULL : z->msg ? z->msg : zError(result);
}

static ptrdiff_t read_decompressed(Stream *stream, char *bytes, size_t capacity, ErrorText *error)
{
    Decompressor *d = (Decompressor *)stream;
    ZSTD_outBuffer out = {bytes, capacity, 0};
    while (out.pos == 0) {
        ptrdiff_t input = d->pending ? 1 : refill(d, error);
        if (input < 0 || (input == 0 && !d->in_frame))
            return input;
        const char *reason = d->zstd ? step_zstd(d, &out) : step_gzip(d, &out);
        if (reason || (input == 0 && out.pos == 0 && d->in_frame))
            return archive_damaged(d->name, reason, error);
        d->pending = d->in_frame && out.pos == capacity;
    }
    return (ptrdiff_t)out.pos;
}

static void close_decompressor(Stream *stream)
{
    Decompressor *d = (Decompressor *)stream;
    if (d->frames)
        zstd_frames_close(d->frames);
    if (d->zstd)
        ZSTD_freeDCtx(d->zstd);
    else
        inflateEnd(&d->gzip);
    d->source->close(d->source);
    free(d);
}

Stream *decompress_stream(Stream *source, FileType type, int threads)
{
    if (type.encoding != ENCODING_ZSTD && type.encoding != ENCODING_GZIP)
        return archive_decompress(source, type);
    Decompressor *d = memory_new(1, sizeof *d);
    d->stream = (Stream){read_decompressed, close_decompressor};
    d->source = source;
    d->name = type.name;
    d->threads = threads;
    if (type.encoding == ENCODING_ZSTD) {
        d->zstd = memory_check(ZSTD_createDCtx());
        ZSTD_DCtx_setParameter(d->zstd, ZSTD_d_windowLogMax, ZSTD_WINDOW_BITS);
    } else {
        memory_check(inflateInit2(&d->gzip, GZIP_WINDOW_BITS) == Z_OK ? d : NULL);
    }
    return &d->stream;
}

const Decoders all_decoders = {decompress_stream, archive_open, csv_split_row, json_fields_read};
