/* Lists the positions that have a space's pieces and also some flags, such as castling rights. */
#ifndef WYL_ENUMERATE_FLAGGED_H
#define WYL_ENUMERATE_FLAGGED_H

#include "compiler/enumerate/space.h"
#include "runtime/rules_source.h"

enum { FLAGGED_AT_ONCE_MAX = 8 };

/* Zeroed, it is empty. */
typedef struct {
    size_t count, capacity;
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

/* Lists the valid positions with a flag. False if more than FLAGGED_AT_ONCE_MAX flags can be set in
 * one position. Either way, release `states` with free(). */
bool flagged_find(FlaggedList *flagged, FlagSearch search);

void flagged_add(FlaggedList *flagged, const Game *game, const Word *state);

bool state_has_flags(const Game *game, const Word *state);

/* The index of a state in the list, whatever its counters; or the list's length. */
size_t flagged_index(const FlaggedList *flagged, const Space *space, const Word *state);

#endif
