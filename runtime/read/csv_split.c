/* Splits a row into cells with libcsv. */
#include "runtime/read/decoders.h"

#include <csv.h>

typedef struct {
    CellVisitor *visit;
    void *context;
    int index;
} CellCursor;

static void on_field(void *text, size_t length, void *context)
{
    CellCursor *cursor = context;
    cursor->visit(cursor->context, cursor->index++, (Slice){text, length});
}

bool csv_split_row(Slice row, char delimiter, CellVisitor *visit, void *context)
{
    CellCursor cursor = {visit, context, 0};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, row.length + 2);
    bool whole = csv_parse(&parser, row.start, row.length, on_field, NULL, &cursor) == row.length;
    /* Strict only at the end: a quote inside an unquoted field is harmless. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    whole = csv_fini(&parser, on_field, NULL, &cursor) == 0 && whole;
    csv_free(&parser);
    return whole;
}
