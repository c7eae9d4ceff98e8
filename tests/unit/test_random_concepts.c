/* Concepts that nobody tuned for: the recognizers and the explanations must agree with the test
 * interpreter. SEEDS=FIRST-LAST in the environment tries other seeds. With arguments, it
 * tries one seed on each of those games, which lie in the working directory or are built in. */
#include "tests/support/random_concepts.h"

#include "compiler/api/driver.h"
#include "compiler/front/load.h"
#include "compiler/interp/explanation.h"
#include "runtime/notation/position.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { CONCEPTS = 20, BLOCKS = 3, POSITIONS = BLOCKS * BLOCK_SIZE - 5, BUDGET = 100 * 1000 };

typedef struct {
    int concepts, telling; /* those that were true of some positions and false of others */
    int verdicts[VERDICT_UNKNOWN + 1];
    int faults;
} Tally;

typedef struct {
    RandomPool *pool;
    const Program *program;
    const Rules *rules;
    Tally *tally;
} Trial;

/* The block leaves out the positions that have no verdict, on which a recognizer may stop the
 * process. */
static Word test_block(const Trial *trial, int target, const Verdict *verdicts, int first)
{
    int words = trial->rules->game->state_words;
    Word *block = ARENA_ARRAY(trial->pool->arena, Word, words * BLOCK_SIZE + 1);
    for (int i = 0; i < BLOCK_SIZE && first + i < POSITIONS; i++) {
        if (verdicts[first + i] == VERDICT_UNKNOWN)
            continue;
        for (int word = 0; word < words; word++)
            block[word * BLOCK_SIZE + i] = trial->pool->positions[first + i][word];
        block[words * BLOCK_SIZE] |= (Word)1 << i;
    }
    Word hits = trial->rules->recognizers[target].test_block(block);
    assert_int_equal(hits & ~block[words * BLOCK_SIZE], 0);
    return hits;
}

/* A proof holds just where its cases make it hold, and its globals never change. */
static void check_proof(const Line *line, const Proof *proof, int *globals)
{
    int fitting = 0, failing = 0;
    for (int i = 0; i < proof->case_count; i++) {
        const ProofCase *met = &proof->cases[i];
        fitting += met->kind == CASE_MATCHES;
        failing += met->kind == CASE_MISMATCH || (met->rest && !met->rest->holds);
        for (int v = 0; globals && met->kind == CASE_MATCHES && v < line->variable_count; v++) {
            if (line->global[v] && globals[v] < 0)
                globals[v] = met->values[v];
            assert_true(!line->global[v] || met->values[v] < 0 || met->values[v] == globals[v]);
        }
        if (met->rest)
            check_proof(line, met->rest, globals);
    }
    assert_int_equal(proof->holds, fitting > 0 && failing == 0);
}

static void check_explanation(const Trial *trial, const Concept *concept, const Word *state,
                              FILE *sink)
{
    Arena arena = {0};
    const Explanation *explanation =
        proof_explain(&arena, trial->program, trial->rules, concept, state, BUDGET);
    bool holds = explanation->verdict == VERDICT_TRUE;
    for (int i = 0; i < explanation->line_count; i++) {
        const Line *line = explanation->lines[i].line;
        int *globals = ARENA_ARRAY(&arena, int, line->variable_count);
        memset(globals, -1, (size_t)line->variable_count * sizeof *globals);
        assert_int_equal(explanation->lines[i].proof->holds, holds);
        check_proof(line, explanation->lines[i].proof, holds ? globals : NULL);
    }
    proof_print(sink, trial->rules, explanation);
    arena_free(&arena);
}

static void report(const Trial *trial, const Concept *concept, const Word *state, Verdict slow,
                   bool fast, bool in_block)
{
    PositionText text;
    position_format(trial->rules->game, state, 1, text);
    fprintf(stderr, "%.*s\n\"%s\": interpreter %s, test %d, test_block %d\n\n",
            (int)(concept->rule.end - concept->rule.begin),
            concept->rule.source->text + concept->rule.begin, text, verdict_name(slow), fast,
            in_block);
    trial->tally->faults++;
}

/* A concept that often runs out of nodes is given up. */
static void interpret(const Trial *trial, const Concept *concept, Verdict *verdicts, FILE *sink)
{
    int seen[VERDICT_UNKNOWN + 1] = {0};
    for (int i = 0; i < POSITIONS; i++) {
        const Word *state = trial->pool->positions[i];
        uint64_t budget = seen[VERDICT_UNKNOWN] < 5 ? BUDGET : 0;
        verdicts[i] = interpreter_test(trial->program, trial->rules, concept, state, budget);
        if (seen[verdicts[i]]++ < 3)
            check_explanation(trial, concept, state, sink);
        trial->tally->verdicts[verdicts[i]]++;
    }
    trial->tally->concepts++;
    trial->tally->telling += seen[VERDICT_TRUE] > 0 && seen[VERDICT_FALSE] > 0;
}

static void compare(const Trial *trial, int target, FILE *sink)
{
    const Concept *concept = trial->program->targets[target];
    Verdict verdicts[POSITIONS];
    interpret(trial, concept, verdicts, sink);
    Word hits = 0;
    for (int i = 0; i < POSITIONS; i++) {
        if (i % BLOCK_SIZE == 0)
            hits = test_block(trial, target, verdicts, i);
        if (verdicts[i] == VERDICT_UNKNOWN)
            continue;
        const Word *state = trial->pool->positions[i];
        bool fast = trial->rules->recognizers[target].test(state);
        bool in_block = hits >> (i % BLOCK_SIZE) & 1;
        if (fast != in_block || fast != (verdicts[i] == VERDICT_TRUE)) {
            report(trial, concept, state, verdicts[i], fast, in_block);
            return;
        }
    }
}

static void try_seed(const Program *game, const Rules *rules, unsigned seed, Tally *tally)
{
    Arena arena = {0};
    RandomPool pool = {&arena, game, rules, .seed = seed};
    random_positions(&pool, POSITIONS);
    const char *text = random_concepts(&pool, CONCEPTS);
    Source source = {arena_format(&arena, "seed_%u.wyl", seed), text, strlen(text)};
    const Program *program = load_source(&arena, &source, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine =
        driver_open_engine(program, INTERPRETER_PARTS | PART_TEST | PART_BLOCKS, PRINTING(stderr));
    assert_non_null(engine);

    FILE *sink = fopen("/dev/null", "w");
    int faults = tally->faults;
    for (int i = 0; i < CONCEPTS; i++)
        compare(&(Trial){&pool, program, engine_rules(engine), tally}, i, sink);
    if (tally->faults > faults)
        fprintf(stderr, "Those were of %s, seed %u.\n\n", rules->game->name, seed);
    fclose(sink);
    engine_close(engine);
    arena_free(&arena);
}

static void try_game(const char *name, unsigned first, unsigned last, Tally *tally)
{
    const char *seeds = getenv("SEEDS");
    if (seeds)
        assert_int_equal(sscanf(seeds, "%u-%u", &first, &last), 2);
    Arena arena = {0};
    const Program *game = load_program(&arena, &name, 1, PRINTING(stderr));
    assert_non_null(game);
    Engine *engine = driver_open_engine(game, INTERPRETER_PARTS, PRINTING(stderr));
    assert_non_null(engine);
    for (unsigned seed = first; seed <= last; seed++)
        try_seed(game, engine_rules(engine), seed, tally);
    engine_close(engine);
    arena_free(&arena);
}

static void try_games(char *const *names, unsigned first, unsigned last)
{
    Tally tally = {0};
    for (char *const *name = names; *name; name++)
        try_game(*name, first, last, &tally);

    int *verdicts = tally.verdicts, known = verdicts[VERDICT_TRUE] + verdicts[VERDICT_FALSE];
    printf("%d concepts, %d both true and false; %d true, %d false, %d unknown\n", tally.concepts,
           tally.telling, verdicts[VERDICT_TRUE], verdicts[VERDICT_FALSE],
           verdicts[VERDICT_UNKNOWN]);
    assert_int_equal(tally.faults, 0);
    assert_true(2 * tally.telling > tally.concepts);
    assert_true(20 * verdicts[VERDICT_TRUE] > known && 20 * verdicts[VERDICT_FALSE] > known);
    assert_true(20 * verdicts[VERDICT_UNKNOWN] < known);
}

static void chess_recognizers_are_exact(void **state)
{
    (void)state;
    try_games((char *[]){"chess", NULL}, 1, 6);
}

static void checkers_recognizers_are_exact(void **state)
{
    (void)state;
    try_games((char *[]){"checkers", NULL}, 1, 12);
}

static void named_games_are_exact(void **names)
{
    try_games(*names, 1, 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest named[] = {cmocka_unit_test_prestate(named_games_are_exact, argv + 1)};
    if (argc > 1)
        return cmocka_run_group_tests(named, NULL, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(chess_recognizers_are_exact),
                                       cmocka_unit_test(checkers_recognizers_are_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
