/* The compiled rules against the reference: every function of the table, on seeded playouts and
 * random valid positions of each built-in game and each game in tests/games/. With arguments, it
 * tries that many positions of those games: test_reference_rules COUNT GAME... */
#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "runtime/memory.h"
#include "runtime/notation/pattern.h"
#include "runtime/notation/position.h"
#include "runtime/scan/block.h"
#include "runtime/state.h"
#include "tests/support/reference.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SQUARES = 8000, PLAYOUT_PLIES = 120, ATTEMPTS = 5000 };

typedef struct {
    const char *path;
    int positions; /* or 0, for as many as have USUAL_SQUARES in all */

    Arena arena;
    const Program *program;
    const Domain *domain;
    const Game *game;
    Engine *engine;
    const Rules *rules;
    unsigned seed;
    MoveList expected, found, other;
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

static void expect(const Trial *trial, bool agree, const char *function)
{
    PositionText text;
    if (agree)
        return;
    position_spell(trial->game, trial->state, 1, text);
    fail_msg("%s differs in %s at \"%s\"", function, trial->path, text);
}

static int compare_moves(const void *a, const void *b)
{
    const Move *left = a, *right = b;
    int order =
        left->action != right->action ? left->action - right->action : left->clause - right->clause;
    order = order ? order : memcmp(left->slot, right->slot, sizeof left->slot);
    return order ? order : memcmp(&left->set, &right->set, sizeof left->set);
}

/* Clears what runtime/rules.h leaves open, and sorts. */
static void tidy(const Trial *trial, MoveList *moves, const Action *actions)
{
    for (Move *move = moves->items; move && move < moves->items + moves->count; move++) {
        const Action *action = &actions[move->action];
        for (int i = 0; i < SLOT_MAX; i++)
            if (i >= action->signature->slot_count || i == action->set_slot)
                move->slot[i] = 0;
        for (int i = action->set_slot < 0 ? 0 : trial->game->set_words; i < BITS_WORDS; i++)
            move->set.word[i] = 0;
    }
    if (moves->items)
        qsort(moves->items, (size_t)moves->count, sizeof(Move), compare_moves);
}

static bool same_moves(Trial *trial, MoveList *expected, const Action *actions)
{
    tidy(trial, expected, actions);
    tidy(trial, &trial->found, actions);
    bool same = expected->count == trial->found.count;
    for (int i = 0; same && i < expected->count; i++)
        same = !compare_moves(&expected->items[i], &trial->found.items[i]);
    if (!same)
        print_error("expected %d, and found %d\n", expected->count, trial->found.count);
    return same;
}

/* Lanes may leave any move unmade, but one that they make must be the right one. */
static void compare_in_lanes(Trial *trial, Pattern pattern, const Word *expected)
{
    int words = trial->game->state_words;
    int lane = (pattern.first + pattern.second) % BLOCK_SIZE;
    Word *block = block_new(trial->game), *next = block_new(trial->game);
    Pattern patterns[BLOCK_SIZE] = {0};
    patterns[lane] = pattern;
    for (int i = 0; i < words; i++)
        block[i * BLOCK_SIZE + lane] = trial->state[i];
    block[(ptrdiff_t)words * BLOCK_SIZE] = (Word)1 << lane;
    Word made = trial->rules->play_block(block, patterns, next);
    bool right = !made || (expected && made == (Word)1 << lane);
    for (int i = 0; made && right && i < words; i++)
        right = next[i * BLOCK_SIZE + lane] == expected[i];
    free(block);
    free(next);
    expect(trial, right, "play_block");
}

/* A pattern is played just when one legal move fits it. */
static void compare_play(Trial *trial, Pattern pattern)
{
    State played, expected;
    int fitting = 0;
    for (int i = 0; i < trial->expected.count; i++) {
        const Move *move = &trial->expected.items[i];
        if (reference_finds(trial->domain, move, pattern.first, pattern.second) &&
            pattern_fits(&trial->game->notation, pattern, move) && fitting++ == 0)
            reference_apply(trial->domain, trial->state, move, expected);
    }
    expect(trial, trial->rules->play(trial->state, &pattern, 1, played) == (fitting == 1), "play");
    expect(trial, fitting != 1 || state_equal(trial->game, played, expected),
           "the state after play");
    compare_in_lanes(trial, pattern, fitting == 1 ? expected : NULL);
}

static void compare_find(Trial *trial, const Move *like, int first, int second)
{
    uint16_t key = (uint16_t)pattern_key(&trial->game->notation, like);
    const uint16_t masks[] = {0, KEY_FILE, KEY_ALL & ~KEY_ORIGIN, KEY_ALL};
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        compare_play(trial, (Pattern){(uint16_t)first, (uint16_t)second, masks[i], key & masks[i]});
}

/* The value that a move has in one of the slots of a Pattern, or any value that could stand there.
 */
static int find_value(Trial *trial, const Move *move, int which)
{
    for (int i = 0; i < trial->game->action_count; i++) {
        int action = move ? (move->action + i) % trial->game->action_count : i;
        int slot = trial->game->notation.find_slots[action][which];
        if (slot >= 0)
            return move && !i ? move->slot[slot]
                              : some_value(trial, trial->game->actions[action].slots[slot].sort);
    }
    return 0;
}

static void compare_goals(const Trial *trial, const Word *state, const Move *last)
{
    for (int goal = 0; goal < trial->game->goal_count; goal++)
        expect(trial,
               trial->rules->in_goal(state, last, goal) ==
                   reference_in_goal(trial->domain, state, last, goal),
               last ? "in_goal after a move" : "in_goal");
}

static void compare_conditions(Trial *trial)
{
    for (int i = 0; i < trial->program->condition_count; i++) {
        const Query *query = trial->program->conditions[i];
        uint16_t *values = ARENA_ARRAY(&trial->arena, uint16_t, query->parameter_count);
        for (int attempt = 0; attempt < 20; attempt++) {
            for (int v = 0; v < query->parameter_count; v++)
                values[v] = (uint16_t)some_value(trial, query->parameters[v]->sort);
            expect(trial,
                   trial->rules->holds(trial->state, i, values) ==
                       reference_holds(trial->domain, trial->state, query, values),
                   "holds");
        }
    }
}

/* Leaves the legal moves in `expected`. Goals after a move are tried for one of them. */
static void compare_position(Trial *trial)
{
    const Word *state = trial->state;
    reference_moves(trial->domain, state, &trial->expected);
    moves_legal(&trial->found, trial->rules, state);
    expect(trial, same_moves(trial, &trial->expected, trial->domain->actions), "moves");
    expect(trial, trial->rules->perft(state, 1) == (uint64_t)trial->expected.count, "perft 1");

    uint64_t replies = 0;
    int chosen = below(trial, trial->expected.count + 1);
    for (int i = 0; i < trial->expected.count; i++) {
        const Move *move = &trial->expected.items[i];
        State expected, found;
        reference_apply(trial->domain, state, move, expected);
        trial->rules->apply(state, move, found);
        expect(trial, state_equal(trial->game, expected, found), "apply");
        compare_find(trial, move, find_value(trial, move, 0), find_value(trial, move, 1));
        compare_find(trial, move, find_value(trial, NULL, 0), find_value(trial, move, 1));
        replies += trial->rules->perft(found, 1);
        if (i == chosen && !trial->rules->invalid(found))
            compare_goals(trial, found, move);
    }
    expect(trial, trial->rules->perft(state, 2) == replies, "perft 2");

    for (int note = 0; note < trial->game->note_count; note++) {
        reference_answers(trial->domain, state, note, &trial->other);
        moves_answers(&trial->found, trial->rules, state, note);
        expect(trial, same_moves(trial, &trial->other, trial->domain->notes), "answers");
    }
    compare_goals(trial, state, NULL);
    compare_conditions(trial);
}

/* Takes any one position of a random game. The compiled rules play it, since they are quick. */
static void play_some(Trial *trial)
{
    State state, next;
    assert_true(position_parse(trial->game, trial->game->start, next, NULL, &(Cause){0}));
    reference_settle(trial->domain, next, state);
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

/* Scatters pieces on an empty board or on a played one, until the position is valid. */
static void make_up_some(Trial *trial)
{
    State base, settled, expected;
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
        reference_settle(trial->domain, trial->state, expected);
        expect(trial, state_equal(trial->game, settled, expected), "settle");
        expect(trial, invalid == reference_invalid(trial->domain, settled), "invalid");
        state_copy(trial->game, trial->state, settled);
        if (!invalid)
            return;
    }
    play_some(trial);
}

static void rules_agree(void **context)
{
    Trial *trial = *context;
    trial->program = load_program(&trial->arena, &trial->path, 1, stderr);
    assert_non_null(trial->program);
    trial->domain = trial->program->domain;
    trial->game = &trial->domain->game;
    trial->engine =
        jit_open(trial->program, PART_MOVES | PART_PLAY | PART_PROOF | PART_PERFT, stderr);
    assert_non_null(trial->engine);
    trial->rules = engine_rules(trial->engine);
    int positions = trial->positions ? trial->positions
                                     : USUAL_SQUARES / (trial->game->files * trial->game->ranks);
    for (int i = 0; i < positions; i++) {
        (i % 2 ? make_up_some : play_some)(trial);
        compare_position(trial);
    }
}

static int release(void **context)
{
    Trial *trial = *context;
    engine_close(trial->engine);
    moves_free(&trial->expected);
    moves_free(&trial->found);
    moves_free(&trial->other);
    arena_free(&trial->arena);
    return 0;
}

static bool is_of_terms(const char *name)
{
    Arena arena = {0};
    const Program *program = load_either(&arena, &name, 1, stderr);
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
