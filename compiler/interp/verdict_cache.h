/* A transposition table: the answers to yes-or-no questions about positions, so that a search need
 * not repeat itself where different moves lead to one position. One thread uses it, for one
 * program. */
#ifndef WYL_INTERP_VERDICT_CACHE_H
#define WYL_INTERP_VERDICT_CACHE_H

#include "compiler/front/program.h"
#include "compiler/support/hash_table.h"
#include "runtime/verdict.h"

/* Zeroed, it is empty. */
typedef struct {
    HashTable entries;
    Arena arena;
} VerdictCache;

/* A hash of a question and a position. It is so long that collisions can be ignored. */
typedef struct {
    uint64_t low, high;
} VerdictKey;

/* `question` is a hash of all else that the answer depends on. Counters that no rule reads are left
 * out. */
VerdictKey verdict_cache_key(const Domain *domain, uint64_t question, const Word *state);

/* VERDICT_UNKNOWN if the cache has no answer. */
Verdict verdict_cache_find(const VerdictCache *cache, VerdictKey key);

/* The key must not be in the cache. A cache that is full is emptied first. */
void verdict_cache_add(VerdictCache *cache, VerdictKey key, bool holds);

/* Leaves the cache empty. */
void verdict_cache_free(VerdictCache *cache);

#endif
