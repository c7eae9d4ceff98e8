/* "Did you mean" suggestions: finds the known name that is closest to a misspelt one. */
#ifndef WYL_SUPPORT_SUGGESTION_H
#define WYL_SUPPORT_SUGGESTION_H

#include "runtime/arena.h"

/* Set only `typed`, then offer each known name. `best` stays NULL unless one of them is close. */
typedef struct {
    const char *typed, *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

/* "did you mean ...?", or NULL if nothing was close. */
const char *suggestion_hint(Arena *arena, const Suggestion *suggestion);

#endif
