/* Each point of what a concept means, on a position small enough to work out. The compiled
 * recognizer is held to the same answers. */
#include "compiler/prove/interpreter.h"

#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/unit.h"

#include <string.h>

typedef struct {
    Arena arena;
    const Program *program;
    Engine *engine;
    const Concept *concept; /* the last in the text */
    State state;
} Bench;

static void set_up(Bench *bench, const char *text, const char *position)
{
    *bench = (Bench){0};
    Source *source = ARENA_NEW(&bench->arena, Source);
    *source = (Source){"case.wyl", text, strlen(text)};
    bench->program = load_source(&bench->arena, source, stderr);
    assert_non_null(bench->program);
    bench->concept = bench->program->targets[bench->program->target_count - 1];
    bench->engine = jit_open(bench->program, INTERPRETER_PARTS | PART_TEST, stderr);
    assert_non_null(bench->engine);
    Cause cause;
    assert_true(position_read(engine_rules(bench->engine), position, bench->state, NULL, &cause));
}

static void tear_down(Bench *bench)
{
    engine_close(bench->engine);
    arena_free(&bench->arena);
}

static Verdict verdict_within(const Bench *bench, uint64_t budget)
{
    return interpreter_test(bench->program, engine_rules(bench->engine), bench->concept,
                            bench->state, budget);
}

/* Also tries small budgets, which may give `unknown` but never the wrong answer. */
static void expect(bool truth, const char *position, const char *text)
{
    Bench bench;
    set_up(&bench, text, position);
    Verdict right = truth ? VERDICT_TRUE : VERDICT_FALSE;
    if (verdict_within(&bench, INTERPRETER_BUDGET) != right)
        fail_msg("%s should be %s of %s", text, verdict_name(right), position);
    const Recognizer *last =
        &engine_rules(bench.engine)->recognizers[bench.program->target_count - 1];
    if (last->test(bench.state) != truth)
        fail_msg("the recognizer of %s is wrong on %s", text, position);

    assert_int_equal(verdict_within(&bench, 0), VERDICT_UNKNOWN);
    for (uint64_t budget = 1; budget < 200; budget++) {
        Verdict verdict = verdict_within(&bench, budget);
        assert_true(verdict == right || verdict == VERDICT_UNKNOWN);
    }
    tear_down(&bench);
}

#define CHECKERS "use checkers/trap concept c "
#define CHESS "use chess concept c "

static void a_local_is_bound_afresh_on_each_branch(void **state)
{
    (void)state;
    expect(true, "B:W10:BK2", CHECKERS "forall step(to: t) exists jump(over: t)");
    expect(false, "B:W10:BK2", CHECKERS "global t forall step(to: t) exists jump(over: t)");
    expect(false, "B:W10:BK2", CHECKERS "forall step(to: t) exists jump(to: t)");
}

static void a_global_has_one_value_that_suits_every_branch(void **state)
{
    (void)state;
    /* After 2-6 either man can jump, and after 2-7 only one; then the same on the other wing. */
    expect(true, "B:W9,10:BK2", CHECKERS "global f forall step exists jump(from: f)");
    expect(true, "B:W10,11:BK2", CHECKERS "global f forall step exists jump(from: f)");
    expect(false, "B:W9,11:BK2", CHECKERS "global f forall step exists jump(from: f)");
    expect(true, "B:W9,11:BK2", CHECKERS "forall step exists jump(from: f)");
}

static void a_set_slot_asks_for_a_member(void **state)
{
    (void)state;
    expect(true, "B:W6,14:B1", CHECKERS "exists jump(over: 14)");
    expect(false, "B:W6,14:B1", CHECKERS "exists jump(over: 15)");
    expect(true, "B:W6,14,32:B1", CHECKERS "exists jump(over: v) exists any holds v != 6");
    expect(true, "B:W6,14,32:B1", CHECKERS "exists jump(over: v) exists any holds v != 14");
    expect(false, "B:W6,14,32:B1",
           CHECKERS "exists jump(over: v in {6, 15}) exists any holds v != 6");
}

static void constants_are_seen_by_the_side_to_move_at_the_root(void **state)
{
    (void)state;
    expect(true, "W:W32:B19,27", CHECKERS "exists jump(over: 14)");
    expect(false, "W:W32:B19,27", CHECKERS "exists jump(over: 19)");
    const char *black = "4k3/p7/8/8/8/8/7P/4K3 b - -";
    expect(true, black,
           CHESS "exists move(from: a2, dir: north) exists move(from: h7, dir: south)");
    expect(false, black, CHESS "exists move(from: a2) exists move(from: h2)");
}

static void forall_needs_a_move(void **state)
{
    (void)state;
    expect(false, "B:W10:B", CHECKERS "forall any");
    expect(true, "W:W10:B", CHECKERS "forall any");
}

static void unless_excuses_only_what_is_worse(void **state)
{
    (void)state;
    expect(false, "B:WK15:BK16", CHECKERS "forall step exists step goal trap");
    expect(true, "B:WK15:BK16", CHECKERS "forall step unless loss exists step goal trap");
    /* The same goal at the same ply is no worse; two plies sooner, it is. */
    expect(false, "B:W10:BK2", CHECKERS "forall step(to: 6) unless loss exists jump goal loss");
    expect(true, "B:WK15:BK16",
           CHECKERS "forall step unless loss exists step forall step exists jump goal loss");
    /* Some move has to be left. */
    expect(false, "B:W10:BK2", CHECKERS "forall any unless loss exists any goal trap");
}

static void a_mover_with_no_move_is_not_forced(void **state)
{
    (void)state;
#define ENDING "unless mate exists any forall any exists any goal alive"
#define ALIVE "game g extends chess goal alive when own king at _ concept c "
    /* After Ka8, a7 is stalemate, which does not excuse Ka8. */
    const char *position = "1k6/8/PK6/8/8/8/8/8 b - -";
    expect(false, position, ALIVE "forall move(to: c1) " ENDING);
    expect(true, position, ALIVE "forall move(to: {a1, c1}) " ENDING);
}

static void a_named_concept_is_a_new_root(void **state)
{
    (void)state;
    const char *position = "4k3/8/8/3q4/4P3/8/8/4K3 w - -";
    expect(true, position, CHESS "exists move holds not in_check goal lose_queen");
    expect(false, position, CHESS "goal lose_queen concept d exists move holds c");
    expect(true, position, CHESS "goal lose_queen concept d forall move holds not c");
}

static void holds_binds_what_is_unbound(void **state)
{
    (void)state;
    expect(true, "B:W9,11:BK2", CHECKERS "forall step holds own man at m exists jump(from: m)");
    expect(false, "B:W9,11:BK2", CHECKERS "holds enemy man at m forall step exists jump(from: m)");
    expect(true, "B:W10,11:BK2", CHECKERS "holds enemy man at m forall step exists jump(from: m)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_local_is_bound_afresh_on_each_branch),
        cmocka_unit_test(a_global_has_one_value_that_suits_every_branch),
        cmocka_unit_test(a_set_slot_asks_for_a_member),
        cmocka_unit_test(constants_are_seen_by_the_side_to_move_at_the_root),
        cmocka_unit_test(forall_needs_a_move),
        cmocka_unit_test(unless_excuses_only_what_is_worse),
        cmocka_unit_test(a_mover_with_no_move_is_not_forced),
        cmocka_unit_test(a_named_concept_is_a_new_root),
        cmocka_unit_test(holds_binds_what_is_unbound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
