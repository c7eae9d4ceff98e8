/* The one general hash table: open addressing with linear probing, from 64-bit keys to pointers.
 *
 * A key is either exact, such as a node's number, or a hash of the value's contents. In the second
 * case several values may share a key, and a HashMatch tells them apart. Nothing is removed, and
 * the table cannot be listed, so no result depends on its order. */
#ifndef WYL_SUPPORT_HASH_TABLE_H
#define WYL_SUPPORT_HASH_TABLE_H

#include "runtime/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; /* NULL in an empty slot */
} HashSlot;

/* Zeroed, it is empty. */
typedef struct {
    HashSlot *slots;
    size_t count, capacity; /* the capacity is 0 or a power of two, and at least twice the count */
} HashTable;

typedef bool HashMatch(const void *value, const void *wanted);

/* Makes space for `count` values in all. The slots live in the arena. */
void hash_table_reserve(Arena *arena, HashTable *table, size_t count);

/* The slot that holds the wanted value, or else the empty one in which it belongs. `match` is NULL
 * for exact keys. The table must have a capacity. */
static inline HashSlot *hash_table_probe(const HashTable *table, uint64_t key, HashMatch *match,
                                         const void *wanted)
{
    size_t mask = table->capacity - 1;
    for (size_t i = (size_t)(key * 0x9e3779b97f4a7c15U >> 32);; i++) {
        HashSlot *slot = &table->slots[i & mask];
        if (!slot->value || (slot->key == key && (!match || match(slot->value, wanted))))
            return slot;
    }
}

/* The wanted value, or NULL. */
static inline void *hash_table_find(const HashTable *table, uint64_t key, HashMatch *match,
                                    const void *wanted)
{
    return table->capacity ? hash_table_probe(table, key, match, wanted)->value : NULL;
}

/* Adds a value, which must not be NULL, beside any that have the same key. */
void hash_table_add(Arena *arena, HashTable *table, uint64_t key, void *value);

/* For exact keys. A value must not be NULL. */
static inline void *hash_table_get(const HashTable *table, uint64_t key)
{
    return hash_table_find(table, key, NULL, NULL);
}

void hash_table_set(Arena *arena, HashTable *table, uint64_t key, void *value);

#endif
