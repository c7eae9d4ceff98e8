/* What makes any method exact: its exceptions, and the exhaustive check of its C. */
#include "compiler/api/driver.h"
#include "compiler/fit/compiled_form.h"
#include "compiler/front/load.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

/* A poor method: it predicts that the concept holds wherever the first piece is on an odd square.
 */
static bool fit_odd(Fit *fit, const FitOptions *options, ErrorText *error)
{
    (void)options, (void)error;
    fit->model = fit->dataset;
    return true;
}

static bool predict_odd(const void *model, int material_rows, const Square *row)
{
    (void)model, (void)material_rows;
    return row[0] % 2;
}

static void print_odd(const void *dataset, const char *stem, CWriter *c)
{
    for (int i = 0; i < ((const Dataset *)dataset)->count; i++) {
        method_open_predictor(c, stem, i);
        c_line(c, "return at[0] %% 2;");
        c_close(c);
    }
}

static const Method odd_method = {"odd", false, fit_odd, predict_odd, print_odd, NULL, NULL};

/* Returns the errors that the exhaustive check reports. */
static char *run_check(const Enumeration *enumeration, const Scope *scope, const Fit *fit)
{
    char *reported;
    size_t size;
    FILE *errors = open_memstream(&reported, &size);
    bool ok =
        exhaustive_check(enumeration, scope, fit->dataset, compiled_form_of(fit), PRINTING(errors));
    fclose(errors);
    assert_int_equal(ok, size == 0);
    return reported;
}

/* `incomplete` drops one exception. */
static char *run_check_odd(const char *concept, int pieces, bool incomplete)
{
    Arena arena = {0};
    ErrorText error;
    Scope scope = {0};
    Fit fit;
    const Program *program = load_program(&arena, &concept, 1, PRINTING(stderr));
    Engine *engine = driver_open_engine(program, EXHAUSTIVE_CHECK_PARTS, PRINTING(stderr));
    Enumeration enumeration = {program, .rules = engine_source(engine), .host = PRINTING(stderr)};
    assert_true(scope_add_pieces(&arena, &scope, program->domain, pieces, &error));
    const Dataset *dataset = dataset_take(&arena, &enumeration, &scope, false);
    assert_true(method_fit(&fit, &odd_method, dataset, &(FitOptions){0}, &error));
    assert_true(fit.exception_count > 0);
    for (int i = 0; incomplete; i++)
        if (fit.exceptions[i].count) {
            fit.exceptions[i].count--;
            incomplete = false;
        }

    char *reported = run_check(&enumeration, &scope, &fit);
    engine_close(engine);
    arena_free(&arena);
    return reported;
}

static void exceptions_make_a_bad_prediction_exact(void **state)
{
    (void)state;
    char *reported = run_check_odd("checkers/trap", 3, false);
    assert_string_equal(reported, "");
    free(reported);
}

static void the_check_finds_one_wrong_position(void **state)
{
    (void)state;
    char *reported = run_check_odd("checkers/trap", 2, true);
    assert_non_null(strstr(reported, "and the compiled proof does not"));
    free(reported);
}

/* A copy in which every `holds` reads as true, so that the symmetry analysis keeps every symmetry.
 */
static const Program *with_blank_conditions(Arena *arena, const Program *program)
{
    static const Formula truth = {.kind = FORMULA_TRUE};
    const Query **conditions = ARENA_ARRAY(arena, const Query *, program->condition_count);
    for (int i = 0; i < program->condition_count; i++) {
        Query *blank = arena_copy(arena, program->conditions[i], sizeof *blank);
        blank->body = &truth;
        conditions[i] = blank;
    }
    Program *copy = arena_copy(arena, program, sizeof *copy);
    copy->conditions = conditions;
    return copy;
}

/* The game's rule is true, and the concept breaks it in one position of a space of three million.
 */
static void the_check_finds_a_symmetry_that_the_analysis_wrongly_keeps(void **state)
{
    (void)state;
    const char *text = "game g board 12 x 12 pieces a_man, b_man action pass symmetry flip_files\n"
                       "concept spot holds own a_man at k3, own b_man at e7, enemy a_man at h3";
    Arena arena = {0};
    ErrorText error;
    Scope scope = {0};
    Material material;
    Fit fit;
    const Program *program =
        load_source(&arena, &(Source){"g.wyl", text, strlen(text)}, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, EXHAUSTIVE_CHECK_PARTS, PRINTING(stderr));
    Enumeration enumeration = {with_blank_conditions(&arena, program),
                               .rules = engine_source(engine), .host = PRINTING(stderr)};
    assert_true(material_parse(&program->domain->game, "ABvA", &material, &error));
    assert_true(scope_add(&arena, &scope, program->domain, &material, &error));
    const Dataset *dataset = dataset_take(&arena, &enumeration, &scope, false);
    assert_true(dataset->materials[0]->folds_files);
    assert_true(method_fit(&fit, &table_method, dataset, &(FitOptions){0}, &error));

    char *reported = run_check(&enumeration, &scope, &fit);
    assert_non_null(strstr(reported, "and the compiled proof does not"));
    free(reported);
    engine_close(engine);
    arena_free(&arena);
}

int main(void)
{
    setenv("WYL_CC", "tcc", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exceptions_make_a_bad_prediction_exact),
        cmocka_unit_test(the_check_finds_one_wrong_position),
        cmocka_unit_test(the_check_finds_a_symmetry_that_the_analysis_wrongly_keeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
