#include "compiler/enumerate/space_code.h"

#include <inttypes.h>

enum { CODE_BYTES_PER_PIECE = 8 };

/* Fills `entries` with what a piece adds to its digit from each square. The table is empty if that
 * is always the square's own number. */
static CTable term_table(const Space *space, const Digit *digit, int ordinal,
                         uint32_t entries[SQUARE_MAX])
{
    const Game *game = space->game;
    bool is_identity = true;
    BITS_EACH (square, &game->squares) {
        entries[square] = (uint32_t)space_term(space, digit, ordinal, square);
        is_identity &= entries[square] == (uint32_t)square;
    }
    return (CTable){entries, is_identity ? 0 : (size_t)game->files * (size_t)game->ranks};
}

void space_write_index(CWriter *c, const Space *space, const char *name)
{
    uint32_t entries[SQUARE_MAX] = {0};
    Text sum = {.arena = c->arena};
    c_open(c, "static inline uint32_t %s(const unsigned *at)", name);
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
        for (int ordinal = 0; ordinal < digit->count; ordinal++) {
            int piece = digit->first + ordinal;
            CTable table = term_table(space, digit, ordinal, entries);
            if (table.count)
                c_table(c, C_TEXT(c, "digits_%d", piece), table);
            text_separate(&sum, " + ");
            text_printf(&sum, table.count ? "digits_%1$d[at[%1$d]]" : "at[%d]", piece);
            text_printf(&sum, " * %" PRIu64 "u", digit->stride);
        }
    if (sum.length == 0)
        c_line(c, "(void)at;");
    c_line(c, "return %s;", sum.length ? text_string(&sum) : "0");
    c_close(c);
}

size_t space_index_bytes(const Space *space)
{
    uint32_t entries[SQUARE_MAX] = {0};
    size_t bytes = 0;
    for (const Digit *digit = space->digits; digit < space->digits + space->digit_count; digit++)
        for (int ordinal = 0; ordinal < digit->count; ordinal++)
            bytes +=
                c_table_bytes(term_table(space, digit, ordinal, entries)) + CODE_BYTES_PER_PIECE;
    return bytes;
}
