/* Reads zip, tar, bzip2 and xz through libarchive. It is loaded on demand, since loading it takes
 * longer than most commands do. It does not detect truncated input, so that is checked here. */
#include "runtime/read/decoders.h"

#include "runtime/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define LIBARCHIVE "libarchive.so.13"

// clang-format off
#define ARCHIVE_CALLS(X) \
    X(read_new) X(read_free) X(read_open) X(read_next_header) X(read_data) X(read_set_options) \
    X(read_support_filter_bzip2) X(read_support_filter_xz) X(read_support_format_raw) \
    X(read_support_format_empty) X(read_support_format_zip) X(read_support_format_tar) \
    X(error_string) X(filter_bytes) X(entry_pathname) X(entry_filetype)
// clang-format on

#define DECLARE_CALL(name) __typeof__(archive_##name) *(name);
typedef struct {
    ARCHIVE_CALLS(DECLARE_CALL)
} Libarchive;

/* A zip archive's last record ends with the length of the comment that follows it. */
enum { ZIP_END_SIZE = 22, TAIL_SIZE = ZIP_END_SIZE + UINT16_MAX, TAR_BLOCK = 512 };
enum { INPUT_SIZE = 1 << 16 };

typedef struct {
    Container container;
    Stream member; /* the data of the current entry */
    Stream *source;
    FileType type;
    Libarchive lib;
    struct archive *handle;
    locale_t utf8; /* libarchive gives names in the thread's locale; may be null */
    bool ended, source_failed;
    ErrorText source_failure;
    int64_t bytes_in;
    char input[INPUT_SIZE];
    unsigned char tail[TAIL_SIZE]; /* the last bytes of input, after zeros */
} Archive;

ptrdiff_t archive_damaged(const char *format, const char *reason, ErrorText *error)
{
    error_text_set(error, "the %s data is %s%s", format, reason ? "damaged: " : "truncated",
                   reason ? reason : "");
    return -1;
}

static ptrdiff_t fail(Archive *a, const char *reason, ErrorText *error)
{
    if (!a->source_failed)
        return archive_damaged(a->type.name, reason, error);
    *error = a->source_failure;
    return -1;
}

static la_ssize_t read_source(struct archive *handle, void *context, const void **bytes)
{
    (void)handle;
    Archive *a = context;
    *bytes = a->input;
    if (a->source_failed)
        return -1;
    ptrdiff_t count = a->source->read(a->source, a->input, INPUT_SIZE, &a->source_failure);
    a->source_failed = count < 0;
    if (count > 0) {
        a->bytes_in += count;
        memmove(a->tail, a->tail + count, (size_t)(TAIL_SIZE - count));
        memcpy(a->tail + TAIL_SIZE - count, a->input, (size_t)count);
    }
    return count;
}

static bool has_zip_end(const Archive *a)
{
    for (int after = 0; after <= UINT16_MAX; after++) {
        const unsigned char *end = a->tail + UINT16_MAX - after;
        if (memcmp(end, "PK\5\6", 4) == 0 &&
            end[ZIP_END_SIZE - 2] + (end[ZIP_END_SIZE - 1] << 8) <= after)
            return true;
    }
    return false;
}

static bool has_tar_end(const Archive *a)
{
    static const char zeros[TAR_BLOCK];
    return memcmp(a->tail + TAIL_SIZE - TAR_BLOCK, zeros, TAR_BLOCK) == 0;
}

/* Reads the rest of the source. Returns 0 if it ends as it should, or -1 with an error. */
static ptrdiff_t check_end(Archive *a, ErrorText *error)
{
    a->ended = true;
    for (const void *bytes; read_source(a->handle, a, &bytes) > 0;)
        continue;
    if (a->source_failed)
        return fail(a, NULL, error);
    if (a->type.encoding == ENCODING_ZIP)
        return has_zip_end(a) ? 0 : fail(a, NULL, error);
    if (a->type.encoding == ENCODING_TAR)
        return has_tar_end(a) ? 0 : fail(a, NULL, error);
    bool all_used = a->lib.filter_bytes(a->handle, -1) == a->bytes_in;
    return all_used ? 0 : fail(a, "other bytes follow its last whole stream", error);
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

static int open_handle(Archive *a)
{
    const Libarchive *lib = &a->lib;
    a->handle = memory_check(lib->read_new());
    if (a->type.encoding == ENCODING_ZIP) {
        lib->read_support_format_zip(a->handle);
    } else if (a->type.encoding == ENCODING_TAR) {
        lib->read_support_format_tar(a->handle);
        lib->read_set_options(a->handle, "read_concatenated_archives");
    } else {
        lib->read_support_filter_bzip2(a->handle);
        lib->read_support_filter_xz(a->handle);
        lib->read_support_format_raw(a->handle);
        lib->read_support_format_empty(a->handle);
    }
    return lib->read_open(a->handle, a, NULL, read_source, NULL);
}

/* Steps to the next entry. Returns 1, or 0 at the end, or -1 with an error. */
static ptrdiff_t next_header(Archive *a, struct archive_entry **header, ErrorText *error)
{
    if (!a->handle && !load_libarchive(&a->lib)) {
        a->ended = true;
        error_text_set(error, "%s files need " LIBARCHIVE ", which cannot be loaded", a->type.name);
        return -1;
    }
    int result = a->handle ? ARCHIVE_OK : open_handle(a);
    if (result == ARCHIVE_OK)
        result = a->lib.read_next_header(a->handle, header);
    if (result == ARCHIVE_OK || result == ARCHIVE_WARN)
        return 1;
    a->ended = true;
    return result == ARCHIVE_EOF ? check_end(a, error)
                                 : fail(a, a->lib.error_string(a->handle), error);
}

static Archive *archive_of(Stream *member)
{
    return (Archive *)((char *)member - offsetof(Archive, member));
}

static ptrdiff_t read_member(Stream *member, char *bytes, size_t capacity, ErrorText *error)
{
    Archive *a = archive_of(member);
    ptrdiff_t count = a->lib.read_data(a->handle, bytes, capacity);
    a->ended |= count == ARCHIVE_FATAL;
    return count < 0 ? fail(a, a->lib.error_string(a->handle), error) : count;
}

static void close_member(Stream *member)
{
    (void)member;
}

/* The name of a member that is to be read, or NULL. */
static const char *member_name(const Archive *a, struct archive_entry *header)
{
    const char *name = a->lib.entry_pathname(header);
    name = !name ? "?" : strncmp(name, "./", 2) == 0 ? name + 2 : name;
    return a->lib.entry_filetype(header) == AE_IFREG && !container_hides(name) ? name : NULL;
}

static bool next_member(Container *container, ContainerEntry *entry)
{
    Archive *a = (Archive *)container;
    locale_t before = uselocale(a->utf8);
    ptrdiff_t result = 0;
    for (struct archive_entry *header = NULL; !a->ended && !entry->name;)
        if ((result = next_header(a, &header, &entry->error)) > 0)
            entry->name = member_name(a, header);
    uselocale(before);
    entry->stream = entry->name ? &a->member : NULL;
    return result != 0;
}

static void close_archive(Container *container)
{
    Archive *a = (Archive *)container;
    if (a->handle)
        a->lib.read_free(a->handle);
    if (a->utf8)
        freelocale(a->utf8);
    a->source->close(a->source);
    free(a);
}

static Archive *new_archive(Stream *source, FileType type, Stream member)
{
    Archive *a = memory_new(1, sizeof *a);
    a->container = (Container){next_member, close_archive};
    a->member = member;
    a->source = source;
    a->type = type;
    return a;
}

Container *archive_open(Stream *source, FileType type)
{
    Archive *a = new_archive(source, type, (Stream){read_member, close_member});
    a->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return &a->container;
}

/* To libarchive, compressed data is an archive with one member. */
static ptrdiff_t read_only_member(Stream *member, char *bytes, size_t capacity, ErrorText *error)
{
    Archive *a = archive_of(member);
    struct archive_entry *header;
    ptrdiff_t result = a->ended ? 0 : a->handle ? 1 : next_header(a, &header, error);
    if (result <= 0)
        return result;
    result = read_member(member, bytes, capacity, error);
    return result ? result : check_end(a, error);
}

static void close_only_member(Stream *member)
{
    close_archive(&archive_of(member)->container);
}

Stream *archive_decompress(Stream *source, FileType type)
{
    return &new_archive(source, type, (Stream){read_only_member, close_only_member})->member;
}
