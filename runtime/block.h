#ifndef WYL_RUNTIME_BLOCK_H
#define WYL_RUNTIME_BLOCK_H

#include "runtime/rules.h"

/* Room for a block of this game's states. Release it with free(). */
Word *block_new(const Game *game);

/* Stores the first `count` of BLOCK_SIZE consecutive states by column, as runtime/rules.h has it.
 */
void block_fill(const Game *game, Word *block, const Word *states, int count);

#endif
