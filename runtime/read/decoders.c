#include "runtime/read/decoders.h"

#include "runtime/read/archive.h"
#include "runtime/read/decompress.h"
#include "runtime/read/json_fields.h"

const Decoders all_decoders = {decompress_stream, archive_open, csv_split_row, json_fields_read};
