/* The tags of a game: `[Name "value"]`. Quotes and backslashes that were left unescaped are taken
 * as their writer meant them. The text must be part of a Chunk. */
#ifndef WYL_RUNTIME_READ_TAGS_H
#define WYL_RUNTIME_READ_TAGS_H

#include "runtime/read/read.h"

typedef struct {
    Slice name, value; /* the value as written, without its quotes */
} Tag;

/* Is there a bracket and a name here? With `strictly`, a quote must follow. */
bool tags_start_at(const char *at, bool strictly);

/* Reads a tag that starts at `at`. Gives its end, or NULL if its line has none. */
const char *tags_parse(const char *at, const char *end, Tag *tag);

/* Takes the next tag off the front of a Sighting's record. */
bool tags_next(Slice *record, Tag *tag);

/* The value of a record's tag, whose name may be in any case; its start is NULL if there is none.
 */
Slice tags_find(Slice record, const char *name);

bool tags_named(const Tag *tag, const char *name);

/* A value without its escapes, and with a NUL after it. Release it with free(). */
char *tags_unescape(Slice value);

#endif
