/* zstd and gzip go to their own libraries, which check every checksum. The rest go to libarchive,
 * which is loaded only when it is needed, since loading it takes longer than most commands do. The
 * files of a zip archive are read as one, each on a new line. */
#include "runtime/read/unpack.h"

#include "runtime/memory.h"
#include "runtime/read/split.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define LIBARCHIVE "libarchive.so.13"

// clang-format off
#define ARCHIVE_CALLS(X) \
    X(read_new) X(read_free) X(read_open) X(read_next_header) X(read_data) X(error_string) \
    X(read_support_filter_bzip2) X(read_support_filter_xz) X(read_support_format_raw) \
    X(read_support_format_empty) X(read_support_format_zip) X(entry_pathname)
// clang-format on

#define DECLARE_CALL(name) __typeof__(archive_##name) *(name);
typedef struct {
    ARCHIVE_CALLS(DECLARE_CALL)
} Libarchive;

enum { INPUT_SIZE = 1 << 16, ZSTD_WINDOW_BITS = 31, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

/* A zip archive's last record, which ends with the length of the comment that follows it. */
enum { ZIP_END_SIZE = 22, ZIP_TAIL_SIZE = ZIP_END_SIZE + UINT16_MAX };

typedef struct {
    Stream stream;
    Stream *packed;
    char input[INPUT_SIZE];
    size_t input_at, input_count;
    bool inside; /* a frame or member has begun and not ended */

    ZSTD_DCtx *zstd;
    z_stream gzip;
    Libarchive lib;
    struct archive *archive;
    Cause *cause;                      /* for libarchive's reader */
    bool line_open;                    /* the last byte given was no line end */
    unsigned char tail[ZIP_TAIL_SIZE]; /* the last bytes that libarchive was fed, after zeros */
} Unpacking;

static ptrdiff_t damaged(const Unpacking *u, const char *why, Cause *cause)
{
    notation_refuse(cause, "the %s data is %s%s", stream_packing_name(u->packed->packing),
                    why ? "damaged: " : "truncated", why ? why : "");
    return -1;
}

/* Gives the bytes of input that are at hand, having read more if there were none. */
static ptrdiff_t refill(Unpacking *u, Cause *cause)
{
    if (u->input_at == u->input_count) {
        ptrdiff_t count = u->packed->read(u->packed, u->input, INPUT_SIZE, cause);
        if (count < 0)
            return count;
        u->input_at = 0;
        u->input_count = (size_t)count;
    }
    return (ptrdiff_t)(u->input_count - u->input_at);
}

/* Each step uses what input it can, adds to `out`, and gives what is wrong or NULL. */
static const char *step_zstd(Unpacking *u, ZSTD_outBuffer *out)
{
    ZSTD_inBuffer in = {u->input, u->input_count, u->input_at};
    size_t result = ZSTD_decompressStream(u->zstd, out, &in);
    u->input_at = in.pos;
    u->inside = result != 0;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static const char *step_gzip(Unpacking *u, ZSTD_outBuffer *out)
{
    z_stream *z = &u->gzip;
    z->next_in = (Bytef *)u->input + u->input_at;
    z->avail_in = (uInt)(u->input_count - u->input_at);
    z->next_out = out->dst;
    z->avail_out = (uInt)out->size;
    int result = inflate(z, Z_NO_FLUSH);
    u->input_at = u->input_count - z->avail_in;
    out->pos = out->size - z->avail_out;
    u->inside = result != Z_STREAM_END;
    if (result == Z_STREAM_END)
        result = inflateReset(z);
    return result == Z_OK || result == Z_BUF_ERROR ? NULL : z->msg ? z->msg : zError(result);
}

static ptrdiff_t read_by_steps(Stream *stream, char *bytes, size_t room, Cause *cause)
{
    Unpacking *u = (Unpacking *)stream;
    ZSTD_outBuffer out = {bytes, room, 0};
    while (out.pos == 0) {
        ptrdiff_t input = refill(u, cause);
        if (input < 0 || (input == 0 && !u->inside))
            return input;
        const char *wrong = u->zstd ? step_zstd(u, &out) : step_gzip(u, &out);
        if (wrong || (input == 0 && out.pos == 0 && u->inside))
            return damaged(u, wrong, cause);
    }
    return (ptrdiff_t)out.pos;
}

static la_ssize_t feed_archive(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    Unpacking *u = context;
    *bytes = u->input;
    ptrdiff_t count = u->packed->read(u->packed, u->input, INPUT_SIZE, u->cause);
    if (count > 0) {
        memmove(u->tail, u->tail + count, (size_t)(ZIP_TAIL_SIZE - count));
        memcpy(u->tail + ZIP_TAIL_SIZE - count, u->input, (size_t)count);
    }
    return count;
}

/* libarchive stops where a zip's directory begins, and so cannot tell whether that is whole. */
static ptrdiff_t finish_zip(Unpacking *u, Cause *cause)
{
    const void *bytes;
    ptrdiff_t count;
    while ((count = feed_archive(u->archive, u, &bytes)) > 0)
        continue;
    for (int after = 0; count == 0 && after <= UINT16_MAX; after++) {
        const unsigned char *end = u->tail + UINT16_MAX - after;
        if (memcmp(end, "PK\5\6", 4) == 0 &&
            end[ZIP_END_SIZE - 2] + (end[ZIP_END_SIZE - 1] << 8) <= after)
            return 0;
    }
    return count < 0 ? count : damaged(u, NULL, cause);
}

static bool load_libarchive(Libarchive *lib)
{
    void *library = dlopen(LIBARCHIVE, RTLD_LAZY);
    bool loaded = library != NULL;
#define LOAD_CALL(name)                                                                            \
    loaded = loaded && (lib->name = (__typeof__(lib->name))dlsym(library, "archive_" #name));
    ARCHIVE_CALLS(LOAD_CALL)
    return loaded;
}

static int open_archive(Unpacking *u)
{
    const Libarchive *lib = &u->lib;
    u->archive = memory_check(lib->read_new());
    if (u->packed->packing == PACKING_ZIP) {
        lib->read_support_format_zip(u->archive);
    } else {
        lib->read_support_filter_bzip2(u->archive);
        lib->read_support_filter_xz(u->archive);
        lib->read_support_format_raw(u->archive);
        lib->read_support_format_empty(u->archive);
    }
    return lib->read_open(u->archive, u, NULL, feed_archive, NULL);
}

/* Steps to the next member, past those that macOS adds for its own use. */
static int next_member(Unpacking *u)
{
    for (;;) {
        struct archive_entry *entry;
        int result = u->lib.read_next_header(u->archive, &entry);
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return result;
        const char *name = u->lib.entry_pathname(entry);
        if (!name || !(strstr(name, "__MACOSX/") || strstr(name, ".DS_Store")))
            return ARCHIVE_OK;
    }
}

static ptrdiff_t read_archive(Stream *stream, char *bytes, size_t room, Cause *cause)
{
    Unpacking *u = (Unpacking *)stream;
    u->cause = cause;
    if (!u->archive && !load_libarchive(&u->lib)) {
        notation_refuse(cause, "%s files need " LIBARCHIVE ", which cannot be loaded",
                        stream_packing_name(u->packed->packing));
        return -1;
    }
    ptrdiff_t result = u->archive ? ARCHIVE_OK : open_archive(u);
    while (result == ARCHIVE_OK) {
        if (!u->inside && (result = next_member(u)) != ARCHIVE_OK)
            break;
        result = u->lib.read_data(u->archive, bytes, room);
        u->inside = result > 0;
        if (result == 0 && u->line_open && u->packed->packing == PACKING_ZIP)
            bytes[result++] = '\n';
        if (result > 0) {
            u->line_open = bytes[result - 1] != '\n';
            return result;
        }
    }
    if (result != ARCHIVE_EOF)
        return damaged(u, u->lib.error_string(u->archive), cause);
    return u->packed->packing == PACKING_ZIP ? finish_zip(u, cause) : 0;
}

static void close_unpacking(Stream *stream)
{
    Unpacking *u = (Unpacking *)stream;
    ZSTD_freeDCtx(u->zstd);
    if (u->packed->packing == PACKING_GZIP)
        inflateEnd(&u->gzip);
    if (u->archive)
        u->lib.read_free(u->archive);
    u->packed->close(u->packed);
    free(u);
}

Stream *unpack_stream(Stream *packed)
{
    packed->split = split_row;
    if (packed->packing == PACKING_NONE)
        return packed;
    Unpacking *u = memory_new(1, sizeof *u);
    u->stream = (Stream){read_by_steps, close_unpacking, PACKING_NONE, split_row};
    u->packed = packed;
    if (packed->packing == PACKING_ZSTD) {
        u->zstd = memory_check(ZSTD_createDCtx());
        ZSTD_DCtx_setParameter(u->zstd, ZSTD_d_windowLogMax, ZSTD_WINDOW_BITS);
    } else if (packed->packing == PACKING_GZIP) {
        memory_check(inflateInit2(&u->gzip, GZIP_WINDOW_BITS) == Z_OK ? u : NULL);
    } else {
        u->stream.read = read_archive;
    }
    return &u->stream;
}
