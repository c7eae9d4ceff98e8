#include "runtime/read/decoders.h"

#include <csv.h>

typedef struct {
    CellVisitor *visit;
    void *context;
    int index;
} Splitting;

static void on_field(void *text, size_t length, void *context)
{
    Splitting *splitting = context;
    splitting->visit(splitting->context, splitting->index++, (Slice){text, length});
}

bool csv_split_row(Slice row, char delimiter, CellVisitor *visit, void *context)
{
    Splitting splitting = {visit, context, 0};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, row.length + 2);
    bool whole =
        csv_parse(&parser, row.start, row.length, on_field, NULL, &splitting) == row.length;
    /* Only now, since a quote within a field that has none around it is harmless. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    whole = csv_fini(&parser, on_field, NULL, &splitting) == 0 && whole;
    csv_free(&parser);
    return whole;
}
