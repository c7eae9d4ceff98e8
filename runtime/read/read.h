/* Every position in a file, a folder or an archive, one at a time and in order: for each record,
 * its first position and the one after each main-line move.
 *
 * Reading has three layers. members.h gives the named members of a path, detect.h chooses the
 * format of each, and reader.h gives its records. chunker.h cuts the text between the last two, so
 * that threads can share it, and replay.h turns records into positions. */
#ifndef WYL_RUNTIME_READ_READ_H
#define WYL_RUNTIME_READ_READ_H

#include "runtime/host.h"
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
} RecordPosition;

typedef struct {
    /* Returns false to stop reading. */
    bool (*position)(void *context, const RecordPosition *position);
    /* May be NULL. It is called for each error, after the error has been reported. */
    void (*refused)(void *context, const Place *place);
    void *context;
    /* May be NULL. It is called when all that has arrived was visited, before reading on. If it is
     * given, every line is answered at once, even a bad one that might have been a title. */
    void (*waiting)(void *context);
    /* Visit only the position that a puzzle poses, and not those of its solution. */
    bool posed_only;
} PositionVisitor;

typedef struct Decoders Decoders; /* see runtime/read/decoders.h */

/* Visits a path, or standard input for `-`. Each bad record or member is reported and
 * skipped; the result is then false. With no decoders, what needs one is an error. */
bool read_file(const Rules *rules, const char *path, const Decoders *decoders,
               const PositionVisitor *visitor, const Host *host);

#endif
