/* Blocks: batches of states in the SIMD layout that runtime/rules.h describes. */
#ifndef WYL_RUNTIME_BLOCK_H
#define WYL_RUNTIME_BLOCK_H

#include "runtime/rules.h"

/* Allocates an aligned, zeroed block. Release it with free(). */
Word *block_new(const Game *game);

/* Transposes BLOCK_SIZE consecutive states into a block, and marks the first `count` as in use. */
void block_fill(const Game *game, Word *block, const Word *states, int count);

#endif
