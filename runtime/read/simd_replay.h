/* Most games of a scan have no match and no fault. This tells which, by playing many at once,
 * a game to each lane of a block. The rest are then read one by one, for their results. */
#ifndef WYL_RUNTIME_READ_SIMD_REPLAY_H
#define WYL_RUNTIME_READ_SIMD_REPLAY_H

#include "runtime/read/record.h"

typedef struct SimdReplay SimdReplay;

/* The positions of a block that are of interest. */
typedef Word BlockTest(void *context, const Word *block);

SimdReplay *simd_replay_open(const Game *game);
void simd_replay_close(SimdReplay *simd);

/* Queues the game whose text goes on from `text`, unless there is no more room. It must be well
 * formed and played from the usual start. For any other, pass no record: it is always kept. */
bool simd_replay_add(SimdReplay *simd, const char *text, const Record *record,
                     const Pattern *moves);

/* Plays the games, and gives how many there are. */
int simd_replay_run(SimdReplay *simd, const Rules *rules, const Word *start, BlockTest *test,
                    void *context);

/* Where a game's text starts, or NULL if it can be passed over. */
const char *simd_replay_kept(const SimdReplay *simd, int game);

void simd_replay_clear(SimdReplay *simd);

#endif
