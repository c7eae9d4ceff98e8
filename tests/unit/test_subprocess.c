#include "compiler/support/subprocess.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 60 * 1000, THREADS = 4 };

/* Starts a child, writes that child's id to the file `pid`, and waits. */
#define LINGER "sleep 100 & echo $! >draft; mv draft pid; wait"

static Subprocess start(const char *script, int output, int detached_seconds)
{
    char *words[] = {"/bin/sh", "-c", (char *)script, NULL};
    return subprocess_start(&(SubprocessRequest){.arguments = words,
                                                 .input = "text\n",
                                                 .input_size = 5,
                                                 .output = output,
                                                 .detached_seconds = detached_seconds});
}

static bool succeeds(const char *script)
{
    Subprocess process = start(script, STDERR_FILENO, 0);
    return subprocess_wait(&process, PATIENCE_MS) && process.succeeded;
}

#define WAIT_UNTIL(condition)                                                                      \
    for (int waited = 0; !(condition); waited += 5, poll(NULL, 0, 5))                              \
    assert_true(waited < PATIENCE_MS)

static pid_t lingering(void)
{
    WAIT_UNTIL(scratch_count("pid"));
    char *text = scratch_read("pid");
    pid_t pid = (pid_t)strtol(text, NULL, 10);
    free(text);
    return pid;
}

static void assert_no_child(void)
{
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void it_has_its_input_and_output(void **state)
{
    (void)state;
    int output = open("output", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    Subprocess process = start("cat; echo error >&2", output, 0);
    close(output);
    assert_true(subprocess_wait(&process, PATIENCE_MS) && process.succeeded);
    scratch_assert_text("output", "text\nerror\n");
    assert_no_child();
}

static void the_outcome_is_known_whether_or_not_sigchld_is_ignored(void **state)
{
    (void)state;
    for (int ignored = 0; ignored < 2; ignored++) {
        signal(SIGCHLD, ignored ? SIG_IGN : SIG_DFL);
        assert_true(succeeds("true"));
        assert_false(succeeds("exit 1"));
        assert_false(succeeds("kill -KILL $$"));
        Subprocess none =
            subprocess_start(&(SubprocessRequest){.arguments = (char *[]){"./none", NULL}});
        assert_true(subprocess_wait(&none, PATIENCE_MS) && !none.succeeded);
        assert_true(signal(SIGCHLD, SIG_DFL) == (ignored ? SIG_IGN : SIG_DFL));
        assert_no_child();
    }
}

static void *run_several(void *correct)
{
    for (int i = 0; i < 10; i++)
        *(int *)correct += succeeds(i % 2 ? "true" : "false") == i % 2;
    return NULL;
}

static void threads_get_their_own_outcomes(void **state)
{
    (void)state;
    pthread_t threads[THREADS];
    int correct[THREADS] = {0};
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_several, &correct[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(correct[i], 10);
    }
    assert_no_child();
}

static void stopping_ends_even_what_ignores_sigterm(void **state)
{
    (void)state;
    Subprocess process = start("trap '' TERM; " LINGER, STDERR_FILENO, 0);
    pid_t pid = lingering();
    assert_false(subprocess_wait(&process, 0));
    subprocess_stop(&process);
    assert_false(process.succeeded);
    assert_int_equal(kill(pid, 0), -1);
    assert_no_child();
}

static void a_detached_program_has_low_priority_and_limited_time(void **state)
{
    (void)state;
    Subprocess process = start(LINGER, STDERR_FILENO, 2);
    pid_t pid = lingering();
    int expected = getpriority(PRIO_PROCESS, 0) + 10;
    subprocess_detach(&process);
    assert_no_child();
    WAIT_UNTIL(getpriority(PRIO_PROCESS, (id_t)pid) == (expected < 19 ? expected : 19));
    WAIT_UNTIL(kill(pid, 0) != 0);
}

static void a_detached_program_ends_with_a_caller_that_is_killed(void **state)
{
    (void)state;
    pid_t caller = fork();
    if (caller == 0) {
        Subprocess process = start(LINGER, STDERR_FILENO, 100);
        subprocess_detach(&process);
        pause();
    }
    pid_t pid = lingering();
    kill(caller, SIGKILL);
    waitpid(caller, NULL, 0);
    WAIT_UNTIL(kill(pid, 0) != 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_has_its_input_and_output),
        SCRATCH_TEST(the_outcome_is_known_whether_or_not_sigchld_is_ignored),
        SCRATCH_TEST(threads_get_their_own_outcomes),
        SCRATCH_TEST(stopping_ends_even_what_ignores_sigterm),
        SCRATCH_TEST(a_detached_program_has_low_priority_and_limited_time),
        SCRATCH_TEST(a_detached_program_ends_with_a_caller_that_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
