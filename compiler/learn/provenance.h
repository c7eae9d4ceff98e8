/* The comment that `wyl learn` keeps above a concept. It has the checksum of the rule as it was
 * learned, and the options that are needed to learn it again:
 *
 *     # Learned by wyl: fork, checksum 5e1f03aa, with --background "all.csv" --noise 8
 */
#ifndef WYL_LEARN_PROVENANCE_H
#define WYL_LEARN_PROVENANCE_H

#include "compiler/support/span.h"
#include "runtime/arena.h"

#include <stdint.h>

/* The options of a lesson, as a command line gives them. Each is NULL if it was not given. The
 * concepts of --use are not here, since the rule names them. */
typedef struct {
    const char *depth, *goal, *noise;
    int background_count;
    const char **backgrounds;
} LessonOptions;

typedef struct {
    Span line; /* with its line end; it has no source if there is no such comment */
    uint32_t checksum;
    LessonOptions options; /* paths start from the folder of the concept's file */
} Provenance;

Provenance provenance_find(Arena *arena, const Source *source, const char *name);

/* The comment for a rule, with its line end. */
const char *provenance_line(Arena *arena, const char *name, const char *rule,
                            const LessonOptions *options);

/* comments.c: keeps a person's comments when a concept's rule is learned again. A rule has no
 * quoted text, so every `#` in it starts a comment. */

/* The rule without its comments, normalized as by contents_normalize. */
const char *comments_strip(Arena *arena, const char *rule);

/* Only the comments, each on a line of its own. */
const char *comments_extract(Arena *arena, const char *rule);

/* The new rule with all the comments of the old one, in their order. Each goes with the same step
 * if that is still there, and otherwise with the next step of the same kind. Like `rule`, the
 * result has no last newline, and its last line has no comment. */
const char *comments_transfer(Arena *arena, const char *old, const char *rule);

#endif
