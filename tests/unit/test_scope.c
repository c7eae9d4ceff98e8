/* Spaces index each position once, and generation, with its pruning and symmetries, finds just what
 * a test of each position does. The concepts are random ones, and so are most of the games.
 * SEEDS=FIRST-LAST in the environment tries other games. */
#include "compiler/enumerate/verdicts.h"

#include "compiler/api/driver.h"
#include "compiler/enumerate/symmetry.h"
#include "compiler/front/ast.h"
#include "compiler/front/load.h"
#include "compiler/interp/interpreter.h"
#include "runtime/memory.h"
#include "runtime/notation/position.h"
#include "runtime/state.h"
#include "tests/support/host.h"
#include "tests/support/random_concepts.h"
#include "tests/support/random_games.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { CONCEPTS = 10, POSITIONS = 100, GAMES = 40, CONCEPTS_OF_GAME = 20 };

#define NODE_NAME_OF(kind) #kind,
static const char *const node_names[] = {NODE_KINDS(NODE_NAME_OF)};

/* What the random programs have had in them. */
typedef struct {
    bool nodes[COUNT_OF(node_names)];
    GrammarCoverage grammar;
    int concepts, telling; /* those that were true of some positions and false of others */
    int reduced,
        unreduced; /* of those, in a game with symmetries: the concept keeps one, or none */
} Coverage;

static const Program *load(Arena *arena, const char *name)
{
    const Program *program = load_program(arena, &name, 1, PRINTING(stderr));
    assert_non_null(program);
    return program;
}

static Material material_named(const Game *game, const char *text)
{
    Material material;
    MaterialText written;
    assert_true(material_parse(game, text, &material, &(ErrorText){0}));
    assert_string_equal(material_write(game, &material, written), text);
    return material;
}

static void check_space(const char *name, const char *text, uint64_t expected)
{
    Arena arena = {0};
    const Game *game = &load(&arena, name)->domain->game;
    Material material = material_named(game, text);
    Space space;
    space_open(&space, game, &material, 1);
    uint64_t count = 0;
    for (uint64_t index = 0; index < space.size; index++) {
        State state;
        if (!space_state(&space, index, state))
            continue;
        Material found = material_of(game, state);
        assert_true(material_equal(&found, &material) && space_holds(&space, state));
        assert_int_equal(space_index(&space, state, NULL), index);
        count++;
    }
    assert_int_equal(count, expected);
    arena_free(&arena);
}

static void each_position_has_one_index(void **unused)
{
    (void)unused;
    check_space("tictactoe", "v", 1);
    check_space("tictactoe", "x4vooo", UINT64_C(126) * 10);
    check_space("checkers", "KKvM", UINT64_C(496) * 30);
    check_space("gomoku", "xxv", UINT64_C(225) * 224 / 2);
}

/* A king in the triangle a1-d4-a4, the other king anywhere, and two like knights. */
static void a_folded_space_indexes_states_and_piece_lists_alike(void **unused)
{
    (void)unused;
    Arena arena = {0};
    const Game *game = &load(&arena, "chess")->domain->game;
    Material material = material_named(game, "KNNvK");
    Bits triangle = {0};
    for (int square = 0; square < 32; square++)
        if (square % 8 <= square / 8)
            bits_add(&triangle, square);
    Space space;
    space_open(&space, game, &material, 0);
    space_fold(&space, 0, &triangle);
    assert_int_equal(space.size, 10 * 64 * (64 * 63 / 2));
    for (uint64_t index = 0; index < space.size; index += 7) {
        State state;
        if (!space_state(&space, index, state))
            continue;
        Word kings = *state_plane(game, state, game_piece_plane(space.digits[0].piece));
        Word own = state[PLANE_OWN], knights = own & ~kings;
        uint16_t list[] = {__builtin_ctzll(own & kings), __builtin_ctzll(knights),
                           63 - __builtin_clzll(knights), __builtin_ctzll(state[PLANE_ENEMY])};
        assert_true(bits_has(&triangle, list[0]));
        assert_int_equal(space_index(&space, state, NULL), index);
        assert_int_equal(space_list_index(&space, list), index);
    }
    arena_free(&arena);
}

static const Program *load_rules(Arena *arena, const char *text)
{
    Source source = {"random.wyl", text, strlen(text)};
    const Program *program =
        load_source(arena, arena_copy(arena, &source, sizeof source), PRINTING(stderr));
    assert_non_null(program);
    return program;
}

static int count_symmetries(const Program *program, int target, const char *material_text)
{
    Material material = material_named(&program->domain->game, material_text);
    Symmetries group;
    symmetry_find(&group, program, program->targets[target], &material);
    return group.count;
}

static void symmetries_that_hold_are_kept(void **unused)
{
    (void)unused;
    static const struct {
        const char *condition;
        int symmetries;
    } cases[] = {
        {"distance(a, b) = 2", 8},
        {"distance(a, b, leaps) = 2", 8},
        {"abs(file(a) - file(b)) + abs(rank(b) - rank(a)) = 3", 8},
        {"min(min(file(a), 9 - file(a)), min(9 - rank(a), rank(a))) = 1, a != b", 8},
        {"a -around-> b", 8},
        {"abs(file(a) - file(b)) = 2", 4},
        {"file(a) = file(b)", 4},
        {"rank(a) > rank(b)", 2},
        {"file(a) > file(b)", 2},
        {"distance(a, b, north) = 2", 2},
        {"distance(a, b, nne) = 2", 1},
        {"distance(a, c2) = distance(a, b)", 1},
        {"file(a) > file(b), rank(a) > rank(b)", 1},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            arena_format(&arena, "use chess concept c holds own king at a, enemy king at b, %s",
                         cases[i].condition);
        assert_int_equal(count_symmetries(load_rules(&arena, text), 0, "KvK"), cases[i].symmetries);
    }
    assert_int_equal(count_symmetries(load(&arena, "chess/kpk_win"), 0, "KPvK"), 2);
    assert_int_equal(count_symmetries(load(&arena, "chess/pawn_square"), 0, "KPvK"), 2);
    assert_int_equal(count_symmetries(load(&arena, "chess/krk_mated_within_10"), 0, "KRvK"), 8);
    assert_int_equal(count_symmetries(load(&arena, "chess/krkn_lost_3"), 0, "KRvKN"), 8);
    assert_int_equal(count_symmetries(load(&arena, "chess/knight_fork"), 0, "KQvKN"), 8);
    assert_int_equal(count_symmetries(load(&arena, "tictactoe/fork"), 0, "xxvo"), 8);
    arena_free(&arena);
}

static void cover_node(Coverage *coverage, const Node *node)
{
    if (!node)
        return;
    coverage->nodes[node->kind] = true;
    const Node *parts[] = {node->name, node->left, node->right, node->body};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        cover_node(coverage, parts[i]);
    NODE_EACH (item, node)
        cover_node(coverage, item);
}

static void cover_program(Coverage *coverage, Arena *arena, const Program *program)
{
    for (int i = 0; i < program->source_count; i++)
        cover_node(coverage, ast_parse(arena, program->sources[i], PRINTING(stderr)));
}

/* One concept's generated verdicts, while they are compared with those of each position. */
typedef struct {
    Enumeration enumeration;
    bool interprets; /* or else it asks the recognizer */
    FixpointCache fixpoints;
    uint64_t counts[2]; /* by verdict */
} Comparison;

static Verdict test_alone(Comparison *comparison, const Word *state)
{
    const Enumeration *enumeration = &comparison->enumeration;
    const Rules *rules = rules_current(enumeration->rules);
    if (!comparison->interprets)
        return recognizer_verdict(&rules->recognizers[enumeration->target], state);
    return interpreter_test_cached(&comparison->fixpoints, enumeration->program, rules,
                                   enumeration->program->targets[enumeration->target], state,
                                   INTERPRETER_BUDGET);
}

static void fail_at(const Enumeration *enumeration, const Word *state)
{
    const Program *program = enumeration->program;
    Span rule = program->targets[enumeration->target]->rule;
    PositionText text;
    position_format(&program->domain->game, state, 1, text);
    fail_msg("in the game %s, generation is wrong on \"%s\" for\n%.*s", program->domain->game.name,
             text, (int)(rule.end - rule.begin), rule.source->text + rule.begin);
}

static bool compare_space(void *context, const Verdicts *verdicts)
{
    Comparison *comparison = context;
    const Rules *rules = rules_current(comparison->enumeration.rules);
    for (uint64_t i = 0; i < verdicts->space.size; i++) {
        State state;
        bool listed = verdicts_has(verdicts->instances, i);
        if (!space_state(&verdicts->space, i, state) || rules->invalid(state)) {
            assert_false(listed);
            continue;
        }
        if (test_alone(comparison, state) != (listed ? VERDICT_TRUE : VERDICT_FALSE))
            fail_at(&comparison->enumeration, state);
        comparison->counts[listed]++;
    }
    return true;
}

/* Compares every concept on every position of the materials. Returns how many had both verdicts. */
static int compare_scope(Coverage *coverage, const Program *program, const char *const *materials,
                         bool interprets)
{
    Arena arena = {0};
    Scope scope = {0};
    for (const char *const *text = materials; *text; text++) {
        Material material = material_named(&program->domain->game, *text);
        assert_true(scope_add(&arena, &scope, program->domain, &material, &(ErrorText){0}));
    }
    Engine *engine =
        driver_open_engine(program, VERDICTS_PARTS | INTERPRETER_PARTS, PRINTING(stderr));
    assert_non_null(engine);
    int before = coverage->telling;
    for (int i = 0; i < program->target_count; i++) {
        Comparison comparison = {{program, engine_source(engine), i, 1, .only_instances = true,
                                  .host = PRINTING(stderr)},
                                 .interprets = interprets};
        verdicts_each(&comparison.enumeration, &scope, compare_space, &comparison);
        fixpoint_cache_free(&comparison.fixpoints);
        bool telling = comparison.counts[false] && comparison.counts[true];
        coverage->concepts++;
        coverage->telling += telling;
        if (telling && program->domain->symmetry_count)
            ++*(count_symmetries(program, i, *materials) > 1 ? &coverage->reduced
                                                             : &coverage->unreduced);
    }
    cover_program(coverage, &arena, program);
    engine_close(engine);
    arena_free(&arena);
    return coverage->telling - before;
}

static const Program *draw_concepts(Arena *arena, const Program *game, unsigned seed)
{
    Engine *engine = driver_open_engine(game, INTERPRETER_PARTS, PRINTING_WITH_LIBTCC);
    assert_non_null(engine);
    RandomPool pool = {arena, game, engine_rules(engine), .seed = seed};
    random_positions(&pool, POSITIONS);
    const char *text = random_concepts(&pool, CONCEPTS);
    engine_close(engine);
    return load_rules(arena, text);
}

static void try_built_in(Coverage *coverage, const char *name, const char *material, unsigned seed)
{
    Arena arena = {0};
    const Program *program = draw_concepts(&arena, load(&arena, name), seed);
    assert_true(compare_scope(coverage, program, (const char *[]){material, NULL}, false) > 0);
    arena_free(&arena);
}

/* AvB and BvA are each other's colours swapped, and so is AvA its own. */
static void try_random_game(Coverage *coverage, unsigned seed)
{
    char *text;
    size_t size;
    FILE *out = memory_check(open_memstream(&text, &size));
    random_game_print(seed, true, CONCEPTS_OF_GAME, &coverage->grammar, out);
    fclose(out);
    Arena arena = {0};
    compare_scope(coverage, load_rules(&arena, text),
                  (const char *[]){"AvA", "AvB", "BvA", "AAvA", NULL}, true);
    arena_free(&arena);
    free(text);
}

/* Domains of terms have no scopes, and examples are no part of what a concept means. The parser
 * never makes a node for a comment or a blank line. */
static void assert_whole_language(const Coverage *coverage)
{
    for (size_t kind = 0; kind < COUNT_OF(node_names); kind++) {
        bool exempt = (kind >= NODE_TERMS && kind <= NODE_PREIMAGE) || kind == NODE_EXAMPLE ||
                      kind == NODE_NEAR_MISS || kind == NODE_COMMENT || kind == NODE_BLANK_LINE;
        if (!coverage->nodes[kind] && !exempt)
            fail_msg("no random program has a node of the kind %s", node_names[kind]);
    }
    const Production *unused = random_game_unused(&coverage->grammar);
    if (unused)
        fail_msg("no random game has the %s \"%s\"", unused->symbol, unused->text);
}

static void generation_is_exact(void **unused)
{
    (void)unused;
    Coverage coverage = {0};
    for (unsigned seed = 1; seed <= 3; seed++) {
        try_built_in(&coverage, "checkers", "KMvM", seed);
        try_built_in(&coverage, "tictactoe", "xxxvoo", seed);
    }
    try_built_in(&coverage, "losalamos", "KQvK", 1);
    try_built_in(&coverage, "racingkings", "KvK", 1);
    try_built_in(&coverage, "connect4", "xxvo", 1);

    unsigned first = 1, last = GAMES;
    const char *seeds = getenv("SEEDS");
    if (seeds)
        assert_int_equal(sscanf(seeds, "%u-%u", &first, &last), 2);
    for (unsigned seed = first; seed <= last; seed++)
        try_random_game(&coverage, seed);
    printf("%d concepts, %d both true and false; %d keep a symmetry, %d break all\n",
           coverage.concepts, coverage.telling, coverage.reduced, coverage.unreduced);
    assert_true(3 * coverage.telling > coverage.concepts);
    assert_true(10 * coverage.reduced > coverage.telling);
    assert_true(10 * coverage.unreduced > coverage.telling);

    /* A position is generated without moves, but these concepts also have `any(slots)` and `sum`.
     */
    coverage.grammar.played = true;
    for (unsigned seed = first; seed <= last; seed += 2)
        try_random_game(&coverage, seed);
    coverage.grammar.played = false;
    if (!seeds)
        assert_whole_language(&coverage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_position_has_one_index),
        cmocka_unit_test(a_folded_space_indexes_states_and_piece_lists_alike),
        cmocka_unit_test(symmetries_that_hold_are_kept), cmocka_unit_test(generation_is_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
