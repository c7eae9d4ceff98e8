/* The positions that are a space's but for their flags. */
#ifndef WYL_ENUMERATE_FLAGGED_H
#define WYL_ENUMERATE_FLAGGED_H

#include "compiler/enumerate/space.h"
#include "runtime/rules_source.h"

enum { FLAGGED_AT_ONCE_MAX = 8 };

/* Zeroed, it is empty. */
typedef struct {
    size_t count, room;
    Word *states; /* one after another, in order of index */
} FlaggedList;

typedef struct {
    const Space *space;
    RulesSource rules;
    int threads;
    bool (*keep)(const void *context, const Rules *rules, const Word *state); /* NULL keeps all */
    const void *context;
    const Host *host;
} FlagSearch;

/* Lists those that are valid and have a flag. False if more than FLAGGED_AT_ONCE_MAX can stand in
 * one position. Either way, release `states` with free(). */
bool flagged_find(FlaggedList *flagged, FlagSearch search);

void flagged_add(FlaggedList *flagged, const Game *game, const Word *state);

bool flagged_is(const Game *game, const Word *state);

static inline Word *flagged_state(const FlaggedList *flagged, const Game *game, size_t i)
{
    return flagged->states + i * (size_t)game->state_words;
}

/* The place of a state in the list, whatever its counters; or the list's length. */
size_t flagged_place(const FlaggedList *flagged, const Space *space, const Word *state);

#endif
