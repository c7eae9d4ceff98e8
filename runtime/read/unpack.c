#include "runtime/read/unpack.h"

#include "runtime/read/archive.h"
#include "runtime/read/decompress.h"
#include "runtime/read/json_fields.h"

static Unpacker decoders = {decompress_stream, archive_open, csv_split_row, json_fields_read};
Unpacker *const unpack_stream = &decoders;
