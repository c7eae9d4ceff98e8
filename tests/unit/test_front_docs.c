/* Every example of docs/language.md loads. */
#include "compiler/front/load.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

static void every_example_loads(void **unused)
{
    (void)unused;
    static const char opening[] = "```wyl\n";
    FILE *in = fopen("docs/language.md", "r");
    char *page = NULL;
    assert_true(in && getdelim(&page, &(size_t){0}, '\0', in) > 0);
    fclose(in);

    int count = 0;
    for (const char *at = page; (at = strstr(at, opening)); count++) {
        at += strlen(opening);
        Source source = {"example.wyl", at, (size_t)(strstr(at, "```") - at)};
        Arena arena = {0};
        assert_non_null(load_source(&arena, &source, stderr));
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
