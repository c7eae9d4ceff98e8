/* Lessons of random positions that share only an endpoint. Whatever shapes and choices their proofs
 * have, the learned text must load, and the test interpreter must find it true of every example. */
#include "compiler/learn/concept_file.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/interp/interpreter.h"
#include "compiler/learn/endpoint.h"
#include "compiler/learn/lesson.h"
#include "compiler/learn/line_pattern.h"
#include "compiler/learn/provenance.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "tests/support/host.h"
#include "tests/support/random_concepts.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

/* What the learned concepts had in them. */
typedef struct {
    int lessons, unless, lines, any, refined;
} Variety;

static void learn_and_replay(Arena *arena, const Lesson *lesson, Variety *variety)
{
    const Rules *rules = rules_current(lesson->rules);
    const Learned *learned = learn_concept(arena, lesson, PRINTING(stderr));
    assert_non_null(learned);
    Lesson kept = learn_kept(arena, lesson, learned);
    lesson = &kept;
    ConceptFile file;
    assert_true(concept_file_open(arena, &file, NULL, lesson->name, false, PRINTING(stderr)));
    concept_file_use(arena, &file, rules->game->name);
    const Source *source = concept_file_compose(
        arena, &file, lesson, learn_rule_text(arena, lesson, learned), (LessonOptions){0});
    const Program *program = load_source(arena, source, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = program->condition_count
                         ? driver_open_engine(program, INTERPRETER_PARTS, PRINTING(stderr))
                         : NULL;
    if (!learn_replay(lesson, program, engine ? engine_rules(engine) : rules, program->targets[0],
                      PRINTING(stderr)))
        fail_msg("%s", source->text);
    engine_close(engine);
    variety->refined += learned->lines[0].refined;
    variety->lessons++;
    variety->unless += strstr(source->text, " unless ") != NULL;
    variety->lines += learned->line_count > 1;
    variety->any += strstr(source->text, " any") != NULL;
}

static bool is_example(RandomPool *pool, const Goal *goals, Endpoint endpoint, const Word *state)
{
    ProofSearch search = {{pool->program, pool->rules, .budget = 200 * 1000}, .goals = goals};
    if (!proof_tree_exists(&search, endpoint, state))
        return false;
    const ProofTree *tree = proof_tree_build(pool->arena, &search, endpoint, state, false);
    LinePattern pattern;
    int64_t branches_left = BRANCH_BUDGET;
    return tree && shape_find(&pattern, pool->rules->game, endpoint,
                              (ExampleGroup){1, &tree, &branches_left, false}, true);
}

/* Teaches the positions that reach the endpoint, one at a time, then two, then three. The last
 * lesson has those of the first as near misses, and may set them aside. */
static void teach(RandomPool *pool, Goal *goals, Endpoint endpoint, Variety *variety)
{
    Lesson lesson = {.name = "c",
                     .program = pool->program,
                     .rules = rules_fixed(pool->rules),
                     .goal_count = pool->rules->game->goal_count,
                     .goals = goals,
                     .fixed = endpoint,
                     .earlier = {LESSON_OPEN, LESSON_OPEN}};
    Samples first = {0};
    for (int i = 0, taught = 0; i < pool->position_count && taught < 9; i++) {
        if (!is_example(pool, goals, endpoint, pool->positions[i]))
            continue;
        PositionText text;
        position_format(pool->rules->game, pool->positions[i], 1, text);
        SampleReader reader = {pool->arena, pool->rules, &lesson.examples, PRINTING(stderr), false};
        assert_true(samples_add_text(reader, text, "random"));
        if (lesson.examples.count > taught % 3) {
            first = taught == 0 ? lesson.examples : first;
            lesson.near_misses = taught == 8 ? first : (Samples){0};
            lesson.noise = lesson.near_misses.count;
            learn_and_replay(pool->arena, &lesson, variety);
            lesson.examples = (Samples){0};
            taught++;
        }
    }
}

static Variety teach_game(const char *name, int positions, int depth_max)
{
    Arena arena = {0};
    const Program *program = load_program(&arena, &name, 1, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, INTERPRETER_PARTS, PRINTING(stderr));
    assert_non_null(engine);
    RandomPool pool = {&arena, program, engine_rules(engine), .seed = 1};
    random_positions(&pool, positions);

    const Game *game = pool.rules->game;
    Goal goals[GOAL_MAX];
    Variety variety = {0};
    for (int goal = 0; goal < game->goal_count; goal++) {
        goals[goal] = (Goal){.name = game->goals[goal]};
        for (int depth = 0; depth <= depth_max; depth++)
            teach(&pool, goals, (Endpoint){depth, goal}, &variety);
    }
    printf("%s: %d lessons, %d with unless, %d with several lines, %d with any\n", name,
           variety.lessons, variety.unless, variety.lines, variety.any);
    engine_close(engine);
    arena_free(&arena);
    return variety;
}

static void chess_lessons_cover_their_examples(void **state)
{
    (void)state;
    assert_true(teach_game("chess", 500, 3).lessons >= 30);
}

static void checkers_lessons_cover_their_examples(void **state)
{
    (void)state;
    Variety variety = teach_game("checkers", 1500, 7);
    assert_true(variety.lessons >= 50);
    assert_true(variety.unless > 0 && variety.lines > 0 && variety.any > 0 && variety.refined > 0);
}

/* Steps picked at random from a few, so that two rules share some. Comments are numbered. */
static const char *random_rule(Arena *arena, Random *random, int *comments)
{
    static const char *const steps[] = {"    exists move", "    exists move(to: a)", "or",
                                        "    forall move", "    holds  loose(a)"};
    const char *rule = "concept c";
    for (uint32_t i = random_below(random, 8); i > 0; i--) {
        if (comments && random_below(random, 2))
            rule = arena_format(arena, "%s # %d", rule, (*comments)++);
        if (comments && random_below(random, 2))
            rule = arena_format(arena, "%s\r\n  # %d", rule, (*comments)++);
        rule = arena_format(arena, "%s\n%s", rule, steps[random_below(random, COUNT_OF(steps))]);
    }
    return rule;
}

static void a_new_rule_gets_every_comment_in_order_and_keeps_its_steps(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        Arena arena = {0};
        Random random = random_seeded(seed);
        int count = 0, found = 0;
        const char *old = random_rule(&arena, &random, &count);
        const char *rule = random_rule(&arena, &random, NULL);
        const char *merged = comments_transfer(&arena, old, rule);
        assert_string_equal(comments_strip(&arena, merged), arena_format(&arena, "%s\n", rule));
        for (const char *at = merged; (at = strchr(at, '#')); at++)
            assert_int_equal(strtol(at + 1, NULL, 10), found++);
        assert_int_equal(found, count);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_rule_gets_every_comment_in_order_and_keeps_its_steps),
        cmocka_unit_test(chess_lessons_cover_their_examples),
        cmocka_unit_test(checkers_lessons_cover_their_examples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
