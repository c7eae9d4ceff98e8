/* A limit that is raised while a match is explained or printed is one error with its place, in
 * whichever thread, and the scan goes on. */
#include "runtime/scan/scan.h"

#include "compiler/front/load.h"
#include "compiler/jit/jit.h"
#include "runtime/text.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

enum { FILE_COUNT = 12 }; /* enough to start the threads */

static void *open_nothing(const Scan *scan)
{
    (void)scan;
    return NULL;
}

static bool explain_all_but_line_2(void *thread, MatchDraft *draft)
{
    (void)thread;
    if (draft->at.place.line == 2)
        limit_raise(LIMIT_BUDGET);
    return true;
}

static void print_all_but_line_3(const Match *match)
{
    if (match->at.place.line == 3)
        limit_raise(LIMIT_BUDGET);
    fprintf(match->scan->out, "match %d\n", (int)match->at.place.line);
}

static void each_limit_costs_one_match(void **state)
{
    (void)state;
    Arena arena = {0};
    Text printed = {.arena = &arena}, expected = {.arena = &arena};
    FILE *out = text_stream(&printed);
    Host host = host_printing(out);
    const char *name = "checkers/trap", *paths[FILE_COUNT];
    scratch_write("a.fen", "B:W10:BK2\nB:W10:BK2\nB:W10:BK2\nB:W10:BK2\n");
    for (int i = 0; i < FILE_COUNT; i++) {
        paths[i] = "a.fen";
        text_add(&expected, "match 1\na.fen:2: error: the search stopped at its budget\n"
                            "a.fen:3: error: the search stopped at its budget\nmatch 4\n");
    }
    Engine *engine = jit_open(load_program(&arena, &name, 1, &host), SCAN_PARTS, &host);
    ScanResult result = scan_run(
        &(Scan){engine_source(engine), 1, &name, paths, FILE_COUNT, .threads = 3,
                .format = &(ScanFormat){.match = print_all_but_line_3}, .out = out, .host = &host,
                .hooks = {.open = open_nothing, .prove = explain_all_but_line_2}});
    fclose(out);
    assert_true(result.failed);
    assert_string_equal(text_string(&printed), text_string(&expected));
    engine_close(engine);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(each_limit_costs_one_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
