/* The tags of a game: `[Name "value"]`. Quotes and backslashes that were left unescaped are taken
 * as their writer meant them. The text must be padded (see runtime/read/bytes.h). */
#ifndef WYL_RUNTIME_READ_PGN_TAGS_H
#define WYL_RUNTIME_READ_PGN_TAGS_H

#include "runtime/read/slice.h"

typedef struct {
    Slice name, value; /* the value as written, without its quotes */
} Tag;

/* Is there a bracket and a name here? With `strictly`, a quote must follow. */
bool pgn_tag_starts_at(const char *at, bool strictly);

/* Reads a tag that starts at `at`. Gives its end, or NULL if its line has none. */
const char *pgn_tag_parse(const char *at, const char *end, Tag *tag);

/* Takes the next tag off the front of a game's text. */
bool pgn_tag_next(Slice *text, Tag *tag);

/* The value of a game's tag, whose name may be in any case; its start is NULL if there is none.
 */
Slice pgn_tag_find(Slice text, const char *name);

/* A value without its escapes, and with a NUL after it. Release it with free(). */
char *pgn_tag_unescape(Slice value);

#endif
