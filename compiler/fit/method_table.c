/* The method `table`: a bit for each folded row. */
#include "compiler/fit/index.h"
#include "compiler/fit/method.h"

enum { ENTRY_BITS = 32, TABLE_BYTES_MAX = 16 << 20, WORK_PER_ROLE = 2, WORK_TO_LOOK_UP = 6 };

typedef struct {
    const Index *index; /* NULL for a material with no instance */
    Array bits;
} Page;

typedef struct {
    const Dataset *dataset;
    Page *pages; /* by material */
    Cost cost;
} Book;

static Page fill_page(Arena *arena, const MaterialRows *material_rows, const Index *index)
{
    size_t count = index->size / ENTRY_BITS + 1;
    uint32_t *bits = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t row = 0; row < material_rows->row_count; row++) {
        uint32_t at = index_of(index, material_rows_row(material_rows, row));
        bits[at / ENTRY_BITS] |= (uint32_t)material_rows->verdicts[row] << at % ENTRY_BITS;
    }
    return (Page){index, {bits, count}};
}

static const void *fit(const Dataset *dataset, const FitOptions *advice, ErrorText *cause)
{
    (void)advice;
    Book *book = ARENA_NEW(dataset->arena, Book);
    *book = (Book){dataset, .pages = ARENA_ARRAY(dataset->arena, Page, dataset->count)};
    for (int i = 0; i < dataset->count; i++) {
        const MaterialRows *material_rows = dataset->materials[i];
        if (!material_rows->instance_count)
            continue;
        Page page = book->pages[i] = fill_page(dataset->arena, material_rows,
                                               index_open(dataset->arena, material_rows, true));
        book->cost.bytes += array_bytes(page.bits) + index_bytes(page.index);
        if (book->cost.work < WORK_PER_ROLE * material_rows->count + WORK_TO_LOOK_UP)
            book->cost.work = WORK_PER_ROLE * material_rows->count + WORK_TO_LOOK_UP;
    }
    if (book->cost.bytes <= TABLE_BYTES_MAX)
        return book;
    error_text_set(cause, "a table would take %zu bytes, and the limit is %d", book->cost.bytes,
                   TABLE_BYTES_MAX);
    return NULL;
}

static bool predict(const void *model, int material_rows, const Square *row)
{
    const Page *page = &((const Book *)model)->pages[material_rows];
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
    for (int i = 0; i < book->dataset->count; i++) {
        if (!book->pages[i].index)
            continue;
        const char *index = arena_format(book->dataset->arena, "%s_entry_%d", stem, i);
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
