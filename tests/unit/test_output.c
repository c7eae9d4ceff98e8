/* Output files are written whole or not at all. */
#include "compiler/output/output.h"

#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool put(const char *path, const char *text)
{
    Output output;
    fputs(text, output_open(&output, &(Destination){.path = path, .force = true}));
    return output_commit(&output, &(Host){0});
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void assert_untouched(void)
{
    scratch_assert_text("file", "old");
    assert_int_equal(scratch_count("*") + scratch_count(".[!.]*"), 1);
}

static void permissions_come_from_the_umask_or_the_old_file(void **state)
{
    (void)state;
    umask(027);
    assert_true(put("file", "old"));
    assert_int_equal(mode_of("file"), S_IFREG | 0640);
    chmod("file", 0604);
    assert_true(put("file", "new"));
    assert_int_equal(mode_of("file"), S_IFREG | 0604);
    scratch_assert_text("file", "new");
}

static void nothing_is_written_before_the_commit(void **state)
{
    (void)state;
    scratch_write("file", "old");
    Output output;
    fputs("new", output_open(&output, &(Destination){.path = "file"}));
    fflush(output.stream);
    assert_untouched();
    output_discard(&output);
    assert_untouched();
}

/* The limit fails the write half way, and sends a signal that ends the process. */
static void a_fatal_signal_during_the_write_leaves_the_old_file(void **state)
{
    (void)state;
    scratch_write("file", "old");
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        signal(SIGXFSZ, SIG_DFL);
        _exit(put("file", "more than fits"));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_untouched();
}

static void links_are_followed_even_to_a_new_file(void **state)
{
    (void)state;
    mkdir("folder", S_IRWXU);
    assert_int_equal(symlink("folder/inner", "outer") + symlink("file", "folder/inner"), 0);
    assert_true(put("outer", "first"));
    assert_true(put("outer", "second"));
    scratch_assert_text("folder/file", "second");
    assert_true(S_ISLNK(mode_of("outer")) && S_ISLNK(mode_of("folder/inner")));
    assert_true(output_collides("outer", "folder/file"));
    assert_false(output_collides("outer", "folder"));
}

static void a_pipe_is_written_in_place(void **state)
{
    (void)state;
    char text[8] = "";
    assert_int_equal(mkfifo("pipe", S_IRWXU), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(put("pipe", "text"));
    assert_int_equal(read(reader, text, sizeof text - 1), 4);
    assert_string_equal(text, "text");
    close(reader);
}

static void impossible_places_are_refused(void **state)
{
    (void)state;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(put("loop", "text"));
    assert_false(put("absent/file", "text"));
    assert_false(put(".", "text"));
    assert_false(put("", "text"));
    assert_int_equal(scratch_count(".[!.]*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(permissions_come_from_the_umask_or_the_old_file),
        SCRATCH_TEST(nothing_is_written_before_the_commit),
        SCRATCH_TEST(a_fatal_signal_during_the_write_leaves_the_old_file),
        SCRATCH_TEST(links_are_followed_even_to_a_new_file),
        SCRATCH_TEST(a_pipe_is_written_in_place),
        SCRATCH_TEST(impossible_places_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
