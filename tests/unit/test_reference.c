/* The reference against published perft counts. */
#include "compiler/front/load.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/reference.h"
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
        const Program *program = load_program(&arena, &perft->game, 1, stderr);
        assert_non_null(program);
        const Game *game = &program->domain->game;
        State state;
        assert_true(position_parse(game, perft->position ? perft->position : game->start, state,
                                   NULL, &(Cause){0}));
        assert_int_equal(reference_perft(program->domain, state, perft->depth), perft->count);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reference_gives_published_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
