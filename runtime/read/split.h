#ifndef WYL_RUNTIME_READ_SPLIT_H
#define WYL_RUNTIME_READ_SPLIT_H

#include "runtime/read/stream.h"

/* The Splitter. It is apart from the readers, which need only libc. */
bool split_row(Slice row, char delimiter, FieldTaker *take, void *context);

#endif
