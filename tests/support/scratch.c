#include "tests/support/scratch.h"

#include "runtime/memory.h"
#include "tests/support/unit.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    char before[PATH_MAX], folder[PATH_MAX];
} Scratch;

int scratch_enter(void **state)
{
    Scratch *scratch = *state = memory_new(1, sizeof *scratch);
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch->folder, PATH_MAX, "%s/wyl-test-XXXXXX", temporary ? temporary : P_tmpdir);
    return getcwd(scratch->before, PATH_MAX) && mkdtemp(scratch->folder) ? chdir(scratch->folder)
                                                                         : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    Scratch *scratch = *state;
    int failed =
        chdir(scratch->before) || nftw(scratch->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(scratch);
    return failed;
}

void scratch_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

char *scratch_read(const char *path)
{
    FILE *file = fopen(path, "r");
    struct stat status = {0};
    assert_true(file && !stat(path, &status));
    char *text = memory_new((size_t)status.st_size + 1, 1);
    assert_int_equal(fread(text, 1, (size_t)status.st_size, file), status.st_size);
    fclose(file);
    return text;
}

void scratch_assert_text(const char *path, const char *text)
{
    char *found = scratch_read(path);
    assert_string_equal(found, text);
    free(found);
}

size_t scratch_count(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}
