/* Played lines as the readers build them, and tagging through libwyl. */
#include "compiler/api/api.h"

#include "runtime/notation/move.h"
#include "runtime/notation/pattern.h"
#include "runtime/random.h"
#include "runtime/read/read.h"
#include "runtime/state.h"
#include "tests/support/unit.h"

#include <string.h>

static WylProgram *load(WylContext *context, const char *name)
{
    return wyl_load(context, &name, 1);
}

static void assert_same_move(const Game *game, const Move *found, const Move *listed)
{
    assert_int_equal(found->action, listed->action);
    assert_int_equal(found->clause, listed->clause);
    const Signature *action = &game->actions[listed->action];
    for (int i = 0; i < action->slot_count; i++)
        if (action->slots[i].sort == SORT_SQUARES)
            assert_memory_equal(&found->set, &listed->set, (size_t)game->set_words * sizeof(Word));
        else
            assert_int_equal(found->slot[i], listed->slot[i]);
}

/* Returns how many of a position's moves the fast path finds from their text. */
static int find_each_move(const Rules *rules, const Word *state, const MoveList *moves)
{
    int count = 0;
    for (int i = 0; i < moves->count; i++) {
        MoveText text;
        ParsedMove parsed;
        Move found;
        move_write(rules, state, &moves->items[i], text);
        assert_true(pattern_parse(rules->game, text, &parsed));
        if (pattern_suffices(&parsed) && pattern_find(rules, state, parsed.pattern, &found)) {
            assert_same_move(rules->game, &found, &moves->items[i]);
            count++;
        }
    }
    return count;
}

static WylStatus find_in_random_games(ApiCall *call, WylProgram *program, const void *arguments)
{
    enum { PLIES = 1000 };
    (void)arguments;
    const Rules *rules = engine_rules(api_engine(call, program, READ_PARTS | PART_FIND));
    MoveList moves = {0};
    State state, next;
    ErrorText error;
    int found = 0, total = 0;
    for (uint64_t ply = 0; ply < PLIES; ply++) {
        if (moves.count == 0 || ply % 200 == 0)
            assert_true(record_start(rules, &(Record){0}, state, NULL, &error));
        moves_legal(&moves, rules, state);
        found += find_each_move(rules, state, &moves);
        total += moves.count;
        if (moves.count) {
            rules->apply(state, &moves.items[random_at(ply) % (uint64_t)moves.count], next);
            state_copy(rules->game, state, next);
        }
    }
    moves_free(&moves);
    assert_true(found > total * 9 / 10);
    return WYL_OK;
}

static void the_fast_path_finds_the_move_that_is_listed(void **state)
{
    (void)state;
    static const char *const games[] = {"chess", "checkers", "reversi", "connect4", "breakthrough"};
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    for (size_t i = 0; i < sizeof games / sizeof games[0]; i++)
        assert_int_equal(api_run_on(load(context, games[i]), find_in_random_games, NULL), WYL_OK);
    wyl_close(context);
}

#define PAWN "4k3/1P6/8/8/8/8/r7/4K3 b - - 0 9"

static void a_puzzle_is_tagged_at_the_solvers_plies(void **state)
{
    (void)state;
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *themes = wyl_load_text(context,
                                       "use chess\n"
                                       "concept check holds in_check\n"
                                       "concept promotion exists move(becomes: queen)\n",
                                       NULL);
    int plies[2];
    assert_int_equal(wyl_tag_puzzle(themes, PAWN, "a2a1 e1e2 a1h1 b7b8q", plies), WYL_OK);
    assert_memory_equal(plies, ((int[]){0, 2}), sizeof plies);
    assert_int_equal(wyl_tag_puzzle(themes, PAWN, "Ra1+ Ke2 Rh1", plies), WYL_OK);
    assert_memory_equal(plies, ((int[]){WYL_NO_PLY, WYL_NO_PLY}), sizeof plies);

    assert_int_equal(wyl_tag_puzzle(themes, PAWN, "a2a1 e1f1", plies), WYL_ERROR);
    assert_string_equal(wyl_error(context), "bad puzzle: ply 2: illegal move \"e1f1\"");
    assert_int_equal(wyl_tag_puzzle(themes, "", "e2e4", plies), WYL_ERROR);
    assert_int_equal(wyl_tag(themes, NULL, 0, NULL), WYL_MISUSE);
    wyl_close(context);
}

static void a_position_may_be_followed_by_moves(void **state)
{
    (void)state;
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *trap = load(context, "checkers/trap");
    assert_int_equal(wyl_test(trap, "B:W10:BK2"), WYL_TRUE);
    assert_int_equal(wyl_test(trap, "B:W10:BK2 moves 2-7 10x3"), WYL_TRUE);
    assert_int_equal(wyl_test(trap, "position startpos moves 11-15"), WYL_FALSE);
    assert_int_equal(wyl_test(trap, "B:W10:BK2 moves 2-7 10-6"), WYL_INVALID);
    wyl_close(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_finds_the_move_that_is_listed),
        cmocka_unit_test(a_puzzle_is_tagged_at_the_solvers_plies),
        cmocka_unit_test(a_position_may_be_followed_by_moves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
