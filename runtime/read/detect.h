/* Detects a member's format from a prefix of fixed size. The first line that clearly belongs to a
 * format decides. Any weaker guess waits for the whole prefix, so the result does not depend on how
 * the bytes arrive. No more is read than needed, so a pipe that stays open still gets answers. */
#ifndef WYL_RUNTIME_READ_DETECT_H
#define WYL_RUNTIME_READ_DETECT_H

#include "runtime/read/pgn_lexer.h"

typedef enum {
    FORMAT_UNDECIDED, /* only blanks and comments so far, or unclear interactive input */
    FORMAT_POSITIONS,
    FORMAT_PGN,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_CSA,
    FORMAT_UNSUPPORTED
} InputFormat;

typedef struct Prefix Prefix;

struct Prefix {
    Slice text;    /* what has arrived, padded (see runtime/read/bytes.h); it never moves */
    bool complete; /* it has its full size, or the member ends with it */
    /* Waits for another line, or until the prefix is complete. */
    void (*extend)(Prefix *prefix);
    /* The user named the member, so it is read if it can be. One that was only found in a folder or
     * an archive must not be mostly prose. */
    bool named;
    /* Do not wait for more lines after one that gives no evidence. */
    bool interactive;
};

typedef struct {
    InputFormat format;
    const char *line; /* the header or first row, for FORMAT_CSV */
    const char *kind; /* what it is, for FORMAT_UNSUPPORTED; NULL for text of no known kind */
} Detection;

Detection detect_format(const Game *game, PgnLexer *lexer, Prefix *prefix);

#endif
