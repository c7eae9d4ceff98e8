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

#endif
