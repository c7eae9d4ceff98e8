/* usage: test_motif [FILE.wyl...]
 *
 * With no file: a sample of the learner's conditions must mean, as compiled concepts, just what
 * their columns say. With files: each concept in them labels seeded lines, and must be recovered
 * from 100 examples in its game with no `facts`. */
#include "compiler/api/driver.h"
#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "compiler/front/load.h"
#include "compiler/motif/condition_table.h"
#include "compiler/motif/motif.h"
#include "compiler/motif/motif_text.h"
#include "runtime/notation/position.h"
#include "runtime/random.h"
#include "runtime/read/read.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { PLIES_MAX = 200, SAMPLED_CONDITIONS = 60, TEST_ROWS = 20000 };

typedef struct {
    Arena arena;
    const Program *program;
    Engine *engine;
    Random random;
    Word *states;
    Move *moves;
} Fixture;

static void fixture_open(Fixture *f, const char *name)
{
    *f = (Fixture){.random = random_seeded(1)};
    f->program = load_program(&f->arena, &name, 1, PRINTING(stderr));
    assert_non_null(f->program);
    f->engine = driver_open_engine(f->program, READ_PARTS | PART_TEST, PRINTING(stderr));
    assert_non_null(f->engine);
    f->states = ARENA_ARRAY(&f->arena, Word, (PLIES_MAX + 1) * STATE_WORDS_MAX);
    f->moves = ARENA_ARRAY(&f->arena, Move, PLIES_MAX);
}

static void fixture_close(Fixture *f)
{
    engine_close(f->engine);
    arena_free(&f->arena);
}

/* Plays a random game, and returns its length. */
static int play_game(Fixture *f)
{
    const Rules *rules = engine_rules(f->engine);
    ptrdiff_t words = rules->game->state_words;
    assert_true(position_read(rules, rules->game->start, f->states, NULL, &(ErrorText){0}));
    MoveList legal = {0};
    int plies = 0;
    for (; plies < PLIES_MAX; plies++) {
        moves_legal(&legal, rules, f->states + plies * words);
        if (legal.count == 0)
            break;
        f->moves[plies] = legal.items[random_below(&f->random, (uint32_t)legal.count)];
        rules->apply(f->states + plies * words, &f->moves[plies], f->states + (plies + 1) * words);
    }
    moves_free(&legal);
    return plies;
}

/* Two, four or six consecutive moves of a random game, as a puzzle. One in four ends the game. */
static PlayedRow random_row(Fixture *f)
{
    const Game *game = &f->program->domain->game;
    int length = 2 + 2 * (int)random_below(&f->random, 3), plies;
    while ((plies = play_game(f)) < length)
        continue;
    int first = plies - length;
    if (random_below(&f->random, 4))
        first = (int)random_below(&f->random, (uint32_t)first + 1);
    PlayedLine line = {length, 1,
                       arena_copy(&f->arena, f->moves + first, (size_t)length * sizeof(Move)),
                       arena_copy(&f->arena, f->states + (ptrdiff_t)first * game->state_words,
                                  (size_t)(length + 1) * state_size(game))};
    return played_row_of(&f->arena, arena_copy(&f->arena, &line, sizeof line), 1, 2,
                         random_next(&f->random));
}

static PlayedRows random_rows(Fixture *f, int count)
{
    PlayedRows rows = {0};
    while (rows.count < count)
        ARENA_PUSH(&f->arena, rows.items, rows.count, random_row(f));
    return rows;
}

static Engine *compile(Arena *arena, const char *game, const Node *definitions,
                       const Node *concepts)
{
    const char *text = arena_format(arena, "use %s\n%s\n%s\n", game, ast_format(arena, definitions),
                                    ast_format(arena, concepts));
    const Program *program =
        load_source(arena, &(Source){"learned.wyl", text, strlen(text)}, PRINTING(stderr));
    assert_non_null(program);
    Engine *engine = driver_open_engine(program, PART_TEST, PRINTING(stderr));
    assert_non_null(engine);
    return engine;
}

static bool column_has(const ConditionColumns *columns, int condition, int window)
{
    ptrdiff_t examples = row_group_end(&columns->examples);
    ptrdiff_t others = row_group_end(&columns->others) - examples;
    return window < examples * WORD_BITS
               ? words_have(columns->example_bits + condition * examples, window)
               : words_have(columns->other_bits + condition * others,
                            window - (int)examples * WORD_BITS);
}

/* The first of each kind and relation from a random place on, so that rare kinds are met too. */
static int pick_condition(Fixture *f, const ConditionTable *table, int number)
{
    int count = table->columns.count, start = (int)random_below(&f->random, (uint32_t)count);
    int kind = number % 3 ? number % (CONDITION_ENDED + 1) : CONDITION_COUNT;
    for (int i = 0; i < count; i++) {
        int at = (start + i * 7919) % count;
        const SquareRelation *relation = table->conditions[at].relation;
        if ((int)table->conditions[at].kind == kind &&
            (number % 6 || (relation && (int)relation->kind == number / 6 % (RELATION_RIGHT + 1))))
            return at;
    }
    return start;
}

static void compare_with_columns(Fixture *f, const char *game, const InventedTerms *terms,
                                 const ConditionTable *table)
{
    Arena *arena = &f->arena;
    int picked[SAMPLED_CONDITIONS];
    Node *concepts = ast_node(arena, NODE_LIST);
    for (int i = 0; i < SAMPLED_CONDITIONS; i++) {
        picked[i] = pick_condition(f, table, i);
        Motif motif = {arena_format(arena, "picked_%d", i), terms, table->conditions,
                       &(Disjunction){1, {{1, {picked[i]}}}}, LAST_MOVE};
        ast_append(arena, concepts, motif_text(arena, &motif));
    }
    Engine *engine =
        compile(arena, game, term_definitions_list(terms->definitions, concepts), concepts);
    for (int i = 0; i < SAMPLED_CONDITIONS; i++)
        for (int w = 0; w < table->windows->word_count * WORD_BITS; w++) {
            const Window *window = &table->windows->items[w];
            if (window->row && engine_rules(engine)->recognizers[i].test_line(
                                   window->line, window->first + LAST_MOVE) !=
                                   column_has(&table->columns, picked[i], w))
                fail_msg("window %d of %s:\n%s", w, game, ast_format(arena, concepts->items[i]));
        }
    engine_close(engine);
}

static void conditions_mean_what_their_columns_say(void **state)
{
    const char *game = *state;
    Fixture f;
    fixture_open(&f, game);
    Windows windows = windows_lay_out(&f.arena, &f.program->domain->game, random_rows(&f, 40),
                                      random_rows(&f, 90), (WindowOptions){0});
    TermRequest request = {f.program, arena_format(&f.arena, "use %s\n", game), "picked",
                           windows.state_count, .states = windows.states};
    InventedTerms terms;
    assert_true(invented_terms_make(&f.arena, request, &terms, PRINTING(stderr)));
    Word *all = ARENA_ARRAY(&f.arena, Word, windows.word_count);
    memset(all, 0xff, (size_t)windows.word_count * sizeof(Word));
    ConditionTable table = condition_table_open(&f.arena, &windows, all);
    condition_table_fill(&table, &terms, PRINTING(stderr));
    assert_true(table.columns.count > 1000);
    compare_with_columns(&f, game, &terms, &table);
    condition_table_close(&table);
    engine_close(terms.engine);
    fixture_close(&f);
}

static bool has_motif(const Engine *engine, int concept, PlayedRow row)
{
    for (int i = 0; i < row.count; i++)
        if (engine_rules(engine)->recognizers[concept].test_line(row.moves[i].line,
                                                                 row.moves[i].index))
            return true;
    return false;
}

/* The game's own file, up to its `facts`. */
static const Program *without_facts(Fixture *f, const char *path)
{
    const char *text = f->program->game_source->text, *facts = strstr(text, "\nfacts ");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fwrite(text, 1, facts ? (size_t)(facts - text) : strlen(text), file);
    fclose(file);
    return load_program(&f->arena, &path, 1, PRINTING(stderr));
}

static double recover(Fixture *f, int concept, PlayedRows tests)
{
    const char *path = arena_format(&f->arena, "%s/plain.wyl", getenv("TMPDIR"));
    const char *quoted = arena_format(&f->arena, "\"%s\"", path);
    MotifLesson lesson = {"recovered", without_facts(f, path),
                          .uses = arena_format(&f->arena, "use %s\n", quoted)};
    while (lesson.examples.count < 100 || lesson.others.count < 3000) {
        PlayedRow row = random_row(f);
        bool is_example = has_motif(f->engine, concept, row);
        PlayedRows *rows = is_example ? &lesson.examples : &lesson.others;
        if (rows->count < (is_example ? 100 : 3000))
            ARENA_PUSH(&f->arena, rows->items, rows->count, row);
    }
    LearnedMotif learned;
    assert_true(motif_learn(&f->arena, &lesson, &learned, PRINTING(stderr)));
    Engine *engine = compile(&f->arena, quoted, learned.definitions, learned.concept);
    int agreed = 0, differed = 0;
    for (int i = 0; i < tests.count; i++) {
        bool label = has_motif(f->engine, concept, tests.items[i]);
        bool guess = has_motif(engine, 0, tests.items[i]);
        agreed += label && guess;
        differed += label != guess;
    }
    engine_close(engine);
    if (differed > 0)
        fprintf(stderr, "%s\n", ast_format(&f->arena, learned.concept));
    return 2.0 * agreed / (2 * agreed + differed);
}

static void motifs_are_recovered(void **state)
{
    Fixture f;
    fixture_open(&f, *state);
    PlayedRows tests = random_rows(&f, TEST_ROWS);
    for (int i = 0; i < f.program->target_count; i++) {
        double f1 = recover(&f, i, tests);
        printf("%s: F1 %.3f\n", f.program->targets[i]->name, f1);
        assert_true(f1 >= 0.95);
    }
    fixture_close(&f);
}

int main(int count, char **words)
{
    static char *const games[] = {"chess",        "checkers", "reversi", "connect4",
                                  "breakthrough", "hex",      "shogi"};
    enum { GAME_COUNT = sizeof games / sizeof *games };
    int test_count = count > 1 ? count - 1 : GAME_COUNT;
    struct CMUnitTest tests[test_count];
    for (int i = 0; i < test_count; i++) {
        char *name = count > 1 ? words[i + 1] : games[i];
        tests[i] = (struct CMUnitTest){
            name, count > 1 ? motifs_are_recovered : conditions_mean_what_their_columns_say,
            .initial_state = name};
    }
    return _cmocka_run_group_tests("motif", tests, (size_t)test_count, NULL, NULL);
}
