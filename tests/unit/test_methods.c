/* What makes any method exact: its exceptions, and the audit of its C. */
#include "compiler/compact/audit.h"
#include "compiler/compact/frame.h"
#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

/* It says that the concept holds wherever the first piece is on an odd square. */
static const void *fit_odd(const Census *census, const Advice *advice, Cause *cause)
{
    (void)advice, (void)cause;
    return census;
}

static bool predict_odd(const void *model, int lineup, const Square *row)
{
    (void)model, (void)lineup;
    return row[0] % 2;
}

static Cost cost_odd(const void *model)
{
    (void)model;
    return (Cost){0};
}

static void print_odd(const void *census, const char *stem, FILE *out)
{
    for (int i = 0; i < ((const Census *)census)->count; i++)
        fprintf(out, "static bool @i%s_guess_%d(const unsigned *at) { return at[0] %% 2; }\n", stem,
                i);
}

static const Method odd_method = {"odd", false, fit_odd, predict_odd, cost_odd, print_odd, NULL};

/* Gives what the audit says. `forgetful` drops one exception. */
static char *audit_odd(const char *concept, int pieces, bool forgetful)
{
    Arena arena = {0};
    Cause cause;
    Extent extent = {0};
    Fit fit;
    const Program *program = load_program(&arena, &concept, 1, stderr);
    Engine *engine = jit_open(program, AUDIT_PARTS, stderr);
    Survey survey = {program, .rules = engine_source(engine)};
    assert_true(extent_add_pieces(&arena, &extent, program->domain, pieces, &cause));
    const Census *census = census_take(&arena, &survey, &extent, false);
    assert_true(method_fit(&fit, &odd_method, census, &(Advice){0}, &cause));
    assert_true(fit.exception_count > 0);
    for (int i = 0; forgetful; i++)
        if (fit.exceptions[i].count) {
            fit.exceptions[i].count--;
            forgetful = false;
        }

    char *said;
    size_t size;
    FILE *errors = open_memstream(&said, &size);
    bool sound = audit_structure(&survey, &extent, census, frame_structure(&fit), errors);
    fclose(errors);
    assert_int_equal(sound, size == 0);
    engine_close(engine);
    arena_free(&arena);
    return said;
}

static void exceptions_make_a_bad_guess_exact(void **state)
{
    (void)state;
    char *said = audit_odd("checkers/trap", 3, false);
    assert_string_equal(said, "");
    free(said);
}

static void the_audit_finds_one_wrong_position(void **state)
{
    (void)state;
    char *said = audit_odd("checkers/trap", 2, true);
    assert_non_null(strstr(said, "and the compiled proof does not"));
    free(said);
}

int main(void)
{
    setenv("WYL_CC", "tcc", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exceptions_make_a_bad_guess_exact),
        cmocka_unit_test(the_audit_finds_one_wrong_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
