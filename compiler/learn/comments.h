/* Keeps a person's comments when a concept's rule is learned again. A rule has no quoted text, so
 * every `#` in it starts a comment. */
#ifndef WYL_LEARN_COMMENTS_H
#define WYL_LEARN_COMMENTS_H

#include "runtime/arena.h"

/* The rule without its comments, normalized as by contents_normalize. */
const char *comments_strip(Arena *arena, const char *rule);

/* Only the comments, each on a line of its own. */
const char *comments_extract(Arena *arena, const char *rule);

/* The new rule with all the comments of the old one, in their order. Each goes with the same step
 * if that is still there, and otherwise with the next step of the same kind. Like `rule`, the
 * result has no last newline, and its last line has no comment. */
const char *comments_transfer(Arena *arena, const char *old, const char *rule);

#endif
