/* A unit's entry in the cache is named by its keys. To find those that fit a changed program, the
 * cache also has a list of recent units for each game and set of parts. A record of the list is a
 * count and that many keys. A damaged record names no entry, and so does no harm. */
#include "compiler/jit/units.h"

#include "compiler/support/hash_table.h"

#include <string.h>

enum {
    FEW_RECOGNIZERS = 8,  /* more than this are compiled incrementally */
    SPLIT_UNIT_SIZE = 24, /* of each unit, if the recognizers do not fit in one */
    LIST_BYTES_MAX = 256 << 10
};

/* The rules, or a recognizer. */
typedef struct {
    Fingerprint key;
    bool taken; /* some unit provides it */
} Item;

typedef struct {
    Arena *arena;
    Units *units;
    const EngineRequest *request;
    const char *compiler;
    Text prefix; /* what the cache key of every unit begins with */
    Item *items; /* the rules, and then the recognizers */
    int item_count;
    HashTable by_key;
} Chooser;

typedef struct {
    const Fingerprint *keys;
    size_t count;
} Record;

static bool locate(Chooser *chooser, CacheEntry *entry, const Fingerprint *keys, size_t count)
{
    size_t length = chooser->prefix.length;
    text_add_bytes(&chooser->prefix, (const char *)keys, count * sizeof *keys);
    bool located = cache_locate(entry, chooser->prefix.bytes, chooser->prefix.length);
    chooser->prefix.length = length;
    return located;
}

static bool is_needed(const void *candidate, const void *key)
{
    const Item *item = candidate;
    return !item->taken && XXH128_isEqual(item->key, *(const Fingerprint *)key);
}

/* The item with the record's key of this index, if no unit provides it yet. */
static Item *find_needed(const Chooser *chooser, Record record, size_t index)
{
    const Fingerprint *key = &record.keys[index];
    if (index == 0)
        return is_needed(chooser->items, key) ? chooser->items : NULL;
    return hash_table_find(&chooser->by_key, key->low64, is_needed, key);
}

static Unit *new_unit(Chooser *chooser, Record record)
{
    Unit *unit = ARENA_NEW(chooser->arena, Unit);
    unit->keys = record.keys;
    unit->contents.count = (int)record.count - 1;
    unit->job.finish_in_background = chooser->request->finish_in_background;
    unit->job.text.arena = &unit->arena;
    chooser->units->in_cache =
        chooser->units->in_cache && locate(chooser, &unit->job.entry, record.keys, record.count);
    if (chooser->units->in_cache) {
        snprintf(unit->job.compiler, sizeof unit->job.compiler, "%s", chooser->compiler);
        unit->job.library = cache_load(&unit->job.entry);
    }
    return unit;
}

/* Takes from the unit all that is still needed. */
static void add_unit(Chooser *chooser, Unit *unit, Record record)
{
    ARENA_PUSH(chooser->arena, chooser->units->items, chooser->units->count, unit);
    int *places = ARENA_ARRAY(chooser->arena, int, record.count);
    for (size_t i = 0; i < record.count; i++) {
        Item *item = find_needed(chooser, record, i);
        places[i] = item ? (int)(item - chooser->items) - 1 : -1;
        if (item)
            item->taken = true;
        if (i == 0)
            unit->contents.has_rules = item != NULL;
    }
    unit->contents.places = places + 1;
}

/* A scan runs the guards of all the recognizers of a unit, so most of them must be needed. */
static bool is_worth_reusing(const Chooser *chooser, Record record)
{
    size_t needed = 0;
    for (size_t i = 1; i < record.count; i++)
        needed += find_needed(chooser, record, i) != NULL;
    return needed ? 4 * needed >= 3 * (record.count - 1)
                  : record.count == 1 && find_needed(chooser, record, 0);
}

/* Gives a record with no keys at the end of the list. The count takes the room of a key. */
static Record read_record(Record *list)
{
    if (list->count == 0 || list->keys->low64 >= list->count)
        return (Record){0};
    Record record = {list->keys + 1, list->keys->low64};
    *list = (Record){record.keys + record.count, list->count - record.count - 1};
    return record;
}

static void write_record(Text *list, Record record)
{
    text_add_bytes(list, (const char *)&(Fingerprint){.low64 = record.count}, sizeof *record.keys);
    text_add_bytes(list, (const char *)record.keys, record.count * sizeof *record.keys);
}

/* Writes the records that do not serve to `others`. */
static void reuse_units(Chooser *chooser, Record list, Text *others)
{
    for (Record record; (record = read_record(&list)).count > 0;) {
        Unit *unit = is_worth_reusing(chooser, record) ? new_unit(chooser, record) : NULL;
        if (unit && unit->job.library)
            add_unit(chooser, unit, record);
        else if (!unit)
            write_record(others, record);
    }
}

/* Adds units for the items that are still needed. */
static void add_new_units(Chooser *chooser)
{
    int needed = 0;
    for (int i = 1; i < chooser->item_count; i++)
        needed += !chooser->items[i].taken;
    size_t size = (size_t)(needed > UNIT_RECOGNIZERS_MAX ? SPLIT_UNIT_SIZE : needed);
    for (int i = 1; needed > 0 || !chooser->items->taken;) {
        Fingerprint *keys = ARENA_ARRAY(chooser->arena, Fingerprint, 1 + size);
        Record record = {keys, 1};
        if (!chooser->items->taken)
            keys[0] = chooser->items->key;
        for (; needed > 0 && record.count <= size; i++)
            if (!chooser->items[i].taken) {
                keys[record.count++] = chooser->items[i].key;
                needed--;
            }
        add_unit(chooser, new_unit(chooser, record), record);
    }
}

static void choose_with_list(Chooser *chooser, const CacheEntry *entry)
{
    size_t size = 0;
    const Fingerprint *read = cache_read_list(chooser->arena, entry, LIST_BYTES_MAX, &size);
    Text list = {.arena = chooser->arena}, others = list;
    reuse_units(chooser, (Record){read, size / sizeof *read}, &others);
    int reused = chooser->units->count;
    add_new_units(chooser);
    if (chooser->units->count == reused)
        return;
    for (int i = 0; i < chooser->units->count; i++) {
        const Unit *unit = chooser->units->items[i];
        write_record(&list, (Record){unit->keys, 1 + (size_t)unit->contents.count});
    }
    text_add_bytes(&list, text_string(&others), others.length);
    cache_write_list(entry, list.bytes, list.length);
}

static void list_items(Chooser *chooser)
{
    const EngineRequest *request = chooser->request;
    chooser->item_count = 1 + (request->parts & RECOGNIZER_PARTS ? request->recognizer_count : 0);
    chooser->items = ARENA_ARRAY(chooser->arena, Item, chooser->item_count);
    chooser->items->key = request->rules_key;
    for (Item *item = chooser->items + 1; item < chooser->items + chooser->item_count; item++) {
        item->key = request->recognizer_keys[item - chooser->items - 1];
        hash_table_add(chooser->arena, &chooser->by_key, item->key.low64, item);
    }
}

void units_choose(Arena *arena, Units *units, const EngineRequest *request, const char *compiler)
{
    Chooser chooser = {arena, units, request, compiler, .prefix = {.arena = arena}};
    units->in_cache = compiler && system_compiler_describe(compiler, &chooser.prefix);
    text_printf(&chooser.prefix, "parts %u\n", request->parts);
    text_add_bytes(&chooser.prefix, (const char *)&request->game_key, sizeof request->game_key);
    list_items(&chooser);
    CacheEntry list;
    if (units->in_cache && chooser.item_count > 1 + FEW_RECOGNIZERS &&
        locate(&chooser, &list, &request->game_key, 0))
        choose_with_list(&chooser, &list);
    else
        add_new_units(&chooser);
}
