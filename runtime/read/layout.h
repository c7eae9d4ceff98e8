/* What kind of text a file holds, and where it can be cut. The text must be padded as a Chunk is.
 */
#ifndef WYL_RUNTIME_READ_LAYOUT_H
#define WYL_RUNTIME_READ_LAYOUT_H

#include "runtime/read/read.h"

typedef enum {
    LAYOUT_UNKNOWN, /* nothing but blanks and remarks so far */
    LAYOUT_LINES,
    LAYOUT_GAMES,
    LAYOUT_PUZZLES
} Layout;

/* Judges by the first line that is plainly a position, part of a game, or a header or row of
 * puzzles, and gives that line. */
Layout layout_detect(const Game *game, Slice text, const char **line);

/* Why this is not text that the readers take, or NULL. */
const char *layout_foreign(Slice text);

/* The length of the whole lines or games at the start of text that may break off, or 0. Reading the
 * two parts apart gives what reading them together would. With `final`, no more text will come. */
size_t layout_cut(const Game *game, Layout layout, Slice text, bool final);

/* Where the next line or game seems to start in text that starts in the middle of one; or NULL. */
const char *layout_resume(Layout layout, Slice text);

#endif
