/* Lichess's puzzle CSV as text: where its rows end, and which column is which. Splitting a row into
 * fields takes libcsv, so it comes from outside, and is missing where only libc is linked. */
#ifndef WYL_RUNTIME_READ_TABLE_H
#define WYL_RUNTIME_READ_TABLE_H

#include "runtime/read/stream.h"

typedef enum {
    COLUMN_ID,
    COLUMN_FEN,
    COLUMN_MOVES, /* the opponent's move, and then the solution */
    COLUMN_RATING,
    COLUMN_THEMES,
    COLUMN_URL,
    COLUMN_COUNT
} Column;

enum {
    ROW_KEPT_MAX = 1 << 12,  /* bytes in the columns above */
    ROW_QUOTED_MAX = 1 << 16 /* a quote that does not close within this many bytes was left open */
};

struct Table {
    Splitter *split;
    char delimiter;
    int places[COLUMN_COUNT]; /* among a row's fields; -1 for a column that is missing */
};

typedef struct {
    const char *fields[COLUMN_COUNT]; /* empty where the row has none */
    char text[ROW_KEPT_MAX];
} Row;

/* Does this line have several fields, of which one is FEN? */
bool table_is_header(const char *line);

/* Every position has a slash or a colon. */
bool table_may_hold_position(Slice row);

/* The second field of a line whose first could be a puzzle's id; or NULL. */
const char *table_after_id(const char *line);

/* Finds the columns, given the header, or else the first row of a file in Lichess's order. */
bool table_open(Table *table, Splitter *split, const char *line, const char *end, Cause *cause);

/* The line end that ends the row at `at`, or `end`. If the text may break off, pass `unsure`: it is
 * set where more text could change the answer. The text must be padded as a Chunk is. */
const char *table_row_end(const char *at, const char *end, bool *unsure);

/* `record` is the row, as a Sighting has it. */
bool table_read_row(const Table *table, Slice record, Row *row, Cause *cause);

#endif
