/* The parts of reading that need libraries other than libc. They are called only through a Decoders
 * table, so that a built program, which passes NULL for it, links none of them. */
#ifndef WYL_RUNTIME_READ_DECODERS_H
#define WYL_RUNTIME_READ_DECODERS_H

#include "runtime/read/container.h"
#include "runtime/read/csv_table.h"
#include "runtime/read/read.h"

/* Each of these three takes ownership of its source. */
Stream *decompress_stream(Stream *source, FileType type, int threads); /* zstd, gzip, bzip2 or xz */
Stream *archive_decompress(Stream *source, FileType type);             /* bzip2 or xz */
Container *archive_open(Stream *source, FileType type);                /* zip or tar */

/* Sets the error for damaged data, or for truncated data if `reason` is NULL. Returns -1. */
ptrdiff_t archive_damaged(const char *format, const char *reason, ErrorText *error);

CsvSplitter csv_split_row;

/* Parses one JSON object, and adds its values to the fields. */
bool json_fields_read(Slice object, Fields *fields, ErrorText *error);

struct Decoders {
    Stream *(*decompress)(Stream *source, FileType type, int threads);
    Container *(*open_archive)(Stream *source, FileType type);
    CsvSplitter *split_csv;
    bool (*read_json)(Slice object, Fields *fields, ErrorText *error);
};

extern const Decoders all_decoders;

#endif
