/* Most games of a scan have no match and no fault. The sieve tells which, by playing many at once,
 * a game to each lane of a block. The rest are then read one by one, for their results. */
#ifndef WYL_RUNTIME_READ_SIEVE_H
#define WYL_RUNTIME_READ_SIEVE_H

#include "runtime/read/score.h"

typedef struct Sieve Sieve;

/* The positions of a block that are of interest. */
typedef Word BlockTest(void *context, const Word *block);

Sieve *sieve_open(const Game *game);
void sieve_close(Sieve *sieve);

/* Takes a game whose text goes on from `text`, unless there is no more room. One that is not
 * `plain`, which means well formed and played from the start, is never passed over. */
bool sieve_add(Sieve *sieve, const char *text, const Score *score, bool plain);

/* Plays the games, and gives how many there are. */
int sieve_run(Sieve *sieve, const Rules *rules, const Word *start, BlockTest *test, void *context);

/* Where a game's text starts, or NULL if it can be passed over. */
const char *sieve_kept(const Sieve *sieve, int game);

void sieve_clear(Sieve *sieve);

#endif
