/* The errors and warnings of reading, with their places. */
#ifndef WYL_RUNTIME_READ_PROBLEM_H
#define WYL_RUNTIME_READ_PROBLEM_H

#include "runtime/host.h"
#include "runtime/notation/notation.h"

typedef struct {
    /* `(standard input)` for `-`, and `games.zip/one.pgn` for a member. It lasts only as long as
     * the call that it is passed to. */
    const char *path;
    uint64_t line; /* from 1; 0 for the file as a whole */
    uint64_t game; /* from 1; 0 outside a game */
    int ply;       /* moves made since the game's first position */
} Place;

typedef struct {
    Place place;
    Severity severity;
    ErrorText error;
    bool once; /* a file gets only the first such problem of each severity */
} Problem;

/* Reports a message such as `club.pgn:6: error: game 1, ply 3: bad move "nc3"`. */
void problem_report(const Host *host, const Place *place, Severity severity, const char *message);

#endif
