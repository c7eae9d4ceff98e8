#include "compiler/play/transposition_table.h"

#include "runtime/memory.h"

#include <xxhash.h>

TranspositionTable transposition_table_open(const Game *game, size_t size)
{
    return (TranspositionTable){game, size,
                                memory_new(size * ((size_t)game->state_words + 1), sizeof(Word))};
}

static Word *entry_at(const TranspositionTable *table, size_t entry)
{
    return table->entries + entry * ((size_t)table->game->state_words + 1);
}

static size_t place_of(const TranspositionTable *table, int concept, const Word *state)
{
    return XXH3_64bits_withSeed(state, state_size(table->game), (uint64_t) concept) &
           (table->size - 1);
}

void transposition_table_write(TranspositionTable *table, CachedProof proof)
{
    Word *entry = entry_at(table, place_of(table, proof.concept, proof.state));
    entry[0] = 2 * ((Word)proof.concept + 1) + proof.holds;
    state_copy(table->game, entry + 1, proof.state);
}

bool transposition_table_read(const TranspositionTable *table, size_t entry, CachedProof *proof)
{
    const Word *words = entry_at(table, entry);
    *proof = (CachedProof){(int)(words[0] / 2) - 1, words[0] % 2, words + 1};
    return words[0] != 0;
}

Verdict transposition_table_find(const TranspositionTable *table, int concept, const Word *state)
{
    CachedProof proof;
    bool found = transposition_table_read(table, place_of(table, concept, state), &proof) &&
                 proof.concept == concept && state_equal(table->game, proof.state, state);
    return found ? (Verdict)proof.holds : VERDICT_UNKNOWN;
}
