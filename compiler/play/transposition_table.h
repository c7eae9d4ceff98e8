/* Answers that have been proved, each with its whole position, so that none can be mistaken for
 * another. It has a fixed size, and a new answer may push out an old one. */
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
} Note;

TranspositionTable transposition_table_open(const Game *game, size_t size);
void transposition_table_close(TranspositionTable *transposition_table);

void transposition_table_write(TranspositionTable *transposition_table, Note note);
Verdict transposition_table_find(const TranspositionTable *transposition_table, int concept,
                                 const Word *state);

/* False where the entry is empty. */
bool transposition_table_read(const TranspositionTable *transposition_table, size_t entry,
                              Note *note);

#endif
