#include "compiler/fit/train/complex.h"

#include <string.h>

void symbolic_open(SymbolicLearner *symbolic)
{
    const Schema *schema = &symbolic->learner.schema;
    Arena *arena = &symbolic->learner.arena;
    symbolic->cover = (BitRows){arena, .words = symbolic_bits(symbolic) / WORD_BITS + 1};
    symbolic->attributes = ARENA_ARRAY(arena, uint16_t, schema_inputs(schema) + 1);
    symbolic->all_blank = ARENA_ARRAY(arena, Word, symbolic->cover.words);
    for (int attribute = 0; attribute < schema->attribute_count; attribute++) {
        words_add(symbolic->all_blank, schema_inputs(schema) + attribute);
        for (int input = schema->first[attribute]; input < schema->first[attribute + 1]; input++)
            symbolic->attributes[input] = (uint16_t)attribute;
    }
}

void symbolic_encode(const SymbolicLearner *symbolic, Instance instance, Word *vector)
{
    int first_blank = schema_inputs(&symbolic->learner.schema);
    memcpy(vector, symbolic->all_blank, sizeof(Word) * (size_t)symbolic->cover.words);
    for (int i = 0; i < instance.count; i++) {
        words_add(vector, instance.on[i]);
        words_remove(vector, first_blank + symbolic->attributes[instance.on[i]]);
    }
}

bool symbolic_covers(const SymbolicLearner *symbolic, const Word *vector)
{
    for (size_t i = 0; i < symbolic->cover.count; i++)
        if (!words_intersect(rows_at(&symbolic->cover, i), vector, symbolic->cover.words))
            return true;
    return false;
}

static size_t row_size(const BitRows *rows)
{
    return sizeof(Word) * (size_t)rows->words;
}

Word *rows_add(BitRows *rows, const Word *row)
{
    if (rows->count == rows->capacity) {
        rows->capacity = 2 * rows->capacity + 1;
        Word *larger = arena_alloc(rows->arena, rows->capacity * row_size(rows));
        rows->items =
            rows->count ? memcpy(larger, rows->items, rows->count * row_size(rows)) : larger;
    }
    Word *added = rows_at(rows, rows->count++);
    return row ? memcpy(added, row, row_size(rows)) : memset(added, 0, row_size(rows));
}

void rows_remove(BitRows *rows, size_t i)
{
    memmove(rows_at(rows, i), rows_at(rows, --rows->count), row_size(rows));
}

void rows_transfer(BitRows *rows, Serializer *serializer)
{
    uint64_t count = rows->count;
    serializer_transfer(serializer, &count, sizeof count);
    if (serializer->loading) {
        serializer->failed |= count > serializer->size / row_size(rows);
        for (rows->count = 0; !serializer->failed && rows->count < count;)
            rows_add(rows, NULL);
    }
    serializer_transfer(serializer, rows->items, rows->count * row_size(rows));
}
