/* A transposition table of proved answers. An entry holds its whole position, so a hash collision
 * cannot give a wrong answer. The size is fixed, and a new entry replaces any in its slot. */
#ifndef WYL_PLAY_TRANSPOSITION_TABLE_H
#define WYL_PLAY_TRANSPOSITION_TABLE_H

#include "runtime/state.h"
#include "runtime/verdict.h"

typedef struct {
    const Game *game;
    size_t size;   /* entries; a power of two */
    Word *entries; /* each is a tag and then a state; the tag of an empty one is 0 */
} TranspositionTable;

typedef struct {
    int concept; /* its index */
    bool holds;
    const Word *state;
} CachedProof;

/* Release its `entries` with free(). */
TranspositionTable transposition_table_open(const Game *game, size_t size);

void transposition_table_write(TranspositionTable *table, CachedProof proof);
Verdict transposition_table_find(const TranspositionTable *table, int concept, const Word *state);

/* False where the entry is empty. */
bool transposition_table_read(const TranspositionTable *table, size_t entry, CachedProof *proof);

#endif
