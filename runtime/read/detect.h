/* The second layer of reading: a member's format, from a prefix of fixed size. The first line that
 * is plainly of some format decides. The prefix is filled before anything else is concluded, so the
 * answer does not depend on how the bytes arrive; and only as far as it takes, so a pipe that is
 * held open gets its answers. */
#ifndef WYL_RUNTIME_READ_DETECT_H
#define WYL_RUNTIME_READ_DETECT_H

#include "runtime/read/pgn_lexer.h"

typedef enum {
    FORMAT_UNDECIDED, /* nothing but blanks and comments, or lines that could not wait */
    FORMAT_POSITIONS,
    FORMAT_PGN,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_UNSUPPORTED
} InputFormat;

typedef struct Prefix Prefix;

struct Prefix {
    Slice text;    /* what has arrived, padded as runtime/read/bytes.h asks; it never moves */
    bool complete; /* it has its full size, or the member ends with it */
    /* Waits for another line, or until the prefix is complete. */
    void (*extend)(Prefix *prefix);
    /* The user named the member, so it is read if it can be. One that was only found in a folder or
     * an archive must not be mostly prose. */
    bool named;
    /* A line that says nothing of the format is not kept waiting for those after it. */
    bool interactive;
};

typedef struct {
    InputFormat format;
    const char *line; /* the header or first row, for FORMAT_CSV */
    const char *kind; /* what it is, for FORMAT_UNSUPPORTED; NULL for text of no known kind */
} Detection;

Detection detect_format(const Game *game, PgnLexer *lexer, Prefix *prefix);

#endif
