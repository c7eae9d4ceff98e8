/* A temporary folder for one test, and helpers for the files in it. Any error fails the test. */
#ifndef WYL_TESTS_SCRATCH_H
#define WYL_TESTS_SCRATCH_H

#include <stddef.h>

/* cmocka's set-up and tear-down. Between them, the working directory is the folder. */
int scratch_enter(void **state);
int scratch_leave(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

void scratch_write(const char *path, const char *text);
/* The text of any file. Release it with free(). */
char *scratch_read(const char *path);

void scratch_assert_text(const char *path, const char *text);

/* How many paths match a shell pattern. */
size_t scratch_count(const char *pattern);

#endif
