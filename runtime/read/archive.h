/* What is read through libarchive. */
#ifndef WYL_RUNTIME_READ_ARCHIVE_H
#define WYL_RUNTIME_READ_ARCHIVE_H

#include "runtime/error_text.h"
#include "runtime/read/container.h"

/* Opens zip or tar. */
Container *archive_open(Stream *source, FileType type);

/* Decompresses bzip2 or xz. */
Stream *archive_decompress(Stream *source, FileType type);

/* Says that the data of a format is damaged, or with no reason truncated, and returns -1. */
ptrdiff_t archive_damaged(const char *format, const char *reason, ErrorText *cause);

#endif
