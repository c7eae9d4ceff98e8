/* Tax, on the examples of section 2.3.4 of Flann's thesis and on random vectors. */
#include "compiler/fit/shuffle.h"
#include "compiler/fit/tax.h"
#include "runtime/memory.h"
#include "tests/support/unit.h"

#include <string.h>

enum { SQUARE, TYPE, RELATION };
enum { MAN, KING };
enum { NORTH, NORTH_EAST, EAST };

static const int in_order[] = {0, 1, 2, 3};

static const uint16_t traps[][4] = {
    {13, MAN, NORTH, KING},      {21, MAN, NORTH_EAST, KING}, {21, MAN, NORTH, KING},
    {29, MAN, EAST, KING},       {13, MAN, NORTH_EAST, KING}, {21, MAN, NORTH_EAST, MAN},
    {29, KING, NORTH, KING},     {29, MAN, NORTH, MAN},       {13, MAN, NORTH_EAST, MAN},
    {21, KING, EAST, KING},      {29, MAN, NORTH_EAST, MAN},  {29, KING, EAST, KING},
    {13, MAN, EAST, KING},       {29, KING, NORTH, MAN},      {29, KING, NORTH_EAST, KING},
    {13, KING, EAST, KING},      {21, MAN, NORTH, MAN},       {29, KING, NORTH_EAST, MAN},
    {29, MAN, NORTH, KING},      {21, MAN, EAST, KING},       {13, MAN, NORTH, MAN},
    {29, MAN, NORTH_EAST, KING},
};

/* Such as `13,21 0 0,1 0,1;`, with a `;` after each description. */
static const char *spell(Arena *arena, const Taxonomy *taxonomy)
{
    const char *text = "";
    for (size_t i = 0; i < taxonomy->count * (size_t)taxonomy->attribute_count; i++) {
        const TaxSet *set = taxonomy->descriptions[i];
        for (int j = 0; j < set->count; j++)
            text = arena_format(arena, "%s%s%d", text, j ? "," : "", set->values[j]);
        text = arena_format(arena, "%s%c", text,
                            (i + 1) % (size_t)taxonomy->attribute_count ? ' ' : ';');
    }
    return text;
}

static void the_22_traps_give_the_printed_3(void **state)
{
    (void)state;
    Arena arena = {0};
    TaxInput input = {4, {SQUARE, TYPE, RELATION, TYPE}, COUNT_OF(traps), traps[0]};
    Taxonomy taxonomy = tax_run(&arena, &input, in_order);
    assert_int_equal(input.count, 22);
    assert_string_equal(spell(&arena, &taxonomy),
                        "13,21 0 0,1 0,1;13,21,29 0,1 2 1;29 0,1 0,1 0,1;");

    /* anytype, north-east-triangle, west-center-side, and west-south-side, which is built on that.
     */
    assert_int_equal(taxonomy.set_count, 4);
    TaxParts parts = tax_parts(&arena, &taxonomy, taxonomy.sets[3]);
    assert_int_equal(parts.subset_count, 1);
    assert_ptr_equal(parts.subsets[0], taxonomy.descriptions[0]);
    assert_int_equal(parts.value_count, 1);
    assert_int_equal(parts.values[0], 29);
    arena_free(&arena);
}

/* The output depends on the two inputs, so the name of that dependency stands in its place. */
static void reactions_give_acid_and_alkali(void **state)
{
    (void)state;
    enum { HCL, HNO3, NAOH, KOH, REACTS_TO_FORM };
    enum { SUBSTANCE, DEPENDENCY };
    static const uint16_t reactions[][3] = {{HCL, NAOH, REACTS_TO_FORM},
                                            {HCL, KOH, REACTS_TO_FORM},
                                            {HNO3, NAOH, REACTS_TO_FORM},
                                            {HNO3, KOH, REACTS_TO_FORM}};
    Arena arena = {0};
    Taxonomy law = tax_search(
        &arena,
        &(TaxInput){3, {SUBSTANCE, SUBSTANCE, DEPENDENCY}, COUNT_OF(reactions), reactions[0]});
    assert_int_equal(law.count, 1);
    assert_int_equal(law.set_count, 2);
    const TaxSet *acid = law.descriptions[0], *alkali = law.descriptions[1];
    assert_true(acid->count == 2 && tax_has(acid, HCL) && tax_has(acid, HNO3));
    assert_true(alkali->count == 2 && tax_has(alkali, NAOH) && tax_has(alkali, KOH));
    arena_free(&arena);
}

enum { WIDTH = 4, VALUES = 3, VECTORS = VALUES * VALUES * VALUES * VALUES, DRAWN = 60 };

static void decode(int code, uint16_t *vector)
{
    for (int i = 0; i < WIDTH; i++, code /= VALUES)
        vector[i] = (uint16_t)(code % VALUES);
}

static int count_covering(const Taxonomy *taxonomy, const uint16_t *vector)
{
    int count = 0;
    for (size_t row = 0; row < taxonomy->count; row++) {
        bool covers = true;
        for (int i = 0; i < WIDTH; i++)
            covers &= tax_has(taxonomy->descriptions[row * WIDTH + (size_t)i], vector[i]);
        count += covers;
    }
    return count;
}

static void random_vectors_are_covered_exactly_in_any_order(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Arena arena = {0};
        uint16_t vectors[DRAWN][WIDTH], vector[WIDTH];
        bool given[VECTORS] = {false};
        for (uint64_t i = 0; i < DRAWN; i++) {
            int code = (int)(random_at(seed * DRAWN + i) % VECTORS);
            decode(code, vectors[i]);
            given[code] = true;
        }
        TaxInput input = {WIDTH, {0, 1, 0, 1}, DRAWN, (uint16_t *)vectors};
        Taxonomy plain = tax_run(&arena, &input, in_order), best = tax_search(&arena, &input);
        assert_true(best.count <= plain.count);
        for (int code = 0; code < VECTORS; code++) {
            decode(code, vector);
            assert_int_equal(count_covering(&best, vector), given[code]);
        }
        shuffle_rows((uint16_t *)vectors, DRAWN, WIDTH);
        Taxonomy again = tax_search(&arena, &input);
        assert_string_equal(spell(&arena, &again), spell(&arena, &best));
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_22_traps_give_the_printed_3),
        cmocka_unit_test(reactions_give_acid_and_alkali),
        cmocka_unit_test(random_vectors_are_covered_exactly_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
