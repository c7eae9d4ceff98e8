#include "compiler/play/transposition_table.h"

#include "runtime/memory.h"

#include <stdlib.h>
#include <xxhash.h>

static size_t entry_words(const Game *game)
{
    return (size_t)game->state_words + 1;
}

TranspositionTable transposition_table_open(const Game *game, size_t size)
{
    return (TranspositionTable){game, size, memory_new(size * entry_words(game), sizeof(Word))};
}

void transposition_table_close(TranspositionTable *transposition_table)
{
    free(transposition_table->entries);
}

static Word *entry_at(const TranspositionTable *transposition_table, size_t entry)
{
    return transposition_table->entries + entry * entry_words(transposition_table->game);
}

static size_t place_of(const TranspositionTable *transposition_table, int concept,
                       const Word *state)
{
    return XXH3_64bits_withSeed(state, state_size(transposition_table->game), (uint64_t) concept) &
           (transposition_table->size - 1);
}

void transposition_table_write(TranspositionTable *transposition_table, Note note)
{
    Word *entry =
        entry_at(transposition_table, place_of(transposition_table, note.concept, note.state));
    entry[0] = 2 * ((Word)note.concept + 1) + note.holds;
    state_copy(transposition_table->game, entry + 1, note.state);
}

bool transposition_table_read(const TranspositionTable *transposition_table, size_t entry,
                              Note *note)
{
    const Word *words = entry_at(transposition_table, entry);
    *note = (Note){(int)(words[0] / 2) - 1, words[0] % 2, words + 1};
    return words[0] != 0;
}

Verdict transposition_table_find(const TranspositionTable *transposition_table, int concept,
                                 const Word *state)
{
    Note note;
    bool found = transposition_table_read(transposition_table,
                                          place_of(transposition_table, concept, state), &note) &&
                 note.concept == concept &&
                 state_equal(transposition_table->game, note.state, state);
    return found ? (Verdict)note.holds : VERDICT_UNKNOWN;
}
