/* Positions and moves go to text and back, over seeded playouts of games of every shape. */
#include "tests/support/unit.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "runtime/memory.h"
#include "runtime/notation/move.h"
#include "runtime/notation/notation.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"

#include <stdlib.h>
#include <string.h>

enum { PLIES_IN_ALL = 2000, PLIES = 150, MOVES_TRIED = 40 };

static const char *const games[] = {"chess",
                                    "checkers",
                                    "chess960",
                                    "crazyhouse",
                                    "threecheck",
                                    "reversi",
                                    "shogi",
                                    "xiangqi",
                                    "tests/games/bridges.wyl",
                                    "tests/games/depots.wyl",
                                    "tests/games/draughts.wyl",
                                    "tests/games/flips.wyl",
                                    "tests/games/hops.wyl",
                                    "tests/games/rows.wyl",
                                    "tests/games/wide_chess.wyl"};

typedef struct {
    Arena arena;
    Engine *engine;
    const Rules *rules;
    const Game *game;
    unsigned seed;
} Table;

static void sit_at(Table *t, const char *name)
{
    *t = (Table){.seed = 1};
    const Program *program = load_program(&t->arena, &name, 1, PRINTING(stderr));
    assert_non_null(program);
    t->engine = driver_open_engine(program, PART_MOVES | PART_PLAY | PART_PROOF, PRINTING(stderr));
    assert_non_null(t->engine);
    t->rules = engine_rules(t->engine);
    t->game = t->rules->game;
}

static void leave(Table *t)
{
    engine_close(t->engine);
    arena_free(&t->arena);
}

static int below(Table *t, int bound)
{
    return rand_r(&t->seed) % bound;
}

static void read_or_fail(const Table *t, const char *text, Word *state)
{
    ErrorText error;
    if (!position_read(t->rules, text, state, NULL, &error))
        fail_msg("%s: %s", text, error.text);
}

static void assert_spelled_back(const Game *game, const Word *state)
{
    PositionText text;
    State read;
    ErrorText error;
    size_t length = position_format(game, state, 1, text);
    assert_int_equal(length, strlen(text));
    if (!position_parse(game, text, read, NULL, &error))
        fail_msg("%s: %s", text, error.text);
    assert_memory_equal(read, state, state_size(game));
}

static void assert_written_back(const Table *t, const Word *state, const Move *move)
{
    MoveText text;
    Move read;
    ErrorText error;
    State meant, reached;
    if (!move_read(t->rules, state, move_write(t->rules, state, move, text), &read, &error))
        fail_msg("%s: %s", t->game->name, error.text);
    t->rules->apply(state, move, meant);
    t->rules->apply(state, &read, reached);
    assert_memory_equal(meant, reached, state_size(t->game));
}

static int play_out(Table *t, MoveList *moves)
{
    State states[2];
    read_or_fail(t, t->game->start, states[0]);
    for (int ply = 0; ply < PLIES; ply++) {
        const Word *state = states[ply & 1];
        assert_spelled_back(t->game, state);
        moves_legal(moves, t->rules, state);
        if (moves->count == 0)
            return ply;
        for (int i = 0; i < moves->count; i += 1 + moves->count / MOVES_TRIED)
            assert_written_back(t, state, &moves->items[i]);
        t->rules->apply(state, &moves->items[below(t, moves->count)], states[~ply & 1]);
    }
    return PLIES;
}

/* Damaged text must be refused with a cause, or else be a position that is spelled back. */
static void damage_start(Table *t)
{
    static const char alphabet[] = "0123456789/:,-. ;=\"#KkBWxoa+~[]\xc2\xef";
    size_t length = (size_t)below(t, 2 * (int)strlen(t->game->start)) + 1;
    char *text = memory_check(strndup(t->game->start, length));
    for (int edits = below(t, 3); edits > 0; edits--)
        text[below(t, (int)strlen(text))] = alphabet[below(t, sizeof alphabet - 1)];
    State state;
    ErrorText error = {""};
    if (!position_parse(t->game, text, state, NULL, &error))
        assert_true(error.text[0]);
    else if (t->game->notation.castling < 0 || t->game->files == t->game->ranks)
        assert_spelled_back(t->game, state);
    free(text);
}

static void every_game_is_read_back(void **unused)
{
    (void)unused;
    MoveList moves = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Table t;
        sit_at(&t, games[i]);
        bool has_many_moves = t.game->notation.style == MOVES_AS_UCI || game_has_hands(t.game);
        for (int plies = 0, played; plies < (has_many_moves ? 2 * PLIES : PLIES_IN_ALL);
             plies += played)
            assert_true((played = play_out(&t, &moves)) > 0);
        for (int trial = 0; trial < 2000; trial++)
            damage_start(&t);
        leave(&t);
    }
    moves_free(&moves);
}

typedef struct {
    const char *position, *typed;
    const char *result; /* the move in its standard form, or why it is refused */
} Case;

static void check_cases(const char *game, const Case *cases, size_t count)
{
    Table t;
    sit_at(&t, game);
    for (const Case *c = cases; c < cases + count; c++) {
        State state;
        Move move;
        MoveText text;
        ErrorText error;
        read_or_fail(&t, c->position, state);
        bool read = move_read(t.rules, state, c->typed, &move, &error);
        assert_string_equal(read ? move_write(t.rules, state, &move, text) : error.text, c->result);
    }
    leave(&t);
}

static void san_is_standard(void **unused)
{
    (void)unused;
    const char *queens = "7k/8/8/8/Q1Q5/8/Q7/7K w", *castles = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq";
    const char *pawns = "1n5k/P7/8/3pP3/8/8/8/7K w - d6", *pin = "4r2k/8/8/8/8/8/4N3/1N2K3 w";
    const Case cases[] = {{queens, "a4b3", "Qa4b3"},
                          {queens, "Qa2-b3", "Q2b3"},
                          {queens, "Qc4b3!?", "Qcb3"},
                          {queens, "Qab3", "ambiguous move \"Qab3\""},
                          {queens, "♕c8", "Qc8+"},
                          {castles, "0-0-0", "O-O-O"},
                          {castles, "e8g8", "O-O"},
                          {castles, "Rh1", "Rxh1+"},
                          {castles, "--", "illegal null move \"--\""},
                          {pawns, "ed6e.p.", "exd6"},
                          {pawns, "d6", "illegal move \"d6\""},
                          {pawns, "a7b8q", "axb8=Q+"},
                          {pawns, "a8N", "a8=N"},
                          {pawns, "a8", "illegal move \"a8\""},
                          {pawns, "e6=Q", "illegal move \"e6=Q\""},
                          {pawns, "c3c4", "illegal move \"c3c4\""},
                          {pin, "Nbc3", "Nc3"},
                          {pin, "Nec3", "illegal move \"Nec3\""},
                          {pin, "nc3", "bad move \"nc3\""},
                          {"7k/8/6K1/8/8/8/8/R7 w", "Ra8", "Ra8#"}};
    check_cases("chess", cases, COUNT_OF(cases));
}

static void pdn_is_standard(void **unused)
{
    (void)unused;
    const char *diamond = "B:W6,7,14,15:B2", *ring = "B:W6,7,14,15:BK2";
    const Case cases[] = {{"B:W21-32:B1-12", "11x15", "11-15"},
                          {"B:W6,14:B2", "2x9x18", "2x18"},
                          {"B:W6,14:B2", "2-18", "2x18"},
                          {"B:W6,14:B2", "2x9", "illegal move \"2x9\""},
                          {"B:W6,14:B2", "2x11x18", "illegal move \"2x11x18\""},
                          {diamond, "2x18", "ambiguous move \"2x18\""},
                          {diamond, "2x11x18", "2x11x18"},
                          {diamond, "2x9x18", "2x9x18"},
                          {ring, "2x11x18x9x2", "2x2"},
                          {ring, "2x33", "bad move \"2x33\""}};
    check_cases("checkers", cases, COUNT_OF(cases));
}

/* The thesis's board: square 1 is on Black's near right, and 32 on its far left. */
static void squares_are_numbered_from_black(void **unused)
{
    (void)unused;
    Table t;
    sit_at(&t, "checkers");
    assert_int_equal(notation_square(t.game, "1"), 6);
    assert_int_equal(notation_square(t.game, "4"), 0);
    assert_int_equal(notation_square(t.game, "5"), 15);
    assert_int_equal(notation_square(t.game, "32"), 57);
    assert_int_equal(notation_square(t.game, "33"), -1);
    leave(&t);
}

static void editing_keeps_owners(void **unused)
{
    (void)unused;
    Table t;
    sit_at(&t, "chess");
    State edited, expected;
    read_or_fail(&t, "4k3/8/8/8/8/8/8/R3K3 w - - 7", edited);
    read_or_fail(&t, "4k3/8/8/8/8/8/8/r1R1K3 b - - 7", expected);
    int rook = state_piece(t.game, edited, 0);
    state_put(t.game, edited, 0, 1, rook);
    state_set_side(t.game, edited, 1);
    state_put(t.game, edited, 2, 0, rook);
    assert_true(state_equal(t.game, edited, expected));
    assert_int_equal(state_owner(t.game, edited, 1), NOBODY);
    assert_int_equal(state_counter(t.game, edited, 0, 1), 7);
    leave(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_is_read_back), cmocka_unit_test(san_is_standard),
        cmocka_unit_test(pdn_is_standard), cmocka_unit_test(squares_are_numbered_from_black),
        cmocka_unit_test(editing_keeps_owners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
