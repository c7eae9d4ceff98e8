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

static void criteria_are_derived_with_no_file(void **state)
{
    (void)state;
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *game = wyl_load(context, (const char *[]){"tictactoe"}, 1);
    assert_int_equal(wyl_derive(game, &(WylDeriveOptions){.depth = 1}), WYL_OK);
    WylProgram *criteria = wyl_load_text(context, wyl_output(context, NULL), NULL);
    assert_int_equal(wyl_concept_count(criteria), 4);
    assert_int_equal(wyl_derive(game, &(WylDeriveOptions){.depth = WYL_ZERO}), WYL_OK);
    assert_null(strstr(wyl_output(context, NULL), "criterion_1"));
    assert_int_equal(wyl_derive(game, &(WylDeriveOptions){.budget = 1}), WYL_MISUSE);
    wyl_close(context);
}

/* Answers first with something that is not a move, and then with the first legal one. */
static const char *first_move(void *buffer, const char *side, const char *moves, const char *error)
{
    assert_string_equal(side, "crosses");
    return error ? memcpy(buffer, moves, 2) : "z9";
}

static void a_callback_plays_for_a_person(void **state)
{
    (void)state;
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *game = wyl_load(context, (const char *[]){"tictactoe"}, 1);
    char move[3] = "";
    assert_int_equal(wyl_play(game, &(WylPlayOptions){.ask_move = first_move, .user = move}),
                     WYL_OK);
    assert_non_null(strstr(wyl_output(context, NULL), "A win for noughts."));
    assert_int_equal(wyl_play(game, NULL), WYL_OK);
    assert_non_null(strstr(wyl_output(context, NULL), "A draw."));
    assert_int_equal(wyl_play(game, &(WylPlayOptions){.against = "person"}), WYL_MISUSE);
    wyl_close(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concept_is_learned_with_no_file),
        cmocka_unit_test(criteria_are_derived_with_no_file),
        cmocka_unit_test(a_callback_plays_for_a_person),
        cmocka_unit_test(a_lesson_stops_at_whichever_poll_cancels_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
