/* Random concepts about played moves, in random games: on random played lines the compiled
 * recognizers must agree with the test interpreter, and so must the explanations. */
#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/interp/explanation.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/text.h"
#include "tests/support/host.h"
#include "tests/support/random_games.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum { GAMES = 40, CONCEPTS = 14, LINES = 10, PLIES = 9, BUDGET = 20000 };

typedef struct {
    unsigned seed;
    const Program *program;
    const Rules *rules;
    Random random;
    int verdicts[2]; /* how many were false and true */
} Trial;

static int below(Trial *trial, int limit)
{
    return (int)random_below(&trial->random, (uint32_t)limit);
}

/* Plays a random move, or now and then a null move. False if there is none. */
static bool play(Trial *trial, const Word *state, Move *move, Word *next)
{
    const Rules *rules = trial->rules;
    State passed;
    state_copy(rules->game, passed, state);
    state_set_side(rules->game, passed, !state_side(rules->game, state));
    rules->settle(passed, next);
    *move = (Move){.action = NULL_MOVE_ACTION};
    if (below(trial, 12) == 0 && !rules->invalid(next))
        return true;
    MoveList list = {0};
    bool found = moves_try(&list, rules, state, LEGAL_MOVES) == LIMIT_NONE && list.count > 0;
    if (found) {
        *move = list.items[below(trial, list.count)];
        rules->apply(state, move, next);
    }
    moves_free(&list);
    return found && !rules->invalid(next);
}

static void compare(Trial *trial, int target, const PlayedLine *line, int index)
{
    const Concept *concept = trial->program->targets[target];
    const Recognizer *recognizer = &trial->rules->recognizers[target];
    Verdict truth =
        interpreter_test_line(trial->program, trial->rules, concept, line, index, BUDGET);
    if (truth == VERDICT_UNKNOWN)
        return;
    trial->verdicts[truth]++;
    if (recognizer_line_verdict(recognizer, line, index) != truth ||
        (line->move_count == 0 && recognizer_verdict(recognizer, line->states) != truth))
        fail_msg("game %u: %s should be %s at ply %d of %d", trial->seed, concept->name,
                 verdict_name(truth), index, line->move_count);
    if (below(trial, 8) > 0)
        return;
    Arena arena = {0};
    const Explanation *explanation =
        proof_explain_line(&arena, trial->program, trial->rules, concept, line, index, BUDGET);
    for (int i = 0; i < explanation->line_count; i++)
        assert_int_equal(explanation->lines[i].proof->holds, truth);
    arena_free(&arena);
}

/* The arrays have no room to spare, so that a sanitizer sees a read past their ends. */
static void compare_on_line(Trial *trial, const Word *start, int plies)
{
    const Game *game = trial->rules->game;
    Move *moves = memory_new((size_t)plies, sizeof *moves);
    Word *states = memory_new((size_t)plies + 1, state_size(game));
    PlayedLine line = {.moves = moves, .states = states};
    state_copy(game, states, start);
    for (Word *state = states;
         line.move_count < plies &&
         play(trial, state, &moves[line.move_count], state + game->state_words);
         state += game->state_words)
        line.move_count++;
    line.posed = line.move_count > 0 ? below(trial, 2) : 0;
    for (int target = 0; target < trial->program->target_count; target++)
        for (int index = 0; index <= line.move_count; index++)
            compare(trial, target, &line, index);
    free(moves);
    free(states);
}

static void compare_in_game(Trial *trial, GrammarCoverage *coverage)
{
    Arena arena = {0};
    Text text = {.arena = &arena};
    FILE *out = text_stream(&text);
    random_game_print(trial->seed, trial->seed % 4 != 0, CONCEPTS, coverage, out);
    fclose(out);
    Source source = {"random.wyl", text_string(&text), text.length};
    trial->program = load_source(&arena, &source, &(Host){0});
    if (!trial->program && !load_source(&arena, &source, PRINTING(stderr)))
        fail_msg("game %u does not load", trial->seed);
    Engine *engine =
        driver_open_engine(trial->program, INTERPRETER_PARTS | PART_TEST, PRINTING(stderr));
    assert_non_null(engine);
    trial->rules = engine_rules(engine);
    State start;
    ErrorText error;
    bool valid = position_read(trial->rules, trial->rules->game->start, start, NULL, &error);
    for (int i = 0; valid && i < LINES; i++)
        compare_on_line(trial, start, i < 3 ? i : PLIES);
    engine_close(engine);
    arena_free(&arena);
}

static void recognizers_agree_with_the_interpreter(void **state)
{
    (void)state;
    GrammarCoverage coverage = {.played = true};
    Trial trial = {0};
    for (trial.seed = 1; trial.seed <= GAMES; trial.seed++)
        compare_in_game(&trial, &coverage);
    const Production *unused = random_game_unused(&coverage);
    if (unused)
        fail_msg("no game uses '%s'", unused->text);
    assert_true(trial.verdicts[VERDICT_FALSE] > 1000 && trial.verdicts[VERDICT_TRUE] > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(recognizers_agree_with_the_interpreter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
