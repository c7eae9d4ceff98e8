/* Spaces index each position once, and generation, with its pruning and symmetries, finds just what
 * the recognizer does position by position. The concepts are random ones. */
#include "compiler/scope/verdicts.h"

#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "compiler/prove/interpreter.h"
#include "runtime/state.h"
#include "tests/support/random_concepts.h"
#include "tests/support/unit.h"

#include <string.h>

enum { CONCEPTS = 10, POSITIONS = 100, SAMPLE = 3000 };

static const Program *load(Arena *arena, const char *name)
{
    const Program *program = load_program(arena, &name, 1, stderr);
    assert_non_null(program);
    return program;
}

static Material material_named(const Game *game, const char *text)
{
    Material material;
    MaterialText written;
    assert_true(material_parse(game, text, &material, &(Cause){0}));
    assert_string_equal(material_write(game, &material, written), text);
    return material;
}

static void check_space(const char *name, const char *text, uint64_t expected)
{
    Arena arena = {0};
    const Game *game = &load(&arena, name)->domain->game;
    Material material = material_named(game, text);
    Space space;
    space_open(&space, game, &material, 1);
    uint64_t count = 0;
    for (uint64_t index = 0; index < space.size; index++) {
        State state;
        if (!space_state(&space, index, state))
            continue;
        Material found = material_of(game, state);
        assert_true(material_equal(&found, &material) && space_holds(&space, state));
        assert_int_equal(space_index(&space, state, NULL), index);
        count++;
    }
    assert_int_equal(count, expected);
    arena_free(&arena);
}

static void each_position_has_one_index(void **unused)
{
    (void)unused;
    check_space("tictactoe", "v", 1);
    check_space("tictactoe", "x4vooo", UINT64_C(126) * 10);
    check_space("checkers", "KKvM", UINT64_C(496) * 30);
    check_space("gomoku", "xxv", UINT64_C(225) * 224 / 2);
}

/* The number of instances among an even sample of the indices. */
static int check_verdicts(const Survey *survey, const Material *material, int side)
{
    const Rules *rules = rules_current(survey->rules);
    Verdicts verdicts;
    verdicts_find(&verdicts, survey, material, side);
    int count = 0;
    for (uint64_t i = 0; i < verdicts.space.size; i += verdicts.space.size / SAMPLE | 1) {
        State state;
        bool holds = space_state(&verdicts.space, i, state) && !rules->invalid(state) &&
                     rules->recognizers[survey->target].test(state);
        assert_int_equal(verdicts_has(verdicts.instances, i), holds);
        count += holds;
    }
    verdicts_free(&verdicts);
    return count;
}

static const Program *draw_concepts(Arena *arena, const Program *game, unsigned seed)
{
    Engine *engine = jit_open_with(game, INTERPRETER_PARTS, "tcc", stderr);
    assert_non_null(engine);
    RandomPool pool = {arena, game, engine_rules(engine), .seed = seed};
    random_positions(&pool, POSITIONS);
    const char *text = random_concepts(&pool, CONCEPTS);
    engine_close(engine);
    const Program *program =
        load_source(arena, &(Source){"random.wyl", text, strlen(text)}, stderr);
    assert_non_null(program);
    return program;
}

static void check_generation(const char *name, const char *text, unsigned seed)
{
    Arena arena = {0};
    const Program *program = draw_concepts(&arena, load(&arena, name), seed);
    Engine *engine = jit_open_with(program, VERDICTS_PARTS, "tcc", stderr);
    assert_non_null(engine);
    Material material = material_named(&program->domain->game, text);
    int telling = 0;
    for (int i = 0; i < CONCEPTS; i++) {
        Survey survey = {program, engine_source(engine), i, .only_instances = true};
        telling += check_verdicts(&survey, &material, i % 2) > 0;
    }
    assert_true(telling > 0);
    engine_close(engine);
    arena_free(&arena);
}

static void generation_is_exact(void **unused)
{
    (void)unused;
    for (unsigned seed = 1; seed <= 3; seed++) {
        check_generation("checkers", "KMvM", seed);
        check_generation("tictactoe", "xxxvoo", seed);
    }
    check_generation("losalamos", "KQvK", 1);
    check_generation("connect4", "xxvo", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_position_has_one_index),
                                       cmocka_unit_test(generation_is_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
