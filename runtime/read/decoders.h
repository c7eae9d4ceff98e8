/* The parts of reading that need more than libc. They are reached only through this table, so that
 * a built program, which passes NULL in its place, links none of their libraries. */
#ifndef WYL_RUNTIME_READ_DECODERS_H
#define WYL_RUNTIME_READ_DECODERS_H

#include "runtime/read/container.h"
#include "runtime/read/csv_table.h"
#include "runtime/read/read.h"

/* Each of these three takes ownership of its source. */
Stream *decompress_stream(Stream *source, FileType type);  /* zstd, gzip, bzip2 or xz */
Stream *archive_decompress(Stream *source, FileType type); /* bzip2 or xz */
Container *archive_open(Stream *source, FileType type);    /* zip or tar */

/* Sets the error for damaged data, or for truncated data if `reason` is NULL. Returns -1. */
ptrdiff_t archive_damaged(const char *format, const char *reason, ErrorText *cause);

CsvSplitter csv_split_row;

/* Parses one JSON object, and adds its values to the fields. */
bool json_fields_read(Slice object, Fields *fields, ErrorText *cause);

struct Decoders {
    Stream *(*decompress)(Stream *source, FileType type);
    Container *(*open_archive)(Stream *source, FileType type);
    CsvSplitter *split_csv;
    bool (*read_json)(Slice object, Fields *fields, ErrorText *cause);
};

extern const Decoders all_decoders;

#endif
