/* The structure of a CSV or TSV table: where its rows end, and which field each column holds. Text
 * must be padded; see runtime/read/bytes.h. */
#ifndef WYL_RUNTIME_READ_CSV_TABLE_H
#define WYL_RUNTIME_READ_CSV_TABLE_H

#include "runtime/notation/notation.h"
#include "runtime/read/fields.h"

typedef void CellVisitor(void *context, int index, Slice cell);

/* Visits each cell of a row, without its quotes. False if a quote is not closed. */
typedef bool CsvSplitter(Slice row, char delimiter, CellVisitor *visit, void *context);

enum { CSV_COLUMNS_MAX = 32 + FIELD_OTHER };

typedef struct {
    int index; /* among a row's cells */
    Field field;
    size_t length;
    Name name; /* with no NUL */
} CsvColumn;

typedef struct {
    CsvSplitter *split; /* for rows with quotes; may be NULL */
    char delimiter;
    Field key;
    bool has_header;
    unsigned fields; /* a bit for each that has a column */
    int column_count;
    CsvColumn columns[CSV_COLUMNS_MAX];
} CsvTable;

/* The column that identifies a header: FEN, or else PGN, or else Moves. */
typedef struct {
    Field field;
    char delimiter;
    int index;
} CsvKey;

bool csv_is_header(const char *line, CsvKey *key);

/* The start of a line's cell in the key column; empty if it has none. */
Slice csv_key_cell(const char *line, CsvKey key);

/* The second cell of a line whose first could be a puzzle's id; or NULL. */
const char *csv_after_id(const char *line);

/* Finds the columns, given the header, or else the first row of puzzles in Lichess's order. */
void csv_open(CsvTable *table, CsvSplitter *split, const char *line, const char *end);

/* The length of the whole rows at the start of a text. With `final`, no more text will come. */
size_t csv_cut(Slice text, bool final);

/* Takes the next row, passing over empty rows and comments, which open with `#`. */
bool csv_next_row(const CsvTable *table, const char **at, const char *end, Slice *row);

bool csv_read_row(const CsvTable *table, Slice row, Fields *fields, ErrorText *error);

/* Was the row that gave these fields a header? Concatenated files repeat it. */
bool csv_was_header(const CsvTable *table, const Fields *fields);

/* False if a repeated header gives another meaning to a column that holds a known field. */
bool csv_header_agrees(const CsvTable *table, Slice row);

#endif
