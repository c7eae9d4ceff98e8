/* Most games of a scan have no match and no fault. This tells which, by playing many at once,
 * a game to each lane of a block. The rest are then read one by one, for their results. */
#ifndef WYL_RUNTIME_READ_PREFILTER_H
#define WYL_RUNTIME_READ_PREFILTER_H

#include "runtime/read/record.h"

typedef struct Prefilter Prefilter;

/* The positions of a block that are of interest. */
typedef Word BlockTest(void *context, const Word *block);

Prefilter *prefilter_open(const Game *game);
void prefilter_close(Prefilter *filter);

/* Queues the game whose text goes on from `text`, unless there is no more room. It must be well
 * formed and played from the usual start. For any other, pass no record: it is always kept. */
bool prefilter_add(Prefilter *filter, const char *text, const Record *record, const Pattern *moves);

/* Plays the games, and gives how many there are. */
int prefilter_run(Prefilter *filter, const Rules *rules, const Word *start, BlockTest *test,
                  void *context);

/* Where a game's text starts, or NULL if it can be passed over. */
const char *prefilter_kept(const Prefilter *filter, int game);

void prefilter_clear(Prefilter *filter);

#endif
