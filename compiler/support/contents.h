/* Reads whole files, and compares their contents. */
#ifndef WYL_SUPPORT_CONTENTS_H
#define WYL_SUPPORT_CONTENTS_H

#include "compiler/support/span.h"
#include "runtime/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The text is followed by a NUL. Returns NULL, with errno set, if the file cannot be read. */
const Source *contents_read(Arena *arena, const char *path);

/* The text without any byte order mark. */
const char *contents_after_mark(const char *text);

/* Are the bytes the same? NULL stands for a missing file. */
bool contents_equal(const Source *a, const Source *b);

/* Removes what editors and git change on their own: a byte order mark, the kind of line end,
 * trailing blanks and blank lines. Each line of the result ends in `\n`, and a NUL becomes `?`. */
char *contents_normalize(Arena *arena, const char *text, size_t length);

/* Saved files hold this value, so it must stay the same in every release. */
uint32_t contents_checksum(const char *normalized);

#endif
