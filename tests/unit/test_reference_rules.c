/* The compiled rules against the reference: every function of the table, on seeded playouts and
 * random valid positions of each built-in game and each game in tests/games/. With arguments, it
 * tries that many positions of those games: test_reference_rules COUNT GAME... */
#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/rewrite/rewrite.h"
#include "compiler/verify/compare.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SQUARES = 8000, PLAYOUT_PLIES = 120, ATTEMPTS = 5000 };

typedef struct {
    const char *path;
    int positions; /* or 0, for as many as have DEFAULT_SQUARES in all */

    Arena arena;
    const Program *program;
    const Domain *domain;
    const Game *game;
    Engine *engine;
    const Rules *rules;
    unsigned seed;
    Reference reference;
    Comparer *comparer;
    MoveList found;
    State state;
} Trial;

static int below(Trial *trial, int limit)
{
    return rand_r(&trial->seed) % limit;
}

static int some_value(Trial *trial, Sort sort)
{
    Bits values = game_values(trial->game, sort);
    int value = bits_next(&values, 0);
    for (int skips = below(trial, bits_count(&values)); skips > 0; skips--)
        value = bits_next(&values, value + 1);
    return value;
}

static void compare(const Trial *trial)
{
    const char *difference = compare_position(trial->comparer, trial->state);
    PositionText text;
    position_format(trial->game, trial->state, 1, text);
    if (difference)
        fail_msg("%s at \"%s\": %s", trial->path, text, difference);
}

/* Takes any one position of a random game. The compiled rules play it, since they are quick. */
static void play_some(Trial *trial)
{
    State state, next;
    assert_true(position_parse(trial->game, trial->game->start, next, NULL, &(ErrorText){0}));
    reference_settle(&trial->reference, next, state);
    for (int ply = 0; ply < PLAYOUT_PLIES; ply++) {
        if (!below(trial, ply + 1))
            state_copy(trial->game, trial->state, state);
        moves_legal(&trial->found, trial->rules, state);
        if (!trial->found.count)
            return;
        trial->rules->apply(state, &trial->found.items[below(trial, trial->found.count)], next);
        if (trial->rules->invalid(next))
            return;
        state_copy(trial->game, state, next);
    }
}

static void scatter(Trial *trial, Word *state)
{
    const Game *game = trial->game;
    int squares = bits_count(&game->squares);
    for (int count = 1 + below(trial, 1 + below(trial, squares)); count > 0; count--)
        state_put(game, state, some_value(trial, SORT_SQUARE), below(trial, 2),
                  some_value(trial, SORT_PIECE));
    for (int flag = 0; flag < game->flag_count; flag++)
        for (int count = below(trial, squares); count > 0; count--)
            state_set_flag(game, state, flag, some_value(trial, SORT_SQUARE), true);
    for (int counter = 0; counter < game->counter_count; counter++)
        for (int side = 0; side < 2; side++)
            state_set_counter(game, state, counter, side, below(trial, 6) - 1);
}

/* Scatters pieces on an empty board or on a played one until the position is valid, and compares
 * that one and the first few that are not. */
static void compare_made_up(Trial *trial)
{
    State base, settled;
    play_some(trial);
    state_copy(trial->game, base, trial->state);
    if (below(trial, 2))
        state_clear(trial->game, base, below(trial, 2));
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        state_copy(trial->game, trial->state, base);
        scatter(trial, trial->state);
        trial->rules->settle(trial->state, settled);
        int invalid = trial->rules->invalid(settled);
        if (invalid && attempt > 2)
            continue;
        compare(trial);
        if (!invalid)
            return;
    }
}

static void rules_agree(void **context)
{
    Trial *trial = *context;
    trial->program = load_program(&trial->arena, &trial->path, 1, PRINTING(stderr));
    assert_non_null(trial->program);
    trial->domain = trial->program->domain;
    trial->game = &trial->domain->game;
    trial->engine = driver_open_engine(trial->program, COMPARE_PARTS, PRINTING(stderr));
    assert_non_null(trial->engine);
    trial->rules = engine_rules(trial->engine);
    reference_open(&trial->reference, trial->domain, INT64_MAX);
    trial->comparer = compare_open(trial->program, trial->rules, &trial->reference);
    int positions = trial->positions ? trial->positions
                                     : DEFAULT_SQUARES / (trial->game->files * trial->game->ranks);
    for (int i = 0; i < positions; i += 2) {
        play_some(trial);
        compare(trial);
        compare_made_up(trial);
    }
}

static int release(void **context)
{
    Trial *trial = *context;
    engine_close(trial->engine);
    if (trial->comparer)
        compare_close(trial->comparer);
    moves_free(&trial->found);
    arena_free(&trial->arena);
    return 0;
}

static bool is_of_terms(const char *name)
{
    Arena arena = {0};
    const Program *program = load_names(&arena, &name, 1, algebra_define, PRINTING(stderr));
    bool of_terms = program && program->algebra;
    arena_free(&arena);
    return of_terms;
}

int main(int argc, char **argv)
{
    glob_t games;
    glob("domains/*", GLOB_ONLYDIR, NULL, &games);
    size_t built_in = games.gl_pathc;
    glob("tests/games/*.wyl", GLOB_APPEND, NULL, &games);
    size_t count = argc > 2 ? (size_t)argc - 2 : games.gl_pathc;
    Trial *trials = memory_new(count, sizeof *trials);
    struct CMUnitTest *tests = memory_new(count, sizeof *tests);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        trials[i].path =
            argc > 2 ? argv[i + 2] : games.gl_pathv[i] + (i < built_in ? strlen("domains/") : 0);
        trials[i].positions = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
        if (!is_of_terms(trials[i].path))
            tests[kept++] =
                (struct CMUnitTest){trials[i].path, rules_agree, NULL, release, &trials[i]};
    }
    int failed = _cmocka_run_group_tests("rules", tests, kept, NULL, NULL);
    free(tests);
    free(trials);
    globfree(&games);
    return failed;
}
