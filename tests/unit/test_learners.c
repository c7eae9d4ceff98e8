/* The learners, on a world small enough to list: four attributes, each blank or with one of two
 * values. */
#include "compiler/fit/train/training.h"
#include "compiler/front/load.h"
#include "runtime/random.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { ATTRIBUTES = 4, VALUES = 3, CASES = 81, COMPLEXES = 1 << (ATTRIBUTES * VALUES) };

typedef struct {
    Schema schema;
    Input on[CASES][ATTRIBUTES];
    unsigned values[CASES]; /* a bit for the value of each attribute */
    TrainingExample examples[CASES];
} World;

/* The label is whether an odd number of attributes have the value 1, which no one complex can
 * express. */
static void open_world(World *world)
{
    *world = (World){0};
    for (int i = 0; i < ATTRIBUTES; i++)
        assert_true(schema_add(&world->schema, VALUES - 1));
    for (int n = 0; n < CASES; n++) {
        TrainingExample *example = &world->examples[n];
        *example = (TrainingExample){{0, world->on[n]}, {1, 0}};
        for (int i = 0, rest = n; i < ATTRIBUTES; i++, rest /= VALUES) {
            world->values[n] |= 1U << (i * VALUES + rest % VALUES);
            example->labels.holds ^= rest % VALUES == 1;
            if (rest % VALUES)
                world->on[n][example->instance.count++] = (Input)(2 * i + rest % VALUES - 1);
        }
    }
}

static Verdict guess(const Learner *learner, const World *world, int n)
{
    return learner_predict(learner, world->examples[n].instance, 0);
}

static void teach_some(Learner *learner, const World *world, int from, int to)
{
    for (int i = from; i < to; i++) {
        const TrainingExample *example = &world->examples[random_at((uint64_t)i) % CASES];
        learner_update(learner, example->instance, example->labels.holds);
    }
}

static void test_each_kind_learns_parity_or_says_that_it_cannot(void **state)
{
    (void)state;
    World world;
    open_world(&world);
    for (const LearnerKind *const *kind = learner_kinds; *kind; kind++) {
        Learner *learner = learner_new(*kind, &world.schema, (LearnerConfig){0});
        TrainResult report =
            learner_train(learner, (TrainOptions){world.examples, CASES, 500000, NULL});
        bool collapses = *kind == &candidates_kind;
        assert_int_equal(report.outcome, collapses ? TRAIN_COLLAPSED : TRAIN_CONVERGED);
        for (int n = 0; n < CASES; n++)
            assert_int_equal(guess(learner, &world, n),
                             collapses ? VERDICT_UNKNOWN : world.examples[n].labels.holds);
        learner_free(learner);
    }
}

static void test_aq_is_right_about_all_that_it_has_been_taught(void **state)
{
    (void)state;
    World world;
    open_world(&world);
    Learner *learner = learner_new(&aq_kind, &world.schema, (LearnerConfig){0});
    for (int taught = 1; taught <= 200; taught++) {
        teach_some(learner, &world, taught - 1, taught);
        for (int i = 0; i < taught; i++) {
            int n = (int)(random_at((uint64_t)i) % CASES);
            assert_int_equal(guess(learner, &world, n), world.examples[n].labels.holds);
        }
    }
    learner_update(learner, world.examples[0].instance,
                   true); /* training ends on contradictory labels too */
    learner_free(learner);
}

static Verdict poll(const bool *standing, unsigned values)
{
    bool said[2] = {false, false};
    for (unsigned forbidden = 0; forbidden < COMPLEXES; forbidden++)
        said[!(forbidden & values)] |= standing[forbidden];
    return said[0] == said[1] ? VERDICT_UNKNOWN : said[1] ? VERDICT_TRUE : VERDICT_FALSE;
}

/* Tests every complex one by one. The last label is wrong, which may leave no complex. */
static void test_candidates_answers_as_the_whole_version_space_does(void **state)
{
    (void)state;
    World world;
    open_world(&world);
    int seen[3] = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        Random random = random_seeded(seed);
        unsigned target = 1U << random_below(&random, 6) | 64U << random_below(&random, 6);
        bool standing[COMPLEXES];
        memset(standing, true, sizeof standing);
        Learner *learner = learner_new(&candidates_kind, &world.schema, (LearnerConfig){0});
        for (int left = 20; left > 0; left--) {
            uint32_t n = random_below(&random, CASES);
            bool holds = !(target & world.values[n]) != (left == 1);
            learner_update(learner, world.examples[n].instance, holds);
            for (unsigned forbidden = 0; forbidden < COMPLEXES; forbidden++)
                standing[forbidden] &= !(forbidden & world.values[n]) == holds;
            for (int other = 0; other < CASES; other++) {
                Verdict verdict = poll(standing, world.values[other]);
                assert_int_equal(guess(learner, &world, other), verdict);
                seen[verdict]++;
            }
        }
        learner_free(learner);
    }
    assert_true(seen[VERDICT_FALSE] && seen[VERDICT_TRUE] && seen[VERDICT_UNKNOWN]);
}

typedef struct {
    char *bytes;
    size_t size;
} Saved;

static Saved save(const Learner *learner)
{
    Saved saved;
    FILE *out = open_memstream(&saved.bytes, &saved.size);
    learner_save(learner, out);
    fclose(out);
    return saved;
}

static Learner *load(Saved saved, const Schema *schema, ErrorText *error)
{
    FILE *in = fmemopen(saved.bytes, saved.size, "r");
    Learner *learner = learner_load(in, schema, error);
    fclose(in);
    return learner;
}

static void test_a_loaded_learner_goes_on_as_the_saved_one_does(void **state)
{
    (void)state;
    World world;
    ErrorText error;
    open_world(&world);
    for (const LearnerKind *const *kind = learner_kinds; *kind; kind++) {
        Learner *learners[2] = {learner_new(*kind, &world.schema, (LearnerConfig){.seed = 7})};
        teach_some(learners[0], &world, 0, 5);
        Saved early = save(learners[0]), late[2];
        learners[1] = load(early, &world.schema, &error);
        assert_non_null(learners[1]);
        for (int i = 0; i < 2; i++) {
            teach_some(learners[i], &world, 5, 60);
            late[i] = save(learners[i]);
            learner_free(learners[i]);
        }
        assert_int_equal(late[0].size, late[1].size);
        assert_memory_equal(late[0].bytes, late[1].bytes, late[0].size);
        free(early.bytes), free(late[0].bytes), free(late[1].bytes);
    }
}

static void test_a_damaged_or_foreign_record_is_refused(void **state)
{
    (void)state;
    World world;
    ErrorText error;
    open_world(&world);
    Learner *learner = learner_new(&aq_kind, &world.schema, (LearnerConfig){0});
    teach_some(learner, &world, 0, 5);
    Saved saved = save(learner);
    for (size_t i = 0; i < saved.size; i++) {
        saved.bytes[i] ^= 1;
        assert_null(load(saved, &world.schema, &error));
        saved.bytes[i] ^= 1;
        assert_null(i ? load((Saved){saved.bytes, i}, &world.schema, &error) : NULL);
    }
    assert_string_equal(error.text, "the saved learner is damaged or cut short");
    schema_add(&world.schema, 1);
    assert_null(load(saved, &world.schema, &error));
    assert_string_equal(error.text, "the learner was trained on another board, or other pieces");
    free(saved.bytes);
    learner_free(learner);
}

static void test_either_side_sees_its_own_pieces_alike(void **state)
{
    (void)state;
    Arena arena = {0};
    const Game *game =
        &load_program(&arena, (const char *[]){"chess"}, 1, PRINTING(stderr))->domain->game;
    FeatureEncoder encoder;
    encoder_open(&encoder, game, FEATURE_PIECES);
    assert_int_equal(schema_inputs(&encoder.schema), 64 * 12);
    for (int side = 0; side < 2; side++) {
        State board;
        Input buffer[ATTRIBUTE_MAX];
        state_clear(game, board, side);
        state_put(game, board, side ? 57 : 1, side, 2);
        state_put(game, board, side ? 7 : 63, !side, 1);
        Instance instance = encoder_encode(&encoder, board, buffer);
        assert_int_equal(instance.count, 2);
        assert_memory_equal(instance.on, ((Input[]){1 * 12 + 1, 63 * 12 + 6}), 2 * sizeof(Input));
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_kind_learns_parity_or_says_that_it_cannot),
        cmocka_unit_test(test_aq_is_right_about_all_that_it_has_been_taught),
        cmocka_unit_test(test_candidates_answers_as_the_whole_version_space_does),
        cmocka_unit_test(test_a_loaded_learner_goes_on_as_the_saved_one_does),
        cmocka_unit_test(test_a_damaged_or_foreign_record_is_refused),
        cmocka_unit_test(test_either_side_sees_its_own_pieces_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
