/* The labelled rows of a lesson about played lines, as read from files of puzzles or games. */
#ifndef WYL_MOTIF_PLAYED_ROWS_H
#define WYL_MOTIF_PLAYED_ROWS_H

#include "runtime/arena.h"
#include "runtime/host.h"
#include "runtime/played_line.h"
#include "runtime/read/record.h"
#include "runtime/rules.h"

/* Beyond these, rows are chosen by a hash of their text, whatever their order. */
enum { EXAMPLE_ROWS_MAX = 1000, OTHER_ROWS_MAX = 10000, WINDOWS_MAX = 30000 };

typedef struct {
    const PlayedLine *line;
    int index;
} LineMove;

/* The moves of a puzzle, a game or a position's proofs that could end the motif. */
typedef struct {
    int count;
    const LineMove *moves;
    uint64_t key; /* a hash of its text */
} PlayedRow;

typedef struct {
    int count;
    PlayedRow *items;
    uint64_t seen; /* before any were left out */
} PlayedRows;

typedef enum {
    LABEL_BY_THEME, /* a record is an example if its Themes tag has the name */
    LABEL_BY_MARK,  /* a puzzle is an example; in a game, a move is if a comment marks it */
    LABEL_OTHER     /* no record is an example */
} Labelling;

/* Set the first four fields, and leave the rest zeroed. */
typedef struct {
    Arena *arena;
    const Rules *rules; /* with READ_PARTS */
    const char *name;   /* of the theme, or that marks a move */
    const Host *host;
    PlayedRows examples, others;
    bool marked;     /* some example is a marked move, whose row has just that move */
    bool has_themes; /* some record has a Themes tag */
} PlayedRowReader;

/* The row of every `stride`th move of a line, from the move `first` on. */
PlayedRow played_row_of(Arena *arena, const PlayedLine *line, int first, int stride, uint64_t key);

/* False after a message. */
bool played_rows_read(PlayedRowReader *reader, const char *path, Labelling labelling);

/* Drops repeated rows, and those beyond the limits. */
void played_rows_limit(PlayedRows *examples, PlayedRows *others);

/* The two ways in which a file labels an example. */
bool played_record_has_theme(const Record *record, const char *name);
bool played_record_is_marked(const Record *record, int move, const char *name);

#endif
