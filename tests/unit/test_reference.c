/* The reference against published perft counts, and its limit on work. */
#include "compiler/front/load.h"
#include "compiler/interp/reference.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

typedef struct {
    const char *game, *position; /* NULL for the start */
    int depth;
    uint64_t count;
} Perft;

/* Published counts: the usual test positions of chess, and English and international draughts. */
static const Perft PUBLISHED[] = {
    {"chess", NULL, 2, 400},
    {"chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 2, 2039},
    {"chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3, 2812},
    {"chess", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 2, 264},
    {"chess", "r3k2r/8/8/8/8/8/8/4K3 w kq - 0 1", 4, 22180},
    {"checkers", NULL, 5, 7361},
    {"tests/games/draughts.wyl", NULL, 4, 4265},
};

static void reference_gives_published_counts(void **unused)
{
    (void)unused;
    for (const Perft *perft = PUBLISHED; perft < PUBLISHED + COUNT_OF(PUBLISHED); perft++) {
        Arena arena = {0};
        const Program *program = load_program(&arena, &perft->game, 1, PRINTING(stderr));
        assert_non_null(program);
        const Game *game = &program->domain->game;
        State state;
        assert_true(position_parse(game, perft->position ? perft->position : game->start, state,
                                   NULL, &(ErrorText){0}));
        Reference reference;
        reference_open(&reference, program->domain, INT64_MAX);
        assert_int_equal(reference_perft(&reference, state, perft->depth), perft->count);
        arena_free(&arena);
    }
}

/* A chain with more routes than could ever be listed, and a goal that tries every tuple. */
static const char ENDLESS[] =
    "game endless board 9 x 9\n"
    "directions n(0, 1), e(1, 0), s(0, -1), w(-1, 0)\n"
    "action hop(from, over, to) when own at from, from -_-> over -_-> to, enemy at over\n"
    "    chain from -> to gathering over then move from -> to\n"
    "goal loss when enemy at a, enemy at b, enemy at c, enemy at d, enemy at f, enemy at g,\n"
    "    rank(a) + rank(b) + rank(c) + rank(d) + rank(f) + distance(f, g, n) = 0\n"
    "start \"ooooooooo/ooooooooo/ooooooooo/ooooooooo/ooooxoooo/"
    "ooooooooo/ooooooooo/ooooooooo/ooooooooo x\"\n";

static void budget_ends_any_work(void **unused)
{
    (void)unused;
    Arena arena = {0};
    const Program *program = load_source(
        &arena, &(Source){"endless.wyl", ENDLESS, sizeof ENDLESS - 1}, PRINTING(stderr));
    assert_non_null(program);
    const Game *game = &program->domain->game;
    State state;
    assert_true(position_parse(game, game->start, state, NULL, &(ErrorText){0}));
    for (int64_t budget = 0; budget < 1000000; budget += 1 + budget / 8) {
        Reference reference;
        reference_open(&reference, program->domain, budget);
        reference_perft(&reference, state, PERFT_DEPTH_MAX);
        assert_in_range(-reference.budget, 1, 1000);
        reference.budget = budget;
        reference_in_goal(&reference, state, NULL, 0);
        assert_in_range(-reference.budget, 1, 1000);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reference_gives_published_counts),
                                       cmocka_unit_test(budget_ends_any_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
