/* The parts of reading that need more than libc. They are reached only through this table, so that
 * a built program, which passes NULL in its place, links none of their libraries. */
#ifndef WYL_RUNTIME_READ_DECODERS_H
#define WYL_RUNTIME_READ_DECODERS_H

#include "runtime/error_text.h"
#include "runtime/read/container.h"
#include "runtime/read/csv_split.h"
#include "runtime/read/fields.h"
#include "runtime/read/read.h"

struct Decoders {
    /* Each of these two takes over its source. */
    Stream *(*decompress)(Stream *source, FileType type);
    Container *(*open_archive)(Stream *source, FileType type);
    CsvSplitter *split_csv;
    bool (*read_json)(Slice object, Fields *fields, ErrorText *cause);
};

extern const Decoders all_decoders;

#endif
