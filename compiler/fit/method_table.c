/* The method `table`: a bit for each folded row. */
#include "compiler/enumerate/space_code.h"
#include "compiler/fit/method.h"

#include <math.h>

enum { ENTRY_BITS = 32, TABLE_BYTES_MAX = 16 << 20, WORK_PER_PIECE = 2, WORK_TO_LOOK_UP = 6 };

typedef struct {
    const Dataset *dataset;
    CTable *bits; /* by material; empty for one with no instance */
} BitTables;

static CTable fill_table(Arena *arena, const MaterialRows *material)
{
    size_t count = material->folded.size / ENTRY_BITS + 1;
    uint32_t *bits = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t row = 0; row < material->row_count; row++) {
        uint32_t at = material_rows_index(material, material_rows_row(material, row));
        bits[at / ENTRY_BITS] |= (uint32_t)material->verdicts[row] << at % ENTRY_BITS;
    }
    return (CTable){bits, count};
}

static bool fit_model(Fit *fit, const FitOptions *options, ErrorText *error)
{
    const Dataset *dataset = fit->dataset;
    (void)options;
    BitTables *tables = ARENA_NEW(dataset->arena, BitTables);
    *tables = (BitTables){dataset, .bits = ARENA_ARRAY(dataset->arena, CTable, dataset->count)};
    for (int i = 0; i < dataset->count; i++) {
        const MaterialRows *material = dataset->materials[i];
        if (!material->instance_count)
            continue;
        tables->bits[i] = fill_table(dataset->arena, material);
        fit->cost.bytes += c_table_bytes(tables->bits[i]) + space_index_bytes(&material->folded);
        fit->cost.work = fmax(fit->cost.work, WORK_PER_PIECE * material->count + WORK_TO_LOOK_UP);
    }
    fit->model = tables;
    return fit->cost.bytes <= TABLE_BYTES_MAX ||
           error_text_set(error, "a table would take %zu bytes, and the limit is %d",
                          fit->cost.bytes, TABLE_BYTES_MAX);
}

static bool predict(const void *model, int number, const Square *row)
{
    const BitTables *tables = model;
    uint32_t at = material_rows_index(tables->dataset->materials[number], row);
    return tables->bits[number].entries[at / ENTRY_BITS] >> at % ENTRY_BITS & 1;
}

static void write_c(const void *model, const char *stem, CWriter *c)
{
    const BitTables *tables = model;
    for (int i = 0; i < tables->dataset->count; i++) {
        if (!tables->bits[i].count)
            continue;
        const char *index = C_TEXT(c, "%s_entry_%d", stem, i);
        space_write_index(c, &tables->dataset->materials[i]->folded, index);
        method_open_predictor(c, stem, i);
        c_table(c, "bits", tables->bits[i]);
        c_line(c, "uint32_t entry = %s(at);", index);
        c_line(c, "return (uint32_t)bits[entry / 32] >> entry %% 32 & 1;");
        c_close(c);
    }
}

const Method table_method = {"table", true, fit_model, predict, write_c, NULL, NULL};
