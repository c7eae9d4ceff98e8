#include "runtime/read/csv_table.h"

#include "runtime/read/bytes.h"

#include <stdio.h>

#define DELIMITERS ",;\t"
#define NO_QUOTES "this program does not read quoted cells; wyl does"

enum {
    QUOTED_MAX = 1 << 16, /* a quote that does not close within this many bytes was left open */
    NO_DELIMITER = 0x1f   /* for a table with one column, whose cells may hold commas */
};

static bool is_delimiter(char c)
{
    return c && strchr(DELIMITERS, c);
}

static bool opens_cell(const char *row, const char *quote)
{
    while (quote > row && quote[-1] == ' ')
        quote--;
    return quote == row || is_delimiter(quote[-1]);
}

/* The first quote after `open` that is not doubled, or `end`. */
static const char *next_lone_quote(const char *open, const char *end)
{
    const char *at = open + 1;
    while ((at = bytes_find(at, end, '"', '"')) < end && at[1] == '"')
        at += 2;
    return at;
}

/* The line end that ends the row at `at`, or `end`. `unsure` may be NULL; it is set where more text
 * could change the answer. A cell that is left open ends with its line, so that it cannot swallow
 * the rows after it. */
static const char *row_end(const char *at, const char *end, bool *unsure)
{
    for (const char *row = at; *(at = bytes_find(at, end, '\n', '"')) == '"' && at < end; at++) {
        if (!opens_cell(row, at))
            continue;
        const char *limit = end - at > QUOTED_MAX ? at + QUOTED_MAX : end;
        const char *close = next_lone_quote(at, limit);
        const char *after = close == limit ? limit : close + 1 + strspn(close + 1, " \r");
        if (unsure && after >= end)
            *unsure = true;
        if (close == limit || !(is_delimiter(*after) || *after == '\n'))
            return bytes_line_end(at, end);
        at = close;
    }
    return at;
}

size_t csv_cut(Slice text, bool final)
{
    const char *at = text.start, *end = slice_end(text);
    if (!memchr(text.start, '"', text.length))
        return (size_t)(bytes_line_start(at, end) - at);
    bool unsure = false;
    for (const char *stop; (stop = row_end(at, end, &unsure)) < end && (final || !unsure);)
        at = stop + 1;
    return (size_t)(at - text.start);
}

/* An evaluation such as `#+3` may open a row of positions or games. Among puzzles, `#` always
 * starts a comment. */
static bool is_comment(const CsvTable *table, const char *row)
{
    bool has_puzzles = table->key == FIELD_FEN && table->fields >> FIELD_MOVES & 1;
    return *row == '#' && (has_puzzles || !strchr("+-0123456789", row[1]));
}

bool csv_next_row(const CsvTable *table, const char **at, const char *end, Slice *row)
{
    while (*at < end) {
        const char *start = bytes_skip_blanks(*at, end);
        while (table->delimiter == '\t' && start > *at && start[-1] == '\t')
            start--; /* the row opens with an empty cell */
        *at = row_end(start, end, NULL);
        *row = slice_between(start, *at);
        if (!is_comment(table, start) && strspn(start, DELIMITERS "\" \r") < row->length)
            return true;
    }
    return false;
}

/* A heading alone on its line has no punctuation, which sets it apart from a title. */
static bool key_at(const char *line, Slice cell, Field field, CsvKey *key)
{
    const char *end = slice_end(cell);
    bool alone = cell.start == line && !is_delimiter(*end);
    if (alone && strcspn(line, ":.=*-([<") < cell.length)
        return false;
    char delimiter = (char)(alone ? NO_DELIMITER : is_delimiter(*end) ? *end : cell.start[-1]);
    *key = (CsvKey){field, delimiter, 0};
    for (; line < cell.start; line++)
        key->index += *line == delimiter;
    return true;
}

bool csv_is_header(const char *line, CsvKey *key)
{
    bool found = false;
    for (const char *at = line;; at++) {
        Slice cell = {at, strcspn(at, DELIMITERS "\n")};
        Field field = fields_lookup(cell);
        if (field == FIELD_FEN || (field < FIELD_FEN && (!found || key->field == FIELD_MOVES)))
            found |= key_at(line, cell, field, key);
        at += cell.length;
        if (!is_delimiter(*at))
            return found;
    }
}

Slice csv_key_cell(const char *line, CsvKey key)
{
    const char stops[] = {key.delimiter, '\n', '"', '\0'}, *at = line;
    bool quoted = false;
    for (int index = 0; index < key.index; at++) {
        if (*at == '\n')
            return (Slice){at, 0};
        quoted ^= *at == '"';
        index += !quoted && *at == key.delimiter;
    }
    at += strspn(at, " \"");
    return (Slice){at, strcspn(at, stops)};
}

const char *csv_after_id(const char *line)
{
    const char *at = line + strcspn(line, DELIMITERS " /:[{\n");
    return is_delimiter(*at) ? at + 1 + strspn(at + 1, " \"") : NULL;
}

static bool is_padding(char c)
{
    return c == ' ' || c == '\t';
}

/* Splits a row that has no quote, several times as fast as the table's splitter. */
static void split_plain(Slice row, char delimiter, CellVisitor *visit, void *context)
{
    const char *at = row.start, *end = slice_end(row);
    for (int index = 0; at <= end; index++) {
        const char *first = at, *last = bytes_find(at, end, delimiter, delimiter);
        at = last + 1;
        while (first < last && is_padding(*first))
            first++;
        while (last > first && is_padding(last[-1]))
            last--;
        visit(context, index, slice_between(first, last));
    }
}

/* The row must be padded. False if a quote is not closed, or the table has no splitter for it. */
static bool split_row(const CsvTable *table, Slice row, char delimiter, CellVisitor *visit,
                      void *context)
{
    const char *end = slice_end(row) - (row.length && slice_end(row)[-1] == '\r');
    if (bytes_find(row.start, end, '"', '\r') < end)
        return table->split && table->split(row, delimiter, visit, context);
    split_plain(slice_between(row.start, end), delimiter, visit, context);
    return true;
}

/* Enough entries are reserved for one column of each known field. */
static void add_column(void *context, int index, Slice heading)
{
    CsvTable *table = context;
    Field field = heading.length ? fields_lookup(heading) : FIELD_OTHER;
    bool needed = field != FIELD_OTHER && !(table->fields >> field & 1);
    if (!needed && (!heading.length || table->column_count >= CSV_COLUMNS_MAX - FIELD_OTHER))
        return;
    CsvColumn *column = &table->columns[table->column_count++];
    *column = (CsvColumn){index, field,
                          .length = heading.length < NAME_SIZE ? heading.length : NAME_SIZE};
    memcpy(column->name, heading.start, column->length);
    table->fields |= 1u << field;
}

void csv_open(CsvTable *table, CsvSplitter *split, const char *line, const char *end)
{
    static const char lichess[2 * BYTES_PADDING] =
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
    CsvKey key;
    if (csv_is_header(line, &key)) {
        *table = (CsvTable){split, key.delimiter, key.field, .has_header = true};
        split_row(table, slice_between(line, row_end(line, end, NULL)), key.delimiter, add_column,
                  table);
    } else {
        *table = (CsvTable){split, line[strcspn(line, DELIMITERS)], FIELD_FEN, .has_header = false};
        split_plain(slice_of(lichess), ',', add_column, table);
    }
}

typedef struct {
    const CsvColumn *column, *end; /* those that are yet to come */
    Fields *fields;
} RowReader;

static void add_cell(void *context, int index, Slice cell)
{
    RowReader *reader = context;
    const CsvColumn *column = reader->column;
    if (column == reader->end || column->index != index)
        return;
    fields_add(reader->fields, column->field, (Slice){column->name, column->length}, cell);
    reader->column++;
}

bool csv_read_row(const CsvTable *table, Slice row, Fields *fields, ErrorText *error)
{
    RowReader reader = {table->columns, table->columns + table->column_count, fields};
    fields->mentioned = table->fields;
    if (memchr(row.start, '\0', row.length))
        return error_text_set(error, "the row holds a NUL byte");
    if (!split_row(table, row, table->delimiter, add_cell, &reader))
        return error_text_set(error, table->split ? "a quote is not closed" : NO_QUOTES);
    /* An empty cell is a game with no move, but a missing one is not. */
    for (; reader.column < reader.end; reader.column++)
        if (reader.column->field == FIELD_MOVES && !fields_value(fields, FIELD_PGN).length)
            return error_text_set(error, "the row has no Moves");
    return true;
}

bool csv_was_header(const CsvTable *table, const Fields *fields)
{
    Slice cell = fields_value(fields, table->key);
    return cell.length && cell.length <= strlen("  movetext  ") &&
           fields_lookup(cell) == table->key;
}

bool csv_header_agrees(const CsvTable *table, Slice row)
{
    CsvTable again = {0};
    split_row(table, row, table->delimiter, add_column, &again);
    for (int i = 0; i < again.column_count; i++)
        for (int j = 0; j < table->column_count; j++)
            if (again.columns[i].index == table->columns[j].index &&
                again.columns[i].field != table->columns[j].field &&
                table->columns[j].field != FIELD_OTHER)
                return false;
    return true;
}
