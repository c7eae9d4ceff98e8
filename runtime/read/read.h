/* This folder takes a path (a file, a folder, an archive or `-`) and compiled rules with
 * READ_PARTS. It gives every position in it, in order: for each record, the first position and the
 * one after each main-line move. It assumes nothing of the input, and reports what it skips.
 *
 *     members.h   opens folders, archives and compression, giving named byte streams
 *     detect.h    chooses each member's format: positions, PGN, CSV, JSON or CSA
 *     chunker.h   cuts the text at record boundaries, so that threads can share the work
 *     reader.h    parses a chunk into records: a start position, moves and tags
 *     replay.h    plays the moves of each record, giving positions */
#ifndef WYL_RUNTIME_READ_READ_H
#define WYL_RUNTIME_READ_READ_H

#include "runtime/read/problem.h"
#include "runtime/read/record.h"

/* What the readers need of the compiled rules. */
enum { READ_PARTS = PART_MOVES | PART_PLAY };

/* A settled, valid position of a record. It lasts until the visitor returns. */
typedef struct {
    Place place;
    const Word *state;
    int move_number;
    const Record *record;
    const PlayedLine *line; /* the record's; may be NULL unless lines were asked for */
} RecordPosition;

/* The index of a position in its `line`. */
static inline int record_position_index(const RecordPosition *position)
{
    return position->line->posed + position->place.ply;
}

typedef struct {
    /* Returns false to stop reading. */
    bool (*position)(void *context, const RecordPosition *position);
    /* May be NULL. It is called for each error, after the error has been reported. */
    void (*error)(void *context, const Place *place);
    void *context;
    /* May be NULL. It is called when all that has arrived was visited, before reading on. If it is
     * given, every line is answered at once, even a bad one that might have been a title. */
    void (*waiting)(void *context);
    /* Visit only a puzzle's starting position, and not those of its solution. */
    bool posed_only;
    bool with_lines; /* give each position its record's line */
} PositionVisitor;

typedef struct Decoders Decoders; /* see runtime/read/decoders.h */

/* Visits a path, or standard input for `-`. Each bad record or member is reported and
 * skipped; the result is then false. With no decoders, what needs one is an error. */
bool read_file(const Rules *rules, const char *path, const Decoders *decoders,
               const PositionVisitor *visitor, const Host *host);

#endif
