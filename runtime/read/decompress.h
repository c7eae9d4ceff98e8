#ifndef WYL_RUNTIME_READ_DECOMPRESS_H
#define WYL_RUNTIME_READ_DECOMPRESS_H

#include "runtime/read/stream.h"

/* Decompresses zstd, gzip, bzip2 or xz. */
Stream *decompress_stream(Stream *source, FileType type);

#endif
