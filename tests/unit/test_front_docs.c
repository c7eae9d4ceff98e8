/* Every example of docs/reference/language.md loads. */
#include "compiler/front/load.h"
#include "compiler/rewrite/rewrite.h"
#include "tests/support/host.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

static void every_example_loads(void **unused)
{
    (void)unused;
    static const char opening[] = "```wyl\n";
    char *page = scratch_read("docs/reference/language.md");

    int count = 0;
    for (const char *at = page; (at = strstr(at, opening)); count++) {
        at += strlen(opening);
        Source source = {"example.wyl", at, (size_t)(strstr(at, "```") - at)};
        Arena arena = {0};
        assert_non_null(load_text(&arena, &source, algebra_define, PRINTING(stderr)));
        arena_free(&arena);
    }
    assert_true(count >= 10);
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_example_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
