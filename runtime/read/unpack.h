/* Decompression. It is apart from the readers, which need only libc. */
#ifndef WYL_RUNTIME_READ_UNPACK_H
#define WYL_RUNTIME_READ_UNPACK_H

#include "runtime/read/read.h"

/* The Unpacker for zstd, gzip, bzip2, xz, zip and CSV. */
Stream *unpack_stream(Stream *packed);

#endif
