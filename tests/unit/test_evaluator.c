/* The evaluator, with its transposition table and its recognizers, against the plain interpreter.
 */
#include "compiler/api/driver.h"
#include "compiler/enumerate/evaluator.h"
#include "compiler/front/load.h"
#include "compiler/interp/interpreter.h"
#include "tests/support/host.h"
#include "tests/support/random_concepts.h"
#include "tests/support/unit.h"

#include <string.h>

enum { NODES = 300 * 1000 };

/* Returns how many verdicts were true. */
static int compare(Arena *arena, const char *text, const Word *const *positions, int count)
{
    const Source source = {"random.wyl", text, strlen(text)};
    const Program *program = load_source(arena, &source, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, INTERPRETER_PARTS, PRINTING(stderr));
    assert_non_null(engine);
    Evaluator *evaluator = evaluator_open(
        (EvaluatorSetup){program, engine_source(engine), driver_open_engine, PRINTING(stderr)});
    int instances = 0;
    for (int k = 0; k < program->target_count; k++)
        for (int i = 0; i < count; i++) {
            const Concept *concept = program->targets[k];
            Verdict plain =
                interpreter_test(program, engine_rules(engine), concept, positions[i], NODES);
            if (plain == VERDICT_UNKNOWN)
                continue;
            if (evaluator_test(evaluator, concept, positions[i], &(uint64_t){UINT32_MAX}) != plain)
                fail_msg("%s differs on position %d of\n%s", concept->name, i, text);
            instances += plain == VERDICT_TRUE;
        }
    evaluator_close(evaluator);
    engine_close(engine);
    return instances;
}

/* `text` is NULL for random concepts. */
static int compare_in_game(const char *name, int positions, const char *text)
{
    Arena arena = {0};
    const Program *game = load_program(&arena, &name, 1, PRINTING(stderr));
    Engine *engine = driver_open_engine(game, INTERPRETER_PARTS, PRINTING(stderr));
    RandomPool pool = {&arena, game, engine_rules(engine), .seed = 3};
    random_positions(&pool, positions);
    int instances = compare(&arena, text ? text : random_concepts(&pool, 30), pool.positions,
                            pool.position_count);
    engine_close(engine);
    arena_free(&arena);
    return instances;
}

static void random_concepts_agree(void **state)
{
    (void)state;
    assert_true(compare_in_game("checkers", 200, NULL) > 100);
    assert_true(compare_in_game("chess", 60, NULL) > 30);
}

/* The rest of each line depends on a variable, or on the material at the root. */
static void deep_lines_agree(void **state)
{
    (void)state;
    const char *checkers = "use checkers/trap\n"
                           "concept returns global home_sq\n"
                           "  forall step exists step(from: home_sq) forall any\n"
                           "  exists step forall any exists step(to: home_sq)\n"
                           "concept longer goals trap\n"
                           "  forall any unless trap exists any forall any unless trap\n"
                           "  exists any goal trap\n"
                           "concept further exists any goal longer\n";
    const char *chess = "use chess\n"
                        "concept later holds count(sq: any at sq) <= 5\n"
                        "  exists move exists move forall move exists move exists move\n"
                        "  goal lose_material\n";
    assert_true(compare_in_game("checkers", 400, checkers) > 30);
    assert_true(compare_in_game("chess", 150, chess) > 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_concepts_agree),
                                       cmocka_unit_test(deep_lines_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
