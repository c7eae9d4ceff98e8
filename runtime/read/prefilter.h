/* A SIMD prefilter for scans. Most games have no match and no error, and this rules them out by
 * replaying many at once, one in each lane of a block. The games that it keeps are then replayed
 * one by one. */
#ifndef WYL_RUNTIME_READ_PREFILTER_H
#define WYL_RUNTIME_READ_PREFILTER_H

#include "runtime/read/record.h"

typedef struct Prefilter Prefilter;

/* Returns the mask of the lanes that may hold a match. */
typedef Word BlockTest(void *context, const Word *block);

Prefilter *prefilter_open(const Game *game);
void prefilter_close(Prefilter *filter);

/* Queues the game whose text starts at `text`; false if the queue is full. It must be well formed,
 * and the same side must be to move in every `start`. For any other game pass no start, and it is
 * always kept. */
bool prefilter_add(Prefilter *filter, const char *text, const Word *start, const Record *record,
                   const Pattern *moves);

/* Plays the games, and gives how many there are. */
int prefilter_run(Prefilter *filter, const Rules *rules, BlockTest *test, void *context);

/* Where a game's text starts, or NULL if it can be skipped. */
const char *prefilter_kept(const Prefilter *filter, int game);

void prefilter_clear(Prefilter *filter);

#endif
