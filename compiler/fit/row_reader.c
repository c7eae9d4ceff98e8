#include "compiler/fit/attributes.h"

#include <sys/param.h>

RowReader *row_reader_open(Arena *arena, const Attributes *attributes)
{
    const MaterialRows *material = attributes->material;
    RowReader *reader = ARENA_NEW(arena, RowReader);
    reader->attributes = attributes;
    reader->side = material->space.side;
    reader->view = space_map(material->game, reader->side ? material->game->view : TRANSFORM_SAME);
    reader->set_clocks = ARENA_ARRAY(arena, uint64_t, attributes->set_count + 1);
    reader->sets = ARENA_ARRAY(arena, Bits, attributes->set_count + 1);
    return reader;
}

void row_reader_go_to(RowReader *reader, size_t row)
{
    const MaterialRows *material = reader->attributes->material;
    for (int i = 0; i < material->count; i++)
        reader->row[i] = material_rows_row(material, row)[i];
    reader->clock++;
}

const Word *row_reader_state(RowReader *reader)
{
    const Space *space = &reader->attributes->material->space;
    if (reader->state_clock == reader->clock)
        return reader->state;
    reader->state_clock = reader->clock;
    state_clear(space->game, reader->state, reader->side);
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
        for (int i = digit->first; i < digit->first + digit->count; i++)
            space_toggle(space, digit, reader->view.of[reader->row[i]], reader->state);
    return reader->state;
}

static const Bits *read_set(RowReader *reader, int index)
{
    if (reader->set_clocks[index] != reader->clock) {
        TermSet set = reader->attributes->sets[index];
        reader->set_clocks[index] = reader->clock;
        reader->sets[index] =
            invented_terms_ask(engine_rules(reader->attributes->engine), set.term,
                               row_reader_state(reader), reader->view.of[reader->row[set.column]]);
    }
    return &reader->sets[index];
}

bool row_reader_next_target(RowReader *reader, int set, int *cursor)
{
    int square = bits_next(read_set(reader, set), *cursor);
    if (square < 0)
        return false;
    reader->row[reader->attributes->material->count] = reader->view.of[square];
    *cursor = square + 1;
    return true;
}

static int read_simple(RowReader *reader, const Attribute *attribute)
{
    if (attribute->kind == ATTRIBUTE_MEASURE)
        return feature_value(reader->attributes->material->game, attribute->feature, reader->row);
    return bits_has(read_set(reader, attribute->set),
                    reader->view.of[reader->row[attribute->column]]);
}

/* It leaves the target as it was. */
static int read_extreme(RowReader *reader, const Attribute *attribute)
{
    Square *target = &reader->row[reader->attributes->material->count], kept = *target;
    int least = ATTRIBUTE_VALUE_MAX;
    for (int cursor = 0; row_reader_next_target(reader, attribute->set, &cursor);) {
        int value = read_simple(reader, attribute->inner);
        least = MIN(least, attribute->kind == ATTRIBUTE_LEAST ? value : MEASURE_VALUE_MAX - value);
    }
    *target = kept;
    return least;
}

int row_reader_value(RowReader *reader, const Attribute *attribute)
{
    if (attribute->kind == ATTRIBUTE_ANY)
        return bits_next(read_set(reader, attribute->set), 0) >= 0;
    return attribute->inner ? read_extreme(reader, attribute) : read_simple(reader, attribute);
}
