/* What the front end makes of valid text, and how it finds files. */
#include "compiler/front/bounds.h"
#include "compiler/front/dump.h"
#include "compiler/front/load.h"
#include "compiler/rewrite/rewrite.h"
#include "runtime/memory.h"
#include "tests/support/host.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define GAME "game g board 3 x 3 action pass "

/* The printed program and its targets, or else the errors. */
static const char *outcome(Arena *arena, const Source *source, const char *const *names, int count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const Program *program = source ? load_text(arena, source, algebra_define, PRINTING(out))
                                    : load_program(arena, names, count, PRINTING(out));
    if (program) {
        dump_program(program, out);
        fprintf(out, "%d files; targets:", program->source_count);
        for (int i = 0; i < program->target_count; i++)
            fprintf(out, " %s", program->targets[i]->name);
        fputs(".", out);
    }
    fclose(out);
    const char *copy = arena_copy(arena, text, size + 1);
    free(text);
    return copy;
}

static void assert_gives(const Source *source, const char *const *names, int count,
                         const char *part)
{
    Arena arena = {0};
    const char *text = outcome(&arena, source, names, count);
    if (!strstr(text, part))
        fail_msg("no \"%s\" in:\n%s", part, text);
    arena_free(&arena);
}

static void assert_text_gives(const char *text, const char *part)
{
    assert_gives(&(Source){"test.wyl", text, strlen(text)}, NULL, 0, part);
}

#define ASSERT_NAMES_GIVE(part, ...)                                                               \
    assert_gives(NULL, (const char *[]){__VA_ARGS__},                                              \
                 sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), part)

static void variables_are_bound_as_far_in_as_they_can_be(void **unused)
{
    (void)unused;
    assert_text_gives(GAME "query q when own at a, not (enemy at b, a = b)",
                      "exists[square a.0] (own any at a.0, not exists[square b.1] (enemy");
    assert_text_gives(
        GAME "query q when empty a1, (own at a or enemy at a)",
        "(none at a1, (exists[square a.0] own any at a.0 or exists[square a.0] enemy");
    assert_text_gives(GAME "query q when count(a: own p at a, p != none) > 1",
                      "1 < count(a.0: exists[piece p.1] (own");
    assert_text_gives(GAME "query q when p at a1, count(a: own p at a) >= 2",
                      "exists[piece p.0] (p.0 at a1, 1 < count(a.1: own p.0 at a.1))");
    assert_text_gives(GAME "query q(a, b) when a = b, b = c, empty c", "q(square a.0, square b.1)");
}

static void keywords_can_be_names(void **unused)
{
    (void)unused;
    assert_text_gives(
        "game game board 3x3 pieces flag, x query query(start, end) when x at start, "
        "flag at end action move(set, goal) when query(set, goal) then move set -> goal "
        "action turn turn turn else move goal draw when no move",
        "action move(square set.0, square goal.1) in tier 1");
}

static void conditions_share_variables_with_their_line(void **unused)
{
    (void)unused;
    const char *text = "use chess concept c holds own p at k, p != king, a != k, empty a\n"
                       "exists move(to: a) holds enemy at k";
    assert_text_gives(text, "query holds_0(square k.0, square a.1)\n    when exists[piece p.2]");
    assert_text_gives(text,
                      "holds holds_0(k.1, a.0)\n    exists move(to: a.0)\n    holds holds_1(k.1)");
}

static void what_is_dropped_leaves_no_trace(void **unused)
{
    (void)unused;
    const char *text = "game g extends chess without bishop, double_step, passed, castling\n"
                       "board 6 x 6 start \"rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1\"";
    Arena arena = {0};
    const char *printed = outcome(&arena, &(Source){"test.wyl", text, strlen(text)}, NULL, 0);
    assert_non_null(strstr(printed, "becomes.5 in {knight, rook, queen}"));
    assert_non_null(strstr(printed, "to.2 in {a6, b6, c6, d6, e6, f6}"));
    const char *const gone[] = {"bishop", "passed", "castling", "unmoved", " over."};
    for (size_t i = 0; i < COUNT_OF(gone); i++)
        assert_null(strstr(printed, gone[i]));
    arena_free(&arena);
}

static void a_dropped_name_takes_its_conditions_along(void **unused)
{
    (void)unused;
    scratch_write(
        "base.wyl",
        GAME "pieces man, king flag f set kings = king\n"
             "query royal(p) when p = king query big(p) when p in kings query marked(a) when f(a)\n"
             "goal g when royal(p), own p at a1 or big(q), own q at a or marked(b), empty b\n"
             "         or own r at c3, r != king");
    assert_text_gives("game g extends base without king, f, kings",
                      "goal g()\n    when exists[piece r.4] own r.4 at c3\n");
}

static void a_file_reads_the_same_however_it_was_saved(void **unused)
{
    (void)unused;
    static const char clean[] = "game g\nboard 3 x 3\naction pass\n";
    static const char saved[] = "\xef\xbb\xbfgame\tg # caf\xe9 \0 \"\r\n\r\nboard\xc2\xa0"
                                "3x3 #\raction pass";
    Arena arena = {0};
    assert_string_equal(outcome(&arena, &(Source){"a.wyl", clean, sizeof clean - 1}, NULL, 0),
                        outcome(&arena, &(Source){"a.wyl", saved, sizeof saved - 1}, NULL, 0));
    arena_free(&arena);
    assert_gives(&(Source){"a.wyl", "\xff\xfeg\0", 4}, NULL, 0, "this file is in UTF-16");
    assert_gives(&(Source){"a.wyl", "\0g\0a", 4}, NULL, 0, "this file is in UTF-16");
}

static void an_error_shows_its_place(void **unused)
{
    (void)unused;
    assert_text_gives("\xef\xbb\xbf" GAME "\r\n\tvalid \"\xc3\xa9\" when empty a1, pass\r\n",
                      "test.wyl:2:27: error: unknown query 'pass'\n"
                      "    2 |  valid \"\xc3\xa9\" when empty a1, pass\n"
                      "      |                           ^~~~\n"
                      "hint: 'pass' is an action\n");
}

static void names_choose_the_targets(void **unused)
{
    (void)unused;
    scratch_write("two.wyl",
                  "use chess/skewer concept first exists any concept second holds first");
    ASSERT_NAMES_GIVE("1 files; targets:.", "chess");
    ASSERT_NAMES_GIVE("3 files; targets: first second.", "two.wyl");
    ASSERT_NAMES_GIVE("3 files; targets: second skewer.", "two.wyl:second", "chess/skewer",
                      "./two.wyl:second");
    ASSERT_NAMES_GIVE("no concept named 'secnod'\nhint: did you mean 'second'?", "two.wyl:secnod");
    ASSERT_NAMES_GIVE("hint: did you mean 'chess/skewer'?", "chess/skwer");
    ASSERT_NAMES_GIVE("cannot read 'three.wyl': No such file", "three.wyl");
    ASSERT_NAMES_GIVE("'two.wyl' and 'checkers' are of different games", "two.wyl", "checkers");
}

static void a_copy_of_a_built_in_file_is_that_file(void **unused)
{
    (void)unused;
    ASSERT_NAMES_GIVE("3 files; targets: trap trap_in_2.", "checkers/trap",
                      "domains/checkers/trap_in_2.wyl");
}

static void use_finds_siblings_first(void **unused)
{
    (void)unused;
    mkdir("rules", S_IRWXU);
    scratch_write("rules/chess.wyl", GAME);
    scratch_write("rules/skewer.wyl", "use chess concept mine exists pass");
    scratch_write("rules/both.wyl", "use chess/skewer use \"skewer.wyl\" concept both holds mine");
    scratch_write("chess.wyl", "use chess concept outer exists move");
    ASSERT_NAMES_GIVE("3 files; targets: both.", "rules/both.wyl");
    ASSERT_NAMES_GIVE("2 files; targets: outer.", "chess.wyl");
}

static void a_cycle_of_files_is_refused(void **unused)
{
    (void)unused;
    scratch_write("a.wyl", "game a extends b");
    scratch_write("b.wyl", "game b extends \"./a.wyl\"");
    ASSERT_NAMES_GIVE("b.wyl:1:16: error: './a.wyl' depends on itself", "a.wyl");
}

static void files_are_limited_in_number(void **unused)
{
    (void)unused;
    Arena arena = {0};
    scratch_write("f0.wyl", GAME);
    for (int i = 1; i <= FILE_COUNT_MAX; i++)
        scratch_write(arena_format(&arena, "f%d.wyl", i),
                      arena_format(&arena, "use f%d use f%d", i - 1, i - 1));
    ASSERT_NAMES_GIVE("256 files; targets:.", "f255.wyl");
    ASSERT_NAMES_GIVE("a program may have at most 256 files", "f256.wyl");
    arena_free(&arena);
}

static void files_are_limited_in_size(void **unused)
{
    (void)unused;
    Arena arena = {0};
    scratch_write("most.wyl", arena_format(&arena, "%-*s", FILE_SIZE_MAX, GAME));
    scratch_write("more.wyl", arena_format(&arena, "%-*s", FILE_SIZE_MAX + 1, GAME));
    ASSERT_NAMES_GIVE("1 files; targets:.", "most.wyl");
    ASSERT_NAMES_GIVE("a file may have at most 4194304 bytes", "more.wyl");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_are_bound_as_far_in_as_they_can_be),
        cmocka_unit_test(keywords_can_be_names),
        cmocka_unit_test(conditions_share_variables_with_their_line),
        cmocka_unit_test(what_is_dropped_leaves_no_trace),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(an_error_shows_its_place),
        cmocka_unit_test(a_copy_of_a_built_in_file_is_that_file),
        SCRATCH_TEST(a_dropped_name_takes_its_conditions_along),
        SCRATCH_TEST(names_choose_the_targets),
        SCRATCH_TEST(use_finds_siblings_first),
        SCRATCH_TEST(a_cycle_of_files_is_refused),
        SCRATCH_TEST(files_are_limited_in_number),
        SCRATCH_TEST(files_are_limited_in_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
