/* Each thread in turn takes some whole frames from the source, decodes them, and waits until the
 * reader has used the result. A thread is added only when the reader has to wait. */
#include "runtime/read/zstd_frames.h"

#include "runtime/memory.h"
#include "runtime/protected_call.h"
#include "runtime/task_thread.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* `pzstd -19` writes frames that decode to 32 MB. */
enum { READ_SIZE = 1 << 18, ENCODED_MAX = 1 << 24, DECODED_MAX = 1 << 26 };

typedef struct {
    ZstdFrames *frames;
    pthread_t thread;
    ZSTD_DCtx *context;
    char *encoded, *decoded;
    uint64_t number; /* of its piece, in the stream */
    ZstdPiece piece;
    bool is_last;  /* the source ends after the piece */
    bool is_ready; /* the piece is the reader's to use */
} FrameDecoder;

struct ZstdFrames {
    pthread_mutex_t reading; /* guards the next eight */
    Stream *source;
    uint64_t taken;
    char *rest; /* what was read past the last whole frame */
    size_t rest_length;
    bool lost_track;  /* of where frames start */
    ptrdiff_t status; /* of the last read */
    Limit limit;
    ErrorText error;

    pthread_mutex_t lock; /* guards `closing`, and each decoder's `is_ready` */
    pthread_cond_t changed;
    bool closing;

    /* These belong to the reader. */
    FrameDecoder *current;
    int count, count_max;
    FrameDecoder decoders[];
};

static size_t whole_frames_length(const char *bytes, size_t length)
{
    size_t whole = 0;
    for (size_t size; whole < length; whole += size)
        if (ZSTD_isError(size = ZSTD_findFrameCompressedSize(bytes + whole, length - whole)))
            break;
    return whole;
}

/* Reads until there is a whole frame, or else takes all that has been read. */
static void read_frames(void *context)
{
    FrameDecoder *decoder = context;
    ZstdFrames *f = decoder->frames;
    char *bytes = memcpy(decoder->encoded, f->rest, f->rest_length);
    size_t length = f->rest_length, whole = whole_frames_length(bytes, length);
    while (!whole && f->status > 0 && length + READ_SIZE <= ENCODED_MAX) {
        f->status = f->source->read(f->source, bytes + length, READ_SIZE, &f->error);
        length += f->status > 0 ? (size_t)f->status : 0;
        whole = f->lost_track ? length : whole_frames_length(bytes, length);
    }
    f->lost_track |= !whole;
    f->rest_length = whole ? length - whole : 0;
    memcpy(f->rest, bytes + whole, f->rest_length);
    decoder->piece.bytes = (Slice){bytes, length - f->rest_length};
}

/* False if the source had ended already. */
static bool decode_next(FrameDecoder *decoder)
{
    ZstdFrames *f = decoder->frames;
    pthread_mutex_lock(&f->reading);
    bool has_more = f->status > 0;
    decoder->piece = (ZstdPiece){0};
    if (has_more && (f->limit = protected_call(read_frames, decoder)))
        f->status = -1;
    decoder->number = f->taken++;
    decoder->is_last = f->status <= 0;
    bool is_whole = !f->lost_track && !decoder->is_last;
    pthread_mutex_unlock(&f->reading);
    if (!is_whole)
        return has_more;
    size_t length = ZSTD_decompressDCtx(decoder->context, decoder->decoded, DECODED_MAX,
                                        decoder->piece.bytes.start, decoder->piece.bytes.length);
    if (!ZSTD_isError(length))
        decoder->piece = (ZstdPiece){{decoder->decoded, length}, true};
    return true;
}

static void run_decoder(void *context)
{
    FrameDecoder *decoder = context;
    ZstdFrames *f = decoder->frames;
    for (bool closing = false; !closing && decode_next(decoder);) {
        pthread_mutex_lock(&f->lock);
        decoder->is_ready = true;
        pthread_cond_broadcast(&f->changed);
        while (decoder->is_ready && !f->closing)
            pthread_cond_wait(&f->changed, &f->lock);
        closing = f->closing;
        pthread_mutex_unlock(&f->lock);
    }
}

static void free_decoder(FrameDecoder *decoder)
{
    ZSTD_freeDCtx(decoder->context);
    free(decoder->encoded);
    free(decoder->decoded);
}

/* If one cannot start, the others do its share. */
static void add_decoder(ZstdFrames *f)
{
    FrameDecoder *decoder = &f->decoders[f->count];
    *decoder = (FrameDecoder){f, .context = ZSTD_createDCtx(), .encoded = malloc(ENCODED_MAX),
                              .decoded = malloc(DECODED_MAX)};
    if (decoder->context && decoder->encoded && decoder->decoded &&
        task_thread_start(&decoder->thread, run_decoder, decoder)) {
        f->count++;
        return;
    }
    free_decoder(decoder);
    f->count_max = f->count;
}

/* One more decoder than threads can work while the reader uses a piece. */
ZstdFrames *zstd_frames_open(Stream *source, Slice start, int threads)
{
    size_t rest_at = sizeof(ZstdFrames) + ((size_t)threads + 1) * sizeof(FrameDecoder);
    ZstdFrames *f = memory_new(1, rest_at + READ_SIZE + start.length);
    *f = (ZstdFrames){.reading = PTHREAD_MUTEX_INITIALIZER,
                      .source = source,
                      .rest = memcpy((char *)f + rest_at, start.start, start.length),
                      .rest_length = start.length,
                      .status = 1,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER,
                      .count_max = threads + 1};
    add_decoder(f);
    if (f->count > 0)
        return f;
    free(f);
    return NULL;
}

void zstd_frames_close(ZstdFrames *frames)
{
    pthread_mutex_lock(&frames->lock);
    frames->closing = true;
    pthread_cond_broadcast(&frames->changed);
    pthread_mutex_unlock(&frames->lock);
    for (int i = 0; i < frames->count; i++) {
        task_thread_join(frames->decoders[i].thread);
        free_decoder(&frames->decoders[i]);
    }
    free(frames);
}

static FrameDecoder *find_ready(ZstdFrames *f, uint64_t number)
{
    for (int i = 0; i < f->count; i++)
        if (f->decoders[i].is_ready && f->decoders[i].number == number)
            return &f->decoders[i];
    return NULL;
}

/* Gives back the current piece, and waits for the one after it. */
static void advance(ZstdFrames *f)
{
    uint64_t number = f->current ? f->current->number + 1 : 0;
    pthread_mutex_lock(&f->lock);
    if (f->current)
        f->current->is_ready = false;
    pthread_cond_broadcast(&f->changed);
    if (!find_ready(f, number) && f->count < f->count_max)
        add_decoder(f);
    while (!(f->current = find_ready(f, number)))
        pthread_cond_wait(&f->changed, &f->lock);
    pthread_mutex_unlock(&f->lock);
}

ptrdiff_t zstd_frames_next(ZstdFrames *frames, ZstdPiece *piece, ErrorText *error)
{
    while (!frames->current || !frames->current->is_last) {
        advance(frames);
        *piece = frames->current->piece;
        if (piece->bytes.length > 0)
            return (ptrdiff_t)piece->bytes.length;
    }
    if (frames->limit)
        limit_raise(frames->limit);
    if (frames->status < 0)
        *error = frames->error;
    return frames->status;
}
