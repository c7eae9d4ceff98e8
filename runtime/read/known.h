/* Nearly every word of a game is a move that has been seen before. Its pattern is looked up rather
 * than parsed, and such words are found a window at a time, with no branch on their text. */
#ifndef WYL_RUNTIME_READ_KNOWN_H
#define WYL_RUNTIME_READ_KNOWN_H

#include "runtime/notation/pattern.h"
#include "runtime/read/read.h"

enum { MAIN_LINE_MAX = 20000, KNOWN_BITS = 14, KNOWN_WINDOW = 64 };

/* Where a word lies, from the start of its game. */
typedef struct {
    uint32_t offset, length;
} Token;

typedef struct {
    int count;
    Pattern patterns[MAIN_LINE_MAX + KNOWN_WINDOW];
    Token tokens[MAIN_LINE_MAX + KNOWN_WINDOW];
} MainLine;

typedef struct {
    uint64_t word; /* of at most 7 bytes, so that no longer word's first 8 can equal it */
    Pattern pattern;
} KnownMove;

typedef struct {
    KnownMove moves[1 << KNOWN_BITS]; /* by hash; a newcomer takes the place of any other */
    uint64_t masks[KNOWN_WINDOW];     /* by a word's length */
} KnownMoves;

/* Readies a table that is all zeros. */
void known_start(KnownMoves *known);

void known_add(KnownMoves *known, Slice word, Pattern pattern);

/* Adds known moves to the line, passing over move numbers and short comments, and gives where it
 * stopped. `at` is between two words of a Chunk's text, in the game that starts at `game`. */
const char *known_take(const KnownMoves *known, const char *at, const char *end, const char *game,
                       MainLine *line);

#endif
