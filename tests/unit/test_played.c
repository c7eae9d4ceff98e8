/* What each step about played moves means, on lines that are short enough to work out. The test
 * interpreter, on compiled rules and on the reference evaluator, and the compiled recognizer must
 * all give the expected answer. */
#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/interp/interpreter.h"
#include "runtime/notation/move.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "runtime/text.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <string.h>

enum { PLIES = 40 };

typedef struct {
    const char *start; /* NULL for the game's own */
    const char *moves; /* `--` is a null move */
    int posed;
} Record;

static PlayedLine play(Arena *arena, const Rules *rules, Record record)
{
    const Game *game = rules->game;
    Move *moves = ARENA_ARRAY(arena, Move, PLIES);
    Word *state = arena_alloc(arena, (PLIES + 1) * state_size(game));
    PlayedLine line = {0, record.posed, moves, state};
    ErrorText error;
    assert_true(
        position_read(rules, record.start ? record.start : game->start, state, NULL, &error));
    char *rest = arena_copy(arena, record.moves, strlen(record.moves) + 1);
    for (char *text; (text = strtok_r(rest, " ", &rest)); state += game->state_words) {
        Move *move = &moves[line.move_count++];
        if (strcmp(text, "--") == 0) {
            move->action = NULL_MOVE_ACTION;
            state_copy(game, state + game->state_words, state);
            state_set_side(game, state + game->state_words, !state_side(game, state));
            continue;
        }
        if (!move_read(rules, state, text, move, &error))
            fail_msg("%s: %s", text, error.text);
        rules->apply(state, move, state + game->state_words);
    }
    return line;
}

/* `plies` lists those at which the last concept of the text holds. */
static void expect(const char *plies, Record record, const char *text)
{
    Arena arena = {0};
    const Program *program =
        load_source(&arena, &(Source){"case.wyl", text, strlen(text)}, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, INTERPRETER_PARTS | PART_TEST, PRINTING(stderr));
    assert_non_null(engine);
    const Rules *rules = engine_rules(engine);
    const Concept *concept = program->targets[program->target_count - 1];
    PlayedLine line = play(&arena, rules, record);
    Text found = {.arena = &arena};
    for (int i = 0; i <= line.move_count; i++) {
        Verdict verdict =
            interpreter_test_line(program, rules, concept, &line, i, INTERPRETER_BUDGET);
        assert_int_equal(
            recognizer_line_verdict(&rules->recognizers[program->target_count - 1], &line, i),
            verdict);
        Reference reference;
        reference_open(&reference, program->domain, INTERPRETER_BUDGET);
        assert_int_equal(interpreter_test_line_on_reference(program, &reference, concept, &line, i),
                         verdict);

        if (verdict == VERDICT_TRUE)
            text_printf(&found, found.length ? " %d" : "%d", i);
    }
    if (strcmp(text_string(&found), plies) != 0)
        fail_msg("%s holds at '%s', not at '%s'", text, text_string(&found), plies);
    engine_close(engine);
    arena_free(&arena);
}

#define CHESS "use chess concept c "

static void the_greek_gift_is_found_for_both_sides(void **state)
{
    (void)state;
    const char *gift = CHESS "played move(piece: bishop, to: h7, takes: pawn) "
                             "played move(piece: king, to: h7) played move(piece: knight, to: g5)";
    expect("0", (Record){"5rk1/5ppp/8/8/8/3B1N2/8/3QK3 w - -", .moves = "Bxh7+ Kxh7 Ng5+ Kg8"},
           gift);
    expect("0", (Record){"3qk3/8/3b1n2/8/8/8/5PPP/5RK1 b - -", .moves = "Bxh2+ Kxh2 Ng4+"}, gift);
    expect("", (Record){"5rk1/5ppp/8/8/8/3B1N2/8/3QK3 w - -", .moves = "Bxh7+ Kh8 Ng5"}, gift);
    expect("", (Record){"5rk1/5ppp/8/8/8/3B1N2/8/3QK3 w - -", .moves = "Bxh7+ Kxh7"}, gift);
}

static void five_checks_in_a_row(void **state)
{
    (void)state;
    const char *checks = "use chess concept checking played any holds in_check "
                         "concept twice holds checking played any played any holds checking "
                         "concept c holds twice played any played any played any played any "
                         "holds twice played any played any played any played any holds checking";
    const char *start = "7k/8/8/8/8/8/8/K5R1 w - -";
    expect("0", (Record){start, .moves = "Rh1+ Kg8 Rg1+ Kh8 Rh1+ Kg8 Rg1+ Kh8 Rh1+ Kg8 Rh2"},
           checks);
    expect("", (Record){start, .moves = "Rh1+ Kg8 Rg1+ Kh8 Rg2 Kh7 Rh2+ Kg8 Rg2+ Kh8 Rh2+"},
           checks);
}

static void one_pawn_is_followed_to_promotion(void **state)
{
    (void)state;
    const char *run = CHESS "played move(piece: pawn, from: rank 2, to: a in rank 4) "
                            "later while enemy pawn at a played move(from: a, to: b) "
                            "later while enemy pawn at b played move(from: b, to: c) "
                            "later while enemy pawn at c played move(from: c, to: d) "
                            "later while enemy pawn at d played move(from: d, to: far)";
    const char *start = "7k/8/8/1p6/8/1P6/P7/K7 w - -";
    expect("0", (Record){start, .moves = "a4 Kh7 a5 Kh8 Kb1 Kh7 a6 Kh8 a7 Kh7 a8=Q"}, run);
    /* The pawn is taken, and another goes on from its square. */
    expect("", (Record){start, .moves = "a4 bxa4 bxa4 Kh7 a5 Kh8 a6 Kh7 a7 Kh6 a8=Q"}, run);
}

static void an_underpromotion(void **state)
{
    (void)state;
    expect("1", (Record){"8/P7/7k/8/8/8/6p1/K7 w - -", .moves = "a8=Q g1=N"},
           CHESS "played move(becomes: {knight, bishop, rook})");
}

static void a_proof_follows_the_played_moves(void **state)
{
    (void)state;
    const char *wins =
        CHESS "played move(to: sq) forall any exists move(from: sq) goal lose_material";
    expect("0", (Record){"q3k3/8/8/3N4/8/8/8/4K3 w - -", .moves = "Nc7+"}, wins);
    expect("", (Record){"q3k3/8/8/3N4/8/8/8/4K3 w - -", .moves = "Nf6+"}, wins);
    /* A gain is net of the exchange, and counts from the start of the line. */
    Record sacrifice = {"3rk3/8/8/8/8/8/3Q4/4K3 w - -", .moves = "Qxd8+ Kxd8"};
    expect("1", sacrifice, CHESS "played any goal lose_material");
    expect("0", sacrifice, CHESS "played any exists any goal lose_material");
    expect("1", sacrifice, CHESS "played any goal lose_queen");
}

static void the_ends_of_a_line_and_its_gain(void **state)
{
    (void)state;
    Record puzzle = {NULL, "e4 d5 exd5 Qxd5 Nc3", .posed = 1};
    expect("1", puzzle, CHESS "holds posed");
    expect("0 1 2 3 4", puzzle, CHESS "holds not ended");
    expect("3", puzzle, CHESS "back 2 holds posed");
    expect("3", puzzle, CHESS "holds gain < 0");
    expect("2 3", puzzle, CHESS "played any holds gain(1) = 1");
    expect("3 4", puzzle, CHESS "holds gain(1) <= -1");
    expect("3 5", puzzle, CHESS "holds gain(2) != 0");
    expect("0 1 2 4", puzzle, CHESS "holds not gain(2) != 0");
    expect("0 2 4", puzzle, CHESS "later holds ended holds knight at c3");
    expect("0 2", (Record){NULL, .moves = "e4 -- d4"}, CHESS "played any");
}

static void the_new_words_can_still_be_names(void **state)
{
    (void)state;
    Record game = {NULL, .moves = "e4"};
    expect("0 1", game,
           "use chess query ended when own king at _ number gain = 3 "
           "concept played holds ended holds gain > 2 concept c holds played holds own at back, "
           "back = later, own at later");
}

static void sum_adds_over_squares_and_pieces(void **state)
{
    (void)state;
    Record game = {NULL, .moves = "e4 d5 exd5"};
    expect("3", game,
           CHESS "holds sum(s: own p at s, worth(p)) - sum(s: enemy p at s, worth(p)) = -1");
    expect("0 1", game, CHESS "holds sum(s: own pawn at s, rank(s)) = 16");
    expect("0 1 2", game, CHESS "played move(piece: p) holds sum(s: enemy p at s, worth(p)) = 8");
}

static void checkers_and_placing_games(void **state)
{
    (void)state;
    expect("1", (Record){NULL, .moves = "11-15 22-18 15x22 25x18"},
           "use checkers concept c holds empty sq played any(to: sq) played jump(over: sq, to: "
           "back) played jump(over: back)");
    expect("0 1", (Record){NULL, .moves = "11-15"},
           "use checkers concept c exists step(to: gain) holds gain = 15");
    expect("1", (Record){NULL, .moves = "a1 b2 c3 c1"},
           "use tictactoe concept c back 1 played place(to: a) played place(to: b) holds a -d-> b "
           "-d-> c played any(to: c)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_greek_gift_is_found_for_both_sides),
                                       cmocka_unit_test(five_checks_in_a_row),
                                       cmocka_unit_test(one_pawn_is_followed_to_promotion),
                                       cmocka_unit_test(an_underpromotion),
                                       cmocka_unit_test(a_proof_follows_the_played_moves),
                                       cmocka_unit_test(the_ends_of_a_line_and_its_gain),
                                       cmocka_unit_test(the_new_words_can_still_be_names),
                                       cmocka_unit_test(sum_adds_over_squares_and_pieces),
                                       cmocka_unit_test(checkers_and_placing_games)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
