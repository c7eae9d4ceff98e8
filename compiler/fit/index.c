#include "compiler/fit/index.h"

#include "compiler/fit/array.h"

enum { BYTES_PER_ROLE = 8 };

/* Sets the digits of one role, and gives the number of squares that it may stand on. */
static int number_squares(const MaterialRows *material_rows, int role, bool folded,
                          uint32_t *digits)
{
    int place = 0;
    BITS_EACH (square, &material_rows->game->squares)
        if (!folded || role != material_rows->anchor ||
            material_rows_anchors(material_rows, square))
            digits[square] = (uint32_t)space_ways(place++, material_rows->roles[role].twin + 1);
    return place;
}

const Index *index_open(Arena *arena, const MaterialRows *material_rows, bool folded)
{
    Index *index = ARENA_NEW(arena, Index);
    *index = (Index){material_rows, .size = 1};
    for (int role = material_rows->count - 1; role >= 0; role--) {
        uint32_t *digits = ARENA_ARRAY(arena, uint32_t, SQUARE_MAX);
        int places = number_squares(material_rows, role, folded, digits);
        index->digits[role] = digits;
        if (role + 1 < material_rows->count && material_rows->roles[role + 1].twin) {
            index->strides[role] = index->strides[role + 1];
            continue;
        }
        index->strides[role] = (uint32_t)index->size;
        index->size *= (uint64_t)space_ways(places, material_rows->roles[role].twin + 1);
    }
    return index;
}

uint32_t index_of(const Index *index, const Square *squares)
{
    uint32_t sum = 0;
    for (int role = 0; role < index->material_rows->count; role++)
        sum += index->digits[role][squares[role]] * index->strides[role];
    return sum;
}

/* The table that a role needs; an empty one where each square is its own digit. */
static Array digits_of(const Index *index, int role)
{
    const Game *game = index->material_rows->game;
    BITS_EACH (square, &game->squares)
        if (index->digits[role][square] != (uint32_t)square)
            return (Array){index->digits[role], (size_t)game->files * (size_t)game->ranks};
    return (Array){0};
}

void index_print(const Index *index, const char *name, FILE *out)
{
    fprintf(out, "static inline uint32_t @i%s(const unsigned *at)\n{\n", name);
    for (int role = 0; role < index->material_rows->count; role++)
        if (digits_of(index, role).count)
            array_print(digits_of(index, role), out, "digits_%d", role);
    fputs(index->material_rows->count ? "    return" : "    (void)at;\n    return 0", out);
    for (int role = 0; role < index->material_rows->count; role++) {
        fputs(role ? " + " : " ", out);
        fprintf(out, digits_of(index, role).count ? "digits_%1$d[at[%1$d]]" : "at[%d]", role);
        fprintf(out, " * %uu", index->strides[role]);
    }
    fputs(";\n}\n\n", out);
}

size_t index_bytes(const Index *index)
{
    size_t bytes = 0;
    for (int role = 0; role < index->material_rows->count; role++)
        bytes += array_bytes(digits_of(index, role)) + BYTES_PER_ROLE;
    return bytes;
}
