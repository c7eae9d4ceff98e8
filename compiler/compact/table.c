/* The method `table`: a bit for each folded row. */
#include "compiler/compact/index.h"
#include "compiler/compact/method.h"

enum { ENTRY_BITS = 32, TABLE_BYTES_MAX = 16 << 20, WORK_PER_ROLE = 2, WORK_TO_LOOK_UP = 6 };

typedef struct {
    const Index *index; /* NULL for a lineup with no instance */
    Array bits;
} Page;

typedef struct {
    const Census *census;
    Page *pages; /* by lineup */
    Cost cost;
} Book;

static Page fill_page(Arena *arena, const Lineup *lineup, const Index *index)
{
    size_t count = index->size / ENTRY_BITS + 1;
    uint32_t *bits = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t row = 0; row < lineup->row_count; row++) {
        uint32_t at = index_of(index, lineup_row(lineup, row));
        bits[at / ENTRY_BITS] |= (uint32_t)lineup->verdicts[row] << at % ENTRY_BITS;
    }
    return (Page){index, {bits, count}};
}

static const void *fit(const Census *census, const Advice *advice, Cause *cause)
{
    (void)advice;
    Book *book = ARENA_NEW(census->arena, Book);
    *book = (Book){census, .pages = ARENA_ARRAY(census->arena, Page, census->count)};
    for (int i = 0; i < census->count; i++) {
        const Lineup *lineup = census->lineups[i];
        if (!lineup->instance_count)
            continue;
        Page page = book->pages[i] =
            fill_page(census->arena, lineup, index_open(census->arena, lineup, true));
        book->cost.bytes += array_bytes(page.bits) + index_bytes(page.index);
        if (book->cost.work < WORK_PER_ROLE * lineup->count + WORK_TO_LOOK_UP)
            book->cost.work = WORK_PER_ROLE * lineup->count + WORK_TO_LOOK_UP;
    }
    if (book->cost.bytes <= TABLE_BYTES_MAX)
        return book;
    notation_refuse(cause, "a table would take %zu bytes, and the limit is %d", book->cost.bytes,
                    TABLE_BYTES_MAX);
    return NULL;
}

static bool predict(const void *model, int lineup, const Square *row)
{
    const Page *page = &((const Book *)model)->pages[lineup];
    uint32_t at = index_of(page->index, row);
    return page->bits.entries[at / ENTRY_BITS] >> at % ENTRY_BITS & 1;
}

static Cost cost(const void *model)
{
    return ((const Book *)model)->cost;
}

static void print(const void *model, const char *stem, FILE *out)
{
    const Book *book = model;
    for (int i = 0; i < book->census->count; i++) {
        if (!book->pages[i].index)
            continue;
        const char *index = arena_format(book->census->arena, "%s_entry_%d", stem, i);
        index_print(book->pages[i].index, index, out);
        fprintf(out, "static inline bool @i%s_guess_%d(const unsigned *at)\n{\n", stem, i);
        array_print(book->pages[i].bits, out, "bits");
        fprintf(out,
                "    uint32_t entry = @i%s(at);\n"
                "    return (uint32_t)bits[entry / 32] >> entry %% 32 & 1;\n}\n\n",
                index);
    }
}

const Method table_method = {"table", true, fit, predict, cost, print, NULL};
