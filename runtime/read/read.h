/* Every position in a file, one at a time and in order: the lines of a FEN or EPD file, or the
 * first position of each PGN or PDN game or CSV puzzle and the one after each main-line move. */
#ifndef WYL_RUNTIME_READ_READ_H
#define WYL_RUNTIME_READ_READ_H

#include "runtime/rules.h"

#include <stdio.h>

/* What the readers need of the compiled rules. */
enum { READ_PARTS = PART_MOVES | PART_PLAY };

/* Bytes of the input, with no NUL after them. */
typedef struct {
    const char *start;
    size_t length;
} Slice;

typedef struct {
    const char *path; /* `(standard input)` for `-` */
    uint64_t line;    /* from 1 */
    uint64_t game;    /* from 1; 0 outside a game */
    int ply;          /* moves made since the game's first position */
} Place;

typedef struct Table Table;

/* A settled, valid position where it was seen. It lasts until the visitor returns. */
typedef struct {
    Place place;
    const Word *state;
    int move_number;
    Slice record;       /* its whole line, or its whole game from the first tag */
    Slice next_move;    /* as it was written; empty where none follows */
    Slice last_move;    /* likewise; empty at ply 0 */
    const Table *table; /* NULL but in a puzzle; see runtime/read/puzzle.h */
} Sighting;

typedef struct {
    /* Returns false to stop reading. */
    bool (*position)(void *context, const Sighting *sighting);
    /* May be NULL. It is called after each error has been reported. */
    void (*refused)(void *context, const Place *place);
    void *context;
    /* May be NULL. It is called when all that has arrived was visited, before reading on. */
    void (*waiting)(void *context);
    /* Visit only the position that a puzzle poses, and not those of its solution. */
    bool posed_only;
} Visitor;

typedef struct Stream Stream;

/* Gives a stream what takes more than libc: decompression and a Splitter; see
 * runtime/read/unpack.h. */
typedef Stream *Unpacker(Stream *packed);

/* Visits a file, or standard input for `-`. Each bad line or game is reported on `errors` and
 * passed over; the result is then false. With no unpacker, a compressed file or CSV is an error. */
bool read_file(const Rules *rules, const char *path, Unpacker *unpack, const Visitor *visitor,
               FILE *errors);

#endif
