/* The printer of the rule language. A round trip parses a text, prints the tree and parses that:
 * the two trees must be equal, and must print alike. */
#include "compiler/front/ast_build.h"
#include "compiler/front/ast_format.h"
#include "runtime/memory.h"
#include "tests/support/host.h"
#include "tests/support/random_games.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { KIND_COUNT = NODE_NEAR_MISS + 1, RANDOM_GAMES = 100 };

/* The constructs that the project's own files lack, and every place that needs brackets. */
static const char RARE_SYNTAX[] =
    "game g extends \"a \\\"b\\\" \\\\ c\" without a, \"b, c\" board 3 x 3 except {a1, b2} only a\n"
    "worth a = -1, b = +2 notation n a = -1, b = \"x\" counter c each flag f(s) for one move\n"
    "turn longest a, b else c symmetry s when a draw when a\n"
    "set s = {a, b} except {rank 1..last - 1 only file a..last}\n"
    "number n(a = {b, c}) = -(a - (b + c)) - (-1) + own (own k)\n"
    "query q when (a or b), (c, d) or (e or f) or not (a, b), not x in s, (a < b) = c, f((a, b))\n"
    "query r when a -d 2-> b through own -{d, e}->> c through (own k) ~d~> e through empty, {a}\n"
    "action a when l: a chain a -> b gathering c may stop\n"
    "  then convert a where (a, b) and count(s: a, b) > 1 or c, unflag f at rank 1\n"
    "  always set own c = 1 leaving last a(to: s in {a, b}, from: (a in b), by: (a + 1 in b))\n"
    "rule r: -(2) - -2 * (-2)^-(a^b)^c / (a / b) -> --a when (a + b) mod 2 = 1, -a mod 2 != 0\n"
    "concept c holds (a or b) forall any unless g best a or forces (a, b) within 2 by m\n"
    "  suffers g material a, \"b\" near_miss \"x\"\n";

static const Node *parse(Arena *arena, const char *text, const Host *host)
{
    Source source = {"test.wyl", text, strlen(text)};
    return ast_parse(arena, arena_copy(arena, &source, sizeof source), host);
}

static bool equal(const Node *a, const Node *b, bool *seen)
{
    if (!a || !b)
        return a == b;
    seen[a->kind] = true;
    if (a->kind != b->kind || a->value != b->value || a->count != b->count ||
        !a->text != !b->text || (a->text && strcmp(a->text, b->text) != 0))
        return false;
    for (int i = 0; i < a->count; i++)
        if (!equal(a->items[i], b->items[i], seen))
            return false;
    return equal(a->name, b->name, seen) && equal(a->left, b->left, seen) &&
           equal(a->right, b->right, seen) && equal(a->body, b->body, seen);
}

static void assert_round_trip(Arena *arena, const Node *tree, bool *seen)
{
    assert_non_null(tree);
    const char *(*const layouts[])(Arena *, const Node *) = {ast_format, ast_format_unaligned};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const char *text = layouts[i](arena, tree);
        const Node *again = parse(arena, text, PRINTING(stderr));
        if (!equal(tree, again, seen))
            fail_msg("this does not parse to the tree that it was printed from:\n%s", text);
        assert_string_equal(layouts[i](arena, again), text);
    }
}

static char *read_file(Arena *arena, const char *path)
{
    Text text = {.arena = arena};
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(&text, block, size);
    fclose(file);
    return text.bytes;
}

/* A file of tests/errors/ holds many cases, of which only some are free of syntax errors. */
static void round_trip_cases(Arena *arena, char *text, bool *seen)
{
    for (char *next; text; text = next) {
        next = strstr(text, "\n#---");
        if (next)
            *next++ = '\0';
        const Node *tree = parse(arena, text, &(Host){0});
        if (tree)
            assert_round_trip(arena, tree, seen);
    }
}

static void every_file_and_kind_of_node_survives_a_round_trip(void **state)
{
    (void)state;
    Arena arena = {0};
    bool seen[KIND_COUNT] = {false};
    glob_t found;
    assert_int_equal(glob("{domains,tests}/{*,*/*}/*.wyl", GLOB_BRACE, NULL, &found), 0);
    for (char **path = found.gl_pathv; *path; path++) {
        char *text = read_file(&arena, *path);
        if (strstr(*path, "tests/errors/"))
            round_trip_cases(&arena, text, seen);
        else
            assert_round_trip(&arena, parse(&arena, text, PRINTING(stderr)), seen);
    }
    globfree(&found);
    assert_round_trip(&arena, parse(&arena, RARE_SYNTAX, PRINTING(stderr)), seen);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (!seen[kind])
            fail_msg("no text has a node of kind %d", kind);
    arena_free(&arena);
}

static void random_programs_survive_a_round_trip(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= RANDOM_GAMES; seed++) {
        Arena arena = {0};
        Text text = {.arena = &arena};
        FILE *out = text_stream(&text);
        random_game_print(seed, seed % 2, 5, &(GrammarCoverage){0}, out);
        fclose(out);
        assert_round_trip(&arena, parse(&arena, text.bytes, PRINTING(stderr)),
                          (bool[KIND_COUNT]){0});
        arena_free(&arena);
    }
}

static void built_trees_get_the_brackets_that_they_need(void **state)
{
    (void)state;
    Arena *arena = &(Arena){0};
    const Node *a = ast_name(arena, "a"), *b = ast_name(arena, "b"), *up = ast_name(arena, "up");
    const Node *arrows = ast_arrow(arena, ast_arrow(arena, a, NODE_STEP, up, b), NODE_RAY, up, a);
    const Node *count = ast_count(arena, "b", ast_at(arena, NODE_ENEMY, "king", b));
    const Node *sum = ast_binary(arena, NODE_ADD, count, ast_number(arena, -1));
    const Node *test = ast_compare(arena, ast_binary(arena, NODE_SUBTRACT, a, sum), "<", b);
    const Node *either = ast_or(arena, ast_at(arena, NODE_EMPTY, NULL, a), ast_or(arena, a, b));
    const Node *rest = ast_on_new_line(arena, ast_and(arena, either, test));
    const Node *query = ast_define(arena, NODE_QUERY, AST_CALL(arena, "q", a, NULL),
                                   ast_and(arena, ast_and(arena, NULL, arrows), rest));
    assert_string_equal(ast_format(arena, query),
                        "query q(a)\n"
                        "    when a -up-> b -up->> a,\n"
                        "         (empty a or a or b), a - (count(b: enemy king at b) + (-1)) < b");
    arena_free(arena);
}

#define LONG "a_name_that_takes_up_many_columns_of_text"

static void steps_are_aligned_and_long_lines_are_broken(void **state)
{
    (void)state;
    static const char text[] = "query q\n"
                               "    when " LONG ", " LONG ",\n"
                               "         " LONG "\n"
                               "concept c\n"
                               "    exists move(from: " LONG ",\n"
                               "                to: " LONG ")\n"
                               "or\n"
                               "    goal   loss\n"
                               "\n"
                               "    example \"" LONG ", " LONG ", " LONG "\"";
    Arena arena = {0};
    assert_string_equal(ast_format(&arena, parse(&arena, text, PRINTING(stderr))), text);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_and_kind_of_node_survives_a_round_trip),
        cmocka_unit_test(random_programs_survive_a_round_trip),
        cmocka_unit_test(built_trees_get_the_brackets_that_they_need),
        cmocka_unit_test(steps_are_aligned_and_long_lines_are_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
