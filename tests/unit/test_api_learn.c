/* Learning, deriving and playing through libwyl.h alone. */
#include "compiler/api/libwyl.h"

#include "tests/support/unit.h"

#include <string.h>

static const char *const traps[] = {"B:W10:BK2", "W:W15:BK7"};

static void a_concept_is_learned_with_no_file(void **state)
{
    (void)state;
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylLearnOptions options = {.examples = traps,
                               .example_count = 2,
                               .near_misses = (const char *[]){"B:WK9:BK1"},
                               .near_miss_count = 1};
    WylProgram *trap;
    assert_int_equal(wyl_learn(context, "checkers", "trap", &options, &trap), WYL_OK);
    assert_int_equal(wyl_concept_count(trap), 1);
    assert_string_equal(wyl_concept_name(trap, 0), "trap");
    assert_string_equal(wyl_program_text(trap), wyl_output(context, NULL));
    assert_non_null(strstr(wyl_program_text(trap), "    goal   loss\n"));
    assert_non_null(strstr(wyl_program_text(trap), "near_miss \"B:WK9:BK1\""));

    options.near_misses = traps;
    assert_int_equal(wyl_learn(context, "checkers", "trap", &options, &trap), WYL_ERROR);
    assert_null(trap);
    assert_int_equal(wyl_learn(context, "checkers", "two words", &options, NULL), WYL_MISUSE);
    assert_int_equal(wyl_learn(context, "checkers", "trap", NULL, NULL), WYL_ERROR);
    assert_non_null(strstr(wyl_error(context), "there are no examples"));
    wyl_close(context);
}

static bool count_down(void *polls)
{
    return --*(int *)polls == 0;
}

/* A lesson that needs both stages, so that each of them is stopped. */
static void a_lesson_stops_at_whichever_poll_cancels_it(void **state)
{
    (void)state;
    int polls, stops = 0;
    WylContext *context =
        wyl_open(&(WylOptions){.user = &polls, .cancelled = count_down, .compiler = "tcc"});
    WylLearnOptions options = {.examples = traps,
                               .example_count = 2,
                               .near_misses = (const char *[]){"B:W11:BK3"},
                               .near_miss_count = 1};
    for (polls = 1; wyl_learn(context, "checkers", "c", &options, NULL); polls = 1 + 2 * ++stops) {
        assert_string_equal(wyl_error(context), "the work was stopped");
        assert_string_equal(wyl_output(context, NULL), "");
    }
    assert_true(polls > 0 && stops > 5);
    wyl_close(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concept_is_learned_with_no_file),
        cmocka_unit_test(a_lesson_stops_at_whichever_poll_cancels_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
