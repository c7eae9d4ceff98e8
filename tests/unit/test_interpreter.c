/* Each point of what a concept means, on a position small enough to work out. The compiled
 * recognizer is held to the same answers. */
#include "compiler/interp/interpreter.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"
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
    bench->program = load_source(&bench->arena, source, PRINTING(stderr));
    assert_non_null(bench->program);
    bench->concept = bench->program->targets[bench->program->target_count - 1];
    bench->engine =
        driver_open_engine(bench->program, INTERPRETER_PARTS | PART_TEST, PRINTING(stderr));
    assert_non_null(bench->engine);
    ErrorText error;
    assert_true(position_read(engine_rules(bench->engine), position, bench->state, NULL, &error));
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

static void a_condition_sees_constants_as_a_pattern_does(void **state)
{
    (void)state;
    const char *black = "4k3/p7/8/8/8/8/7P/4K3 b - -";
    expect(true, black, CHESS "exists move(to: v) holds v = a4, v in rank 4, enemy pawn at a4");
    expect(false, black, CHESS "exists move(to: v) holds v = a5");
    expect(true, black, CHESS "exists move(to: v) holds rank(v) = 4, file(v) = 1, a3 -north-> v");
    expect(false, black, CHESS "exists move(to: v) holds rank(v) > 4");
    expect(true, black, CHESS "holds opponent own pawn at h7");
    expect(true, black, CHESS "exists move holds opponent own king at e1, own king at e8");
    expect(true, "B:W32:B1", CHECKERS "exists step(to: v) holds v = 5, file(v) = 8, rank(v) = 2");
    /* A query keeps the view of the side that it is asked of. */
    expect(true, black,
           "use chess query crowned when own king at e1 concept c exists move holds crowned");
}

#define WINS(move) CHESS "exists move" move " goal lose_material"

static void a_gain_is_net_of_the_best_exchange(void **state)
{
    (void)state;
    expect(true, "4k3/8/8/3n4/8/8/8/3RK3 w - -", WINS(""));
    expect(false, "4k3/8/8/3p4/8/8/8/3RK3 w - -", WINS(""));
    expect(true, "4k3/8/2p5/3r4/8/4N3/8/4K3 w - -", WINS(""));
    expect(false, "4k3/8/2p5/3b4/8/4N3/8/4K3 w - -", WINS(""));
    expect(true, "3r2k1/8/8/3n4/8/8/3R4/3R2K1 w - -", WINS(""));
    expect(false, "3r2k1/8/8/3n4/8/8/3R4/6K1 w - -", WINS(""));
    /* The queen had better not take back, and a pinned knight cannot. */
    expect(true, "6k1/3r4/2p5/3r4/8/4N3/8/3Q2K1 w - -", WINS("(piece: knight)"));
    expect(true, "4k3/4n3/8/3b4/8/8/8/1K1RR3 w - -", WINS("(to: d5)"));
    expect(false, "4k3/4n3/8/3b4/8/8/8/1K1R1R2 w - -", WINS("(to: d5)"));
}

static void an_exchange_follows_any_capture_or_promotion(void **state)
{
    (void)state;
    expect(true, "8/P6k/8/8/8/8/8/1K6 w - -", WINS(""));
    expect(false, "7r/P6k/8/8/8/8/8/1K6 w - -", WINS(""));
    expect(false, "4k3/8/8/8/8/2N5/K3p3/3r4 w - -", WINS("(to: d1)"));
    expect(true, "B:W6,32:B1", CHECKERS "exists jump goal lose_material");
    expect(false, "B:W6,15,19:B1", CHECKERS "exists jump goal lose_material");
    const char *passing =
        "game g extends chess goal lose_pawn worth 1 concept c exists move(to: a5) "
        "exists move(to: f8) exists move(to: e4) goal lose_pawn";
    expect(false, "4k3/8/8/p7/3p4/8/4P3/R3K3 w - -", passing);
    expect(true, "4k3/8/8/p7/7p/8/4P3/R3K3 w - -", passing);
}

static void mate_counts_as_a_gain_and_a_traded_queen_does_not(void **state)
{
    (void)state;
    expect(true, "6k1/5ppp/8/8/8/8/8/R3K3 w - -", WINS(""));
    const char *trade = "3qk3/8/8/8/8/8/8/3QK3 w - -";
    expect(true, trade, CHESS "exists move goal lose_queen");
    expect(false, trade, WINS(""));
    /* After Qg8, the queens are only traded. */
    const char *forced = "Q6k/5qpp/8/8/8/8/8/K7 b - -";
    expect(true, forced, CHESS "exists move(to: g1) exists move goal lose_queen");
    expect(false, forced, CHESS "best move exists move goal lose_material");
}

static void best_chooses_among_the_least_bad(void **state)
{
    (void)state;
    /* The knight is lost, and whatever it does is mated. */
    const char *both = "6k1/5ppp/8/8/8/8/7K/n3R3 b - -";
    expect(true, both, CHESS "best move(piece: pawn) exists move goal lose_material");
    expect(false, both, CHESS "forall move(piece: pawn) exists move goal lose_material");
    expect(false, both, CHESS "best move(piece: knight) exists move goal lose_material");
    expect(true, both, CHESS "exists move(piece: knight) exists move goal lose_material");
    expect(false, "6k1/5pp1/7p/8/8/8/7K/n3R3 b - -",
           CHESS "best move exists move goal lose_material");
    /* Only the pawn can move, and its double step meets the goal sooner. */
#define ADVANCES(step)                                                                             \
    "game g extends chess goal gone when own pawn at sq, sq in rank 4..8 concept c " step          \
    " exists any exists any exists any goal gone"
    const char *boxed = "7k/p4Q2/8/8/8/8/8/K7 b - -";
    expect(true, boxed, ADVANCES("best move(to: a3)"));
    expect(false, boxed, ADVANCES("best move(to: a4)"));
    expect(true, boxed, ADVANCES("exists move(to: a4)"));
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
        cmocka_unit_test(a_condition_sees_constants_as_a_pattern_does),
        cmocka_unit_test(a_gain_is_net_of_the_best_exchange),
        cmocka_unit_test(an_exchange_follows_any_capture_or_promotion),
        cmocka_unit_test(mate_counts_as_a_gain_and_a_traded_queen_does_not),
        cmocka_unit_test(best_chooses_among_the_least_bad),
        cmocka_unit_test(forall_needs_a_move),

        cmocka_unit_test(unless_excuses_only_what_is_worse),
        cmocka_unit_test(a_mover_with_no_move_is_not_forced),
        cmocka_unit_test(a_named_concept_is_a_new_root),
        cmocka_unit_test(holds_binds_what_is_unbound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
