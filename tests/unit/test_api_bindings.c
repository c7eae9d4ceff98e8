/* The parts of libwyl that serve bindings to other languages: saved programs, and packed rows. */
#include "compiler/api/libwyl.h"

#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORK "4k3/1q6/3N4/8/8/8/8/6K1 b - -"
#define BACK_RANK "6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30"

static WylProgram *load(WylContext *context, const char *name)
{
    return wyl_load(context, &name, 1);
}

/* Saves a program of two files, which are then deleted. Release the bytes with free(). */
static char *save_two_files(WylContext *context, const char *only, size_t *length)
{
    scratch_write("terms.wyl", "use tictactoe\nquery central() when any at b2\n");
    scratch_write("two.wyl", "use \"terms.wyl\"\nconcept always exists any\n"
                             "concept taken holds central()\n");
    assert_int_equal(wyl_save(load(context, "two.wyl"), only), WYL_OK);
    assert_int_equal(unlink("terms.wyl") + unlink("two.wyl"), 0);
    const char *bytes = wyl_output(context, length);
    return memcpy(malloc(*length), bytes, *length);
}

static void a_saved_program_needs_no_file(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL), *other = wyl_open(NULL);
    size_t length;
    char *bytes = save_two_files(context, "taken", &length);
    wyl_close(context);
    WylProgram *taken = wyl_restore(other, bytes, length);
    free(bytes);
    assert_int_equal(wyl_concept_count(taken), 1);
    assert_string_equal(wyl_domain_name(taken), "tictactoe");
    assert_int_equal(wyl_test(taken, "3/1x1/3 o"), WYL_TRUE);
    assert_int_equal(wyl_test(taken, "x2/3/3 o"), WYL_FALSE);
    assert_int_equal(wyl_save(taken, "always"), WYL_ERROR);
    assert_string_equal(wyl_error(other), "'two.wyl' has no concept named 'always'");
    wyl_close(other);
}

static void damaged_bytes_give_a_program_or_an_error(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL);
    size_t length, refused = 0;
    char *bytes = save_two_files(context, NULL, &length);
    for (size_t i = 0; i < 2 * length; i++) {
        size_t size = i < length ? i + 1 : length;
        char *damaged = memcpy(malloc(size), bytes, size);
        if (i >= length)
            damaged[i - length] = '9';
        WylProgram *program = wyl_restore(context, damaged, size);
        assert_int_equal(!program, *wyl_error(context) != '\0');
        refused += !program;
        wyl_program_free(program);
        free(damaged);
    }
    assert_in_range(refused, length, 2 * length - 1);
    free(bytes);
    wyl_close(context);
}

static void packed_positions_are_tested(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL);
    WylProgram *fork = load(context, "chess/knight_fork");
    for (int skip_bad = 0; skip_bad < 2; skip_bad++) {
        uint8_t verdicts[3] = {0}, expected[] = {WYL_TRUE, WYL_INVALID, WYL_FALSE};
        assert_int_equal(wyl_test_packed(fork, FORK "\0\0" BACK_RANK, 3, skip_bad, verdicts),
                         skip_bad ? WYL_OK : WYL_ERROR);
        assert_memory_equal(verdicts, expected, sizeof expected);
    }
    assert_int_equal(wyl_test_packed(load(context, "chess"), FORK, 1, true, &(uint8_t){0}),
                     WYL_ERROR);
    wyl_close(context);
}

static char *repeat(const char *bytes, size_t size, size_t times)
{
    char *result = malloc(size * times);
    for (size_t i = 0; i < times; i++)
        memcpy(result + i * size, bytes, size);
    return result;
}

static void packed_rows_are_tagged_on_any_number_of_threads(void **state)
{
    (void)state;
    enum { TIMES = 400, ROWS = 4 * TIMES };
    static const char four_positions[] =
        BACK_RANK "\0" BACK_RANK "\0" BACK_RANK "\0" BACK_RANK " moves a2b2";
    static const char four_moves[] = "a2b2 e1e8\0h7h6 e1e8\0a2b2 e1d8\0";
    static const uint8_t expected[] = {WYL_TRUE, WYL_FALSE, WYL_INVALID, WYL_TRUE};
    char *positions = repeat(four_positions, sizeof four_positions, TIMES);
    char *moves = repeat(four_moves, sizeof four_moves, TIMES);
    WylContext *context = wyl_open(NULL);
    WylProgram *mate = load(context, "chess/mate_in_1");
    for (int threads = 1; threads <= 3; threads++) {
        uint8_t verdicts[ROWS] = {0};
        assert_int_equal(wyl_tag_packed(mate, positions, moves, ROWS, true, threads, verdicts),
                         WYL_OK);
        for (int i = 0; i < ROWS; i++)
            assert_int_equal(verdicts[i], expected[i % 4]);
    }
    assert_int_equal(wyl_tag_packed(mate, positions, moves, 4, false, 0, (uint8_t[4]){0}),
                     WYL_ERROR);
    assert_non_null(strstr(wyl_error(context), "e1d8"));
    wyl_close(context);
    free(positions);
    free(moves);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_saved_program_needs_no_file),
        SCRATCH_TEST(damaged_bytes_give_a_program_or_an_error),
        cmocka_unit_test(packed_positions_are_tested),
        cmocka_unit_test(packed_rows_are_tagged_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
