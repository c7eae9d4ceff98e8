#include "runtime/read/table.h"

#include "runtime/read/bytes.h"

#include <ctype.h>

#define DELIMITERS ",;\t"

static const struct {
    const char *name;
    int place; /* in Lichess's own files */
} columns[COLUMN_COUNT] = {{"puzzleid", 0}, {"fen", 1},    {"moves", 2},
                           {"rating", 3},   {"themes", 7}, {"gameurl", 8}};

static bool is_delimiter(char c)
{
    return c && strchr(DELIMITERS, c);
}

/* By its letters and digits alone, in any case: `Puzzle ID` is `puzzleid`. */
static bool names(Slice field, Column column)
{
    const char *name = columns[column].name;
    for (size_t i = 0; i < field.length; i++)
        if (isalnum((unsigned char)field.start[i]) &&
            tolower((unsigned char)field.start[i]) != *name++)
            return false;
    return *name == '\0';
}

/* The delimiter beside a line's FEN heading, or 0. */
static char header_delimiter(const char *line)
{
    for (const char *at = line;; at++) {
        Slice field = {at, strcspn(at, DELIMITERS "\n")};
        at += field.length;
        if (names(field, COLUMN_FEN))
            return *(is_delimiter(*at) ? at : field.start > line ? field.start - 1 : "");
        if (!is_delimiter(*at))
            return 0;
    }
}

bool table_is_header(const char *line)
{
    return header_delimiter(line) != 0;
}

bool table_may_hold_position(Slice row)
{
    return bytes_find(row.start, row.start + row.length, '/', ':') < row.start + row.length;
}

const char *table_after_id(const char *line)
{
    const char *at = line + strcspn(line, DELIMITERS " /:[{\n");
    return is_delimiter(*at) ? at + 1 + strspn(at + 1, " \"") : NULL;
}

static void take_heading(void *context, int place, Slice field)
{
    Table *table = context;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (table->places[column] < 0 && names(field, column))
            table->places[column] = place;
}

bool table_open(Table *table, Splitter *split, const char *line, const char *end, Cause *cause)
{
    bool headed = table_is_header(line);
    *table = (Table){split, .delimiter = header_delimiter(line)};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        table->places[column] = headed ? -1 : columns[column].place;
    if (!split)
        return notation_refuse(cause, "this program does not read CSV; `wyl positions` does");
    if (!headed) {
        table->delimiter = line[strcspn(line, DELIMITERS)];
        return true;
    }
    Slice header = {line, (size_t)(table_row_end(line, end, NULL) - line)};
    split(header, table->delimiter, take_heading, table);
    return (table->places[COLUMN_FEN] >= 0 && table->places[COLUMN_MOVES] >= 0) ||
           notation_refuse(cause, "a table of puzzles needs the columns FEN and Moves");
}

static bool opens_field(const char *row, const char *quote)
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

/* A field that is left open ends with its line, so that it cannot swallow the rows after it. */
const char *table_row_end(const char *at, const char *end, bool *unsure)
{
    for (const char *row = at; *(at = bytes_find(at, end, '\n', '"')) == '"' && at < end; at++) {
        if (!opens_field(row, at))
            continue;
        const char *limit = end - at > ROW_QUOTED_MAX ? at + ROW_QUOTED_MAX : end;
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

typedef struct {
    const Table *table;
    Row *row;
    size_t length; /* of all that was to be kept */
} Keeper;

static void keep_field(void *context, int place, Slice field)
{
    Keeper *keeper = context;
    for (Column column = 0; column < COLUMN_COUNT && field.length; column++) {
        if (keeper->table->places[column] != place)
            continue;
        keeper->length += field.length + 1;
        if (keeper->length > ROW_KEPT_MAX)
            return;
        char *text = &keeper->row->text[keeper->length - field.length - 1];
        *(char *)mempcpy(text, field.start, field.length) = '\0';
        keeper->row->fields[column] = text;
    }
}

bool table_read_row(const Table *table, Slice record, Row *row, Cause *cause)
{
    Keeper keeper = {table, row, 0};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        row->fields[column] = "";
    if (memchr(record.start, '\0', record.length))
        return notation_refuse(cause, "the row holds a NUL byte");
    if (!table->split(record, table->delimiter, keep_field, &keeper))
        return notation_refuse(cause, "a quote is not closed");
    return keeper.length <= ROW_KEPT_MAX ||
           notation_refuse(cause, "the puzzle takes more than %d bytes", ROW_KEPT_MAX);
}
