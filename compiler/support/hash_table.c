#include "compiler/support/hash_table.h"

enum { FIRST_CAPACITY = 8 };

static bool never_matches(const void *value, const void *wanted)
{
    (void)value, (void)wanted;
    return false;
}

static void insert(HashTable *table, HashSlot slot)
{
    *hash_table_probe(table, slot.key, never_matches, NULL) = slot;
    table->count++;
}

void hash_table_reserve(Arena *arena, HashTable *table, size_t count)
{
    if (2 * count <= table->capacity)
        return;
    HashTable larger = {.capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY};
    while (larger.capacity < 2 * count)
        larger.capacity *= 2;
    larger.slots = ARENA_ARRAY(arena, HashSlot, larger.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            insert(&larger, table->slots[i]);
    *table = larger;
}

void hash_table_add(Arena *arena, HashTable *table, uint64_t key, void *value)
{
    hash_table_reserve(arena, table, table->count + 1);
    insert(table, (HashSlot){key, value});
}

void hash_table_set(Arena *arena, HashTable *table, uint64_t key, void *value)
{
    hash_table_reserve(arena, table, table->count + 1);
    HashSlot *slot = hash_table_probe(table, key, NULL, NULL);
    table->count += !slot->value;
    *slot = (HashSlot){key, value};
}
