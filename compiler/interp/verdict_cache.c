/* An entry's key is the low half of the hash. Its value is the high half, with the answer in bit 0,
 * and with bit 1 set so that it is never NULL. */
#include "compiler/interp/verdict_cache.h"

#include "runtime/state.h"

#include <string.h>
#include <xxhash.h>

enum { ENTRIES_MAX = 1 << 23, ANSWER_BIT = 1, PRESENT_BIT = 2 };

VerdictKey verdict_cache_key(const Domain *domain, uint64_t question, const Word *state)
{
    const Game *game = &domain->game;
    State words;
    size_t count = (size_t)game_side_word(game) + 1;
    memcpy(words, state, count * sizeof *words);
    for (int i = 0; i < game->counter_count; i++)
        for (int side = 0; domain->counter_matters[i] && side <= game->counters[i].per_side; side++)
            words[count++] = state[game->counters[i].word + side];
    XXH128_hash_t hash = XXH3_128bits_withSeed(words, count * sizeof *words, question);
    return (VerdictKey){hash.low64, (hash.high64 | PRESENT_BIT) & ~(uint64_t)ANSWER_BIT};
}

static bool has_high_half(const void *value, const void *key)
{
    return ((uintptr_t)value & ~(uintptr_t)ANSWER_BIT) == ((const VerdictKey *)key)->high;
}

Verdict verdict_cache_find(const VerdictCache *cache, VerdictKey key)
{
    uintptr_t value = (uintptr_t)hash_table_find(&cache->entries, key.low, has_high_half, &key);
    return !value ? VERDICT_UNKNOWN : value & ANSWER_BIT ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Grows into a new arena, so that the old slots can be freed. */
static void grow(VerdictCache *cache)
{
    Arena larger = {0};
    hash_table_reserve(&larger, &cache->entries, cache->entries.count + 1);
    arena_free(&cache->arena);
    cache->arena = larger;
}

void verdict_cache_add(VerdictCache *cache, VerdictKey key, bool holds)
{
    if (cache->entries.count == ENTRIES_MAX)
        verdict_cache_free(cache);
    if (2 * cache->entries.count == cache->entries.capacity)
        grow(cache);
    void *value = (void *)(uintptr_t)(key.high | holds); // NOLINT(performance-no-int-to-ptr)
    hash_table_add(&cache->arena, &cache->entries, key.low, value);
}

void verdict_cache_free(VerdictCache *cache)
{
    arena_free(&cache->arena);
    cache->entries = (HashTable){0};
}
