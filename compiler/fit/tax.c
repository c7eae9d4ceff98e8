/* Partitioning by each attribute in turn, and repartitioning on the way back, is equivalent to
 * this: from the last attribute to the first, merge the descriptions that agree on all the others.
 */
#include "compiler/fit/tax.h"

#include "compiler/support/hash_table.h"
#include "runtime/protected_call.h"

#include <stdlib.h>
#include <string.h>

/* The search for an order may merge this many values in total. */
enum { SEARCH_BUDGET = 12 * 1000 * 1000, RUN_COST = 200 };

typedef struct {
    Arena *arena;
    int width, focus;
    size_t count;
    const TaxSet ***rows;
    HashTable sets; /* for hash-consing */
    Taxonomy result;
} Tax;

static bool is_same_set(const void *value, const void *wanted)
{
    const TaxSet *a = value, *b = wanted;
    return a->sort == b->sort && a->count == b->count &&
           memcmp(a->values, b->values, sizeof *a->values * (size_t)a->count) == 0;
}

static TaxSet *intern(Tax *tax, int sort, const uint16_t *values, int count)
{
    uint64_t hash = (uint64_t)sort;
    for (int i = 0; i < count; i++)
        hash = (hash + values[i] + 1) * 0x9e3779b1U;
    TaxSet *set =
        hash_table_find(&tax->sets, hash, is_same_set, &(TaxSet){sort, count, values, -1});
    if (set)
        return set;
    set = ARENA_NEW(tax->arena, TaxSet);
    *set = (TaxSet){sort, count, ARENA_COPY(tax->arena, values, count), -1};
    hash_table_add(tax->arena, &tax->sets, hash, set);
    if (count > 1)
        ARENA_PUSH(tax->arena, tax->result.sets, tax->result.set_count, set);
    return set;
}

/* The smaller first. */
static int compare_sets(const TaxSet *a, const TaxSet *b)
{
    if (a == b)
        return 0;
    if (a->count != b->count || a->sort != b->sort)
        return a->count != b->count ? a->count - b->count : a->sort - b->sort;
    int i = 0;
    while (a->values[i] == b->values[i])
        i++;
    return a->values[i] - b->values[i];
}

static int compare_context(const Tax *tax, const TaxSet *const *a, const TaxSet *const *b)
{
    for (int i = 0; i < tax->width; i++)
        if (a[i] != b[i] && i != tax->focus)
            return compare_sets(a[i], b[i]);
    return 0;
}

static int compare_rows(const void *left, const void *right, void *context)
{
    const Tax *tax = context;
    const TaxSet *const *a = *(const TaxSet **const *)left, *const *b =
                                                                *(const TaxSet **const *)right;
    int order = compare_context(tax, a, b);
    return order ? order : compare_sets(a[tax->focus], b[tax->focus]);
}

static int compare_listed(const void *a, const void *b)
{
    return compare_sets(*(const TaxSet *const *)a, *(const TaxSet *const *)b);
}

/* Each row has one value in the focus, since it has not been merged there yet. */
static void merge(Tax *tax, int focus)
{
    tax->focus = focus;
    qsort_r((void *)tax->rows, tax->count, sizeof *tax->rows, compare_rows, tax);
    uint16_t *values = ARENA_ARRAY(tax->arena, uint16_t, tax->count);
    size_t kept = 0;
    for (size_t next = 0; next < tax->count;) {
        const TaxSet **row = tax->rows[next];
        int count = 0;
        for (; next < tax->count && compare_context(tax, row, tax->rows[next]) == 0; next++)
            if (count == 0 || values[count - 1] != tax->rows[next][focus]->values[0])
                values[count++] = tax->rows[next][focus]->values[0];
        row[focus] = intern(tax, row[focus]->sort, values, count);
        tax->rows[kept++] = row;
    }
    tax->count = kept;
}

static void load(Tax *tax, const TaxInput *input)
{
    size_t width = (size_t)tax->width;
    tax->rows = ARENA_ARRAY(tax->arena, const TaxSet **, input->count + 1);
    const TaxSet **cells = ARENA_ARRAY(tax->arena, const TaxSet *, input->count *width + 1);
    for (size_t row = 0; row < input->count; row++) {
        tax->rows[row] = cells + row * width;
        for (size_t i = 0; i < width; i++)
            tax->rows[row][i] = intern(tax, input->sorts[i], &input->values[row * width + i], 1);
    }
}

Taxonomy tax_run(Arena *arena, const TaxInput *input, const int *order)
{
    size_t width = (size_t)input->attribute_count;
    Tax tax = {arena, input->attribute_count, .count = input->count};
    load(&tax, input);
    for (int i = tax.width - 1; i >= 0; i--)
        merge(&tax, tax.result.order[i] = order[i]);

    Taxonomy result = tax.result;
    result.attribute_count = tax.width;
    result.count = tax.count;
    result.descriptions = ARENA_ARRAY(arena, const TaxSet *, tax.count *width + 1);
    for (size_t row = 0; row < tax.count; row++)
        memcpy((void *)(result.descriptions + row * width), (const void *)tax.rows[row],
               width * sizeof(TaxSet *));
    if (result.sets)
        qsort((void *)result.sets, (size_t)result.set_count, sizeof(TaxSet *), compare_listed);
    for (int i = 0; i < result.set_count; i++)
        ((TaxSet *)result.sets[i])->index = i;
    return result;
}

typedef struct {
    const TaxInput *input;
    long runs_left;
    int varied_count;
    int varied[TAX_ATTRIBUTES_MAX]; /* the attributes that have more than one value */
    Taxonomy best;                  /* only its order and its counts stay valid */
} OrderSearch;

static bool try_order(OrderSearch *search, const int *order)
{
    task_stop_if_cancelled();
    Arena scratch = {0};
    Taxonomy tried = tax_run(&scratch, search->input, order), *best = &search->best;
    arena_free(&scratch);
    search->runs_left--;
    bool better =
        tried.count != best->count ? tried.count < best->count : tried.set_count < best->set_count;
    if (better)
        *best = tried;
    return better;
}

static void swap_places(const OrderSearch *search, int *order, int a, int b)
{
    int kept = order[search->varied[a]];
    order[search->varied[a]] = order[search->varied[b]];
    order[search->varied[b]] = kept;
}

static void try_all(OrderSearch *search, int *order, int fixed)
{
    if (fixed == search->varied_count)
        try_order(search, order);
    for (int i = fixed; i < search->varied_count; i++) {
        swap_places(search, order, fixed, i);
        try_all(search, order, fixed + 1);
        swap_places(search, order, fixed, i);
    }
}

static void hill_climb(OrderSearch *search, int *order)
{
    for (bool improved = try_order(search, order); improved;) {
        improved = false;
        for (int a = search->varied_count - 1; a > 0; a--)
            for (int b = 0; b < a && search->runs_left > 0; b++) {
                swap_places(search, order, a, b);
                if (try_order(search, order))
                    improved = true;
                else
                    swap_places(search, order, a, b);
            }
    }
}

static bool varies(const TaxInput *input, int attribute)
{
    for (size_t row = 1; row < input->count; row++)
        if (input->values[row * (size_t)input->attribute_count + (size_t)attribute] !=
            input->values[attribute])
            return true;
    return false;
}

Taxonomy tax_search(Arena *arena, const TaxInput *input)
{
    OrderSearch search = {
        input, (long)(SEARCH_BUDGET / (input->count * (size_t)input->attribute_count + RUN_COST)),
        .best.count = SIZE_MAX};
    int order[TAX_ATTRIBUTES_MAX] = {0};
    double orders = 1;
    for (int i = 0; i < input->attribute_count; i++) {
        order[i] = i;
        if (varies(input, i)) {
            search.varied[search.varied_count++] = i;
            orders *= search.varied_count;
        }
    }
    if (orders <= (double)search.runs_left)
        try_all(&search, order, 0);
    else
        hill_climb(&search, order);
    return tax_run(arena, input, search.best.order);
}

bool tax_has(const TaxSet *set, int value)
{
    int i = 0;
    while (i < set->count - 1 && set->values[i] < value)
        i++;
    return set->values[i] == value;
}

/* Takes a subset's values from those that are left, if all of them are there. */
static bool take(TaxParts *parts, const TaxSet *subset)
{
    int found = 0, kept = 0;
    for (int i = 0; i < parts->value_count && found < subset->count; i++)
        found += parts->values[i] == subset->values[found];
    if (found < subset->count)
        return false;
    for (int i = 0; i < parts->value_count; i++)
        if (!tax_has(subset, parts->values[i]))
            parts->values[kept++] = parts->values[i];
    parts->value_count = kept;
    return true;
}

TaxParts tax_parts(Arena *arena, const Taxonomy *taxonomy, const TaxSet *set)
{
    TaxParts parts = {.value_count = set->count,
                      .values = ARENA_COPY(arena, set->values, set->count)};
    for (int i = set->index - 1; i >= 0; i--)
        if (taxonomy->sets[i]->sort == set->sort && take(&parts, taxonomy->sets[i]))
            ARENA_PUSH(arena, parts.subsets, parts.subset_count, taxonomy->sets[i]);
    return parts;
}
