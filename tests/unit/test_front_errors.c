/* Runs the cases of tests/errors/. Each follows a line `#---`, and must give just the messages of
 * its `#> ` lines, without the file's name and the excerpts of its text.
 *
 * A case that holds `@[N:TEXT]` is about a limit. TEXT is written N times, with `$i` counting from
 * 1 and `$j` from 2; after it, `$n` is N and `$m` is one more. That must load, and the messages are
 * those for N + 1. With an argument, this prints that file with the messages that it now gives. */
#include "compiler/front/load.h"
#include "compiler/rewrite/rewrite.h"
#include "runtime/memory.h"
#include "tests/support/host.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char OPENING[] = "#---\n", EXPECTED[] = "#> ", PATH[] = "case.wyl";

static void expand(FILE *out, const char *text, const char *end, int extra, int index)
{
    for (; text < end; text++) {
        if (*text == '$') {
            text++;
            fprintf(out, "%d", index + (*text == 'j' || *text == 'm'));
        } else if (*text == '@') {
            char *colon = NULL;
            index = (int)strtol(text + 2, &colon, 10) + extra;
            text = strchr(colon, ']');
            for (int i = 1; i <= index; i++)
                expand(out, colon + 1, text, extra, i);
        } else {
            fputc(*text, out);
        }
    }
}

/* What a case prints, as `#> ` lines. */
static char *messages_of(Arena *arena, const char *text, const char *end, int extra)
{
    char *source = NULL, *errors = NULL, *messages = "";
    size_t length = 0, size = 0;
    FILE *out = open_memstream(&source, &length);
    expand(out, text, end, extra, 0);
    fclose(out);
    out = open_memstream(&errors, &size);
    const Program *program =
        load_text(arena, &(Source){PATH, source, length}, algebra_define, PRINTING(out));
    fclose(out);
    assert_true(!program == (size > 0));

    for (char *rest = errors, *line; (line = strsep(&rest, "\n")) && *line;)
        if (strstr(line, " | ") != line + strspn(line, " 0123456789") - 1)
            messages = arena_format(arena, "%s%s%s\n", messages, EXPECTED,
                                    line + (strstr(line, PATH) == line ? sizeof PATH : 0));
    free(source);
    free(errors);
    return messages;
}

/* The file as it should be. */
static char *replay(Arena *arena, char *file)
{
    char *rest = strstr(file, OPENING);
    char *result = arena_format(arena, "%.*s", (int)(rest - file), file);
    while (rest) {
        const char *text = rest + strlen(OPENING);
        rest = strstr(text, OPENING);
        const char *end = rest ? rest - 1 : text + strlen(text), *expected = strstr(text, EXPECTED);
        if (expected && expected < end)
            end = expected;
        if (memchr(text, '@', (size_t)(end - text)))
            assert_string_equal(messages_of(arena, text, end, 0), "");
        const char *messages = messages_of(arena, text, end, 1);
        assert_string_not_equal(messages, "");
        result = arena_format(arena, "%s%s%.*s%s%s", result, OPENING, (int)(end - text), text,
                              messages, rest ? "\n" : "");
    }
    return result;
}

static void run_file(const char *path, bool print)
{
    char *file = scratch_read(path);
    Arena arena = {0};
    const char *result = replay(&arena, file);
    size_t same = 0;
    while (file[same] && file[same] == result[same])
        same++;
    if (print)
        fputs(result, stdout);
    else if (file[same] != result[same])
        fail_msg("%s has\n%.200s\nbut wyl gives\n%.200s", path, file + same, result + same);
    arena_free(&arena);
    free(file);
}

static void cases_give_their_messages(void **path)
{
    run_file(*path, false);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        run_file(argv[1], true);
        return 0;
    }
    glob_t files;
    glob("tests/errors/*.wyl", 0, NULL, &files);
    struct CMUnitTest *tests = memory_new(files.gl_pathc, sizeof *tests);
    for (size_t i = 0; i < files.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){files.gl_pathv[i], cases_give_their_messages,
                                       .initial_state = files.gl_pathv[i]};
    int failed = _cmocka_run_group_tests("errors", tests, files.gl_pathc, NULL, NULL);
    free(tests);
    globfree(&files);
    return failed;
}
