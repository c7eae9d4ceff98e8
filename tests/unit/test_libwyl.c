/* libwyl through its public header, and what it promises the process that it runs in. The
 * Makefile links this test so that it can make an allocation fail. */
#include "compiler/api/libwyl.h"

#include "runtime/memory.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FORK "4k3/1q6/3N4/8/8/8/8/6K1 b - -"
#define NO_FORK "4k3/8/8/8/8/8/8/6K1 b - -"
#define TRAP "B:W10:BK2"

/* 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 allows mate in one, which is played and then missed. */
static const char games[] = "[White \"Ann\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"
                            "[White \"Bob\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qe2 *\n\n"
                            "[White \"Cy\"]\n\n1. e5 *\n";

static WylProgram *load(WylContext *context, const char *name)
{
    return wyl_load(context, &name, 1);
}

static void count_errors(void *count, const WylDiagnostic *diagnostic)
{
    *(int *)count += diagnostic->severity == WYL_SEVERITY_ERROR;
}

static void errors_are_delivered_and_the_first_is_kept(void **state)
{
    (void)state;
    int errors = 0;
    WylContext *context = wyl_open(&(WylOptions){count_errors, .user = &errors});
    assert_null(wyl_load_text(context, "use chess\nconcept a\n    note nothing()\n", "a.wyl"));
    assert_int_equal(errors, 1);
    assert_memory_equal(wyl_error(context), "a.wyl:3:10: ", 12);
    assert_int_equal(wyl_compile(load(context, "absent.wyl"), NULL), WYL_ERROR);
    assert_non_null(strstr(wyl_error(context), "absent.wyl"));

    WylProgram *trap = load(context, "checkers/trap");
    assert_string_equal(wyl_error(context), "");
    assert_int_equal(wyl_generate(trap, NULL), WYL_MISUSE);
    assert_int_equal(wyl_verify(trap, NULL), WYL_MISUSE);
    assert_int_equal(wyl_scan(trap, NULL, 0, NULL, NULL), WYL_MISUSE);
    assert_int_equal(wyl_perft(trap, NULL, -1, NULL, &(uint64_t){0}), WYL_ERROR);
    assert_int_equal(wyl_generate(trap, &(WylGenerateOptions){{.pieces = 2}, .shard = 1}),
                     WYL_ERROR);
    assert_int_equal(wyl_show(load(context, "integration"), NULL, NULL), WYL_ERROR);
    assert_int_equal(wyl_test(load(context, "chess"), FORK), WYL_INVALID);
    assert_int_equal(errors, 9);
    wyl_close(context);
}

static bool stop_testing(void *count, const WylVerdict *verdicts)
{
    *(int *)count += 1 + (verdicts[0] == WYL_TRUE);
    return false;
}

static void positions_and_terms_are_tested(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL);
    WylProgram *both =
        wyl_load(context, (const char *[]){"chess/knight_fork", "chess/mate_in_1"}, 2);
    assert_int_equal(wyl_concept_count(both), 2);
    assert_string_equal(wyl_concept_name(both, 1), "mate_in_1");
    assert_null(wyl_concept_name(both, 2));
    assert_int_equal(wyl_test(both, FORK), WYL_TRUE);

    const char *positions[] = {FORK, "nonsense", NO_FORK};
    WylVerdict expected[] = {WYL_TRUE, WYL_FALSE, WYL_INVALID, WYL_INVALID, WYL_FALSE, WYL_FALSE};
    for (int slow = 0; slow < 2; slow++) {
        WylVerdict verdicts[6];
        assert_int_equal(
            wyl_test_many(both, positions, 3, &(WylTestOptions){.slow = slow}, verdicts),
            WYL_ERROR);
        assert_memory_equal(verdicts, expected, sizeof expected);
    }
    int count = 0;
    scratch_write("two.fen", FORK "\n" FORK "\n");
    assert_int_equal(
        wyl_test_file(both, "two.fen", &(WylTestOptions){.visit = stop_testing, .user = &count}),
        WYL_OK);
    assert_int_equal(count, 2);

    WylProgram *odd = load(context, "integration/odd_cosine");
    assert_false(wyl_is_game(odd));
    assert_int_equal(wyl_test(odd, "int(cos(x)^7, x)"), WYL_TRUE);
    assert_int_equal(wyl_test(odd, "int(cos(x)^4, x)"), WYL_FALSE);
    assert_int_equal(wyl_test(odd, "int("), WYL_INVALID);
    wyl_close(context);
}

typedef struct {
    int left; /* matches, before the scan is stopped */
    char text[256];
} MatchLog;

static bool log_match(void *user, const WylMatch *match)
{
    MatchLog *log = user;
    size_t length = strlen(log->text);
    snprintf(log->text + length, sizeof log->text - length,
             "%s:%d game %d ply %d %s=%s %s %s %s %d\n", match->file, (int)match->line,
             (int)match->game, match->ply, match->tags[0].name, match->tags[0].value,
             match->concepts[0], match->next_move, match->proofs[0].first_move,
             match->proofs[0].played);
    return --log->left > 0;
}

static void a_scan_gives_matches_until_it_is_stopped(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL);
    WylProgram *mate = load(context, "chess/mate_in_1");
    const char *path = "games.pgn";
    scratch_write(path, games);
    uint64_t count = 0, by_concept = 0;
    MatchLog log = {.left = 9};
    WylScanOptions options = {log_match, &log, .threads = 2, .concept_counts = &by_concept};
    assert_int_equal(wyl_scan(mate, &path, 1, &options, &count), WYL_ERROR);
    assert_string_equal(log.text, "games.pgn:3 game 1 ply 6 White=Ann mate_in_1 Qxf7# Qxf7# 1\n"
                                  "games.pgn:7 game 2 ply 6 White=Bob mate_in_1 Qe2 Qxf7# 0\n");
    assert_memory_equal(wyl_error(context), "games.pgn:11: game 3", 20);
    assert_int_equal(count + by_concept, 4);

    log = (MatchLog){.left = 1}; /* the bad game comes after the stop, and so is no error */
    assert_int_equal(wyl_scan(mate, &path, 1, &options, &count), WYL_OK);
    assert_int_equal(count, 1);
    assert_int_equal(log.left, 0);

    scratch_write(path, NO_FORK "\n");
    assert_int_equal(wyl_scan(mate, &path, 1, NULL, NULL), WYL_NO);
    assert_int_equal(wyl_positions(mate, &path, 1, &(WylScanOptions){.format = "fen"}, NULL),
                     WYL_OK);
    assert_memory_equal(wyl_output(context, NULL), NO_FORK, strlen(NO_FORK));
    wyl_close(context);
}

static const char *name_term(void *count, const char *name, const char *definition)
{
    return strstr(definition, name) && (*(int *)count)++ == 0 ? "my_term" : NULL;
}

static void text_stays_in_memory_and_can_be_loaded_again(void **state)
{
    (void)state;
    WylContext *context = wyl_open(NULL);
    int terms = 0;
    WylCompactOptions options = {{.pieces = 2}, .name_term = name_term, .user = &terms};
    assert_int_equal(wyl_compact(load(context, "checkers/trap"), &options), WYL_OK);
    assert_non_null(strstr(wyl_output(context, NULL), "my_term"));
    WylProgram *compact = wyl_load_text(context, wyl_output(context, NULL), NULL);
    assert_int_equal(wyl_test(compact, TRAP), WYL_TRUE);
    assert_int_equal(scratch_count("*"), 0);
    wyl_close(context);
}

/* The promises */

/* Returns the number of calls that did not give what they should. */
static int use_every_function(WylContext *context)
{
    WylProgram *trap = load(context, "checkers/trap"),
               *odd = load(context, "integration/odd_cosine");
    WylProgram *mate = load(context, "chess/mate_in_1");
    WylScope scope = {.pieces = 2};
    const char *path = "games.pgn", *example = TRAP;
    uint64_t count = 0;
    int wrong = load(context, "games.pgn") != NULL;
    wrong += wyl_learn(context, "checkers", "a", &(WylLearnOptions){&example, .example_count = 1},
                       NULL) != WYL_OK;
    wrong += wyl_test(trap, "nonsense") != WYL_INVALID;
    wrong += wyl_test(odd, "int(") != WYL_INVALID;
    wrong += wyl_scan(mate, &path, 1, &(WylScanOptions){.format = "html", .threads = 2}, NULL) !=
             WYL_ERROR;
    wrong += wyl_explain(trap, TRAP, &(WylExplainOptions){.svg = {.path = "trap.svg"}}) != WYL_OK;
    wrong += wyl_show(trap, NULL, NULL) != WYL_OK;
    wrong += wyl_generate(trap, &(WylGenerateOptions){.scope = scope}) != WYL_OK;
    wrong += wyl_compact(trap, &(WylCompactOptions){.scope = scope}) != WYL_OK;
    wrong += wyl_compile(trap, &(WylCompileOptions){scope, .output = {.path = "trap.h"}}) != WYL_OK;
    wrong += wyl_compare(trap, &(WylCompareOptions){scope, (const char *[]){"table"},
                                                    .method_count = 1}) != WYL_OK;
    wrong += wyl_verify(odd, &(WylVerifyOptions){.random = 10}) != WYL_OK;
    wrong += wyl_check(odd, &(WylCheckOptions){.dump = "c"}) != WYL_OK;
    wrong += wyl_build(load(context, "tictactoe"), NULL) != WYL_OK;
    /* This works for long enough to start the system compiler, which is still running at the end.
     */
    wrong += wyl_perft(mate, NULL, 5, NULL, &count) != WYL_OK || count != 4865609;
    return wrong;
}

typedef struct {
    void (*handlers[NSIG])(int);
    bool blocked[NSIG];
    size_t descriptors;
} ProcessState;

static void read_process_state(ProcessState *state)
{
    memset(state, 0, sizeof *state);
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    for (int i = 1; i < NSIG; i++) {
        struct sigaction action = {0};
        sigaction(i, NULL, &action);
        state->handlers[i] = action.sa_handler;
        state->blocked[i] = sigismember(&mask, i) == 1;
    }
    state->descriptors = scratch_count("/proc/self/fd/*");
}

static void *do_nothing(void *argument)
{
    return argument;
}

/* A thread that has been joined is still listed for a short time. */
static bool has_threads_at_most(size_t count)
{
    for (int i = 0; i < 1000 && scratch_count("/proc/self/task/*") > count; i++)
        usleep(1000);
    return scratch_count("/proc/self/task/*") <= count;
}

/* A sanitizer starts a thread of its own along with the first of ours. */
static size_t count_threads(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, do_nothing, NULL);
    pthread_join(thread, NULL);
    return has_threads_at_most(1) ? 1 : scratch_count("/proc/self/task/*");
}

static void the_process_is_left_as_it_was(void **state)
{
    (void)state;
    scratch_write("games.pgn", games);
    scratch_write("standard", "unread");
    fflush(NULL);
    int saved[3], file = open("standard", O_RDWR);
    for (int i = 0; i < 3; i++) {
        saved[i] = dup(i);
        dup2(file, i);
    }
    ProcessState before, after;
    size_t threads = count_threads();
    read_process_state(&before);
    WylContext *context = wyl_open(&(WylOptions){.compiler = ""});
    int wrong = use_every_function(context);
    wyl_close(context);
    read_process_state(&after);
    fflush(NULL);
    for (int i = 0; i < 3; i++) {
        dup2(saved[i], i);
        close(saved[i]);
    }

    scratch_assert_text("standard", "unread");
    assert_int_equal(lseek(file, 0, SEEK_CUR), 0);
    assert_int_equal(wrong, 0);
    assert_memory_equal(&before, &after, sizeof before);
    assert_true(has_threads_at_most(threads));
    assert_true(waitpid(-1, NULL, WNOHANG | __WALL) < 0 && errno == ECHILD);
    close(file);
}

/* Failed allocations. These are the functions that wyl allocates with. libtcc uses others, and this
 * version of it crashes if they fail while it sets up its preprocessor. */

static atomic_long allocations_left = -1; /* before the one that fails */

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters, *__wrap_##name parameters;                                     \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return allocations_left-- == 0 ? memory_check(NULL) : __real_##name arguments;             \
    }
WRAP(memory_new, (size_t count, size_t size), (count, size))
WRAP(memory_resize, (void *old, size_t count, size_t size), (old, count, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)

typedef bool Task(WylContext *context, WylProgram *trap);

static bool test_and_compile(WylContext *context, WylProgram *trap)
{
    WylCompileOptions options = {{.pieces = 2}, .output = {.path = "trap.h"}};
    return load(context, "chess") && wyl_test(trap, TRAP) == WYL_TRUE &&
           wyl_compile(trap, &options) == WYL_OK;
}

static bool scan_in_threads(WylContext *context, WylProgram *trap)
{
    const char *paths[] = {"a.fen", "a.fen", "a.fen", "a.fen", "a.fen", "a.fen", "a.fen", "a.fen"};
    WylScanOptions options = {.format = "text", .threads = 3};
    size_t length;
    return wyl_scan(trap, paths, 8, &options, NULL) == WYL_OK && wyl_output(context, &length) &&
           length == 8 * (strcspn(wyl_output(context, NULL), "\n") + 1);
}

enum { REPORTED = 10, NOT_NOTICED };

/* Runs in a child process, since one failed allocation may leak others. The task must either work
 * or report the failure, and must then work with the same context and program. */
static _Noreturn void fail_allocation(Task *task, long index)
{
    alarm(60);
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would run the other tests here */
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *trap = load(context, "checkers/trap");
    allocations_left = index;
    bool done = task(context, trap), reported = strstr(wyl_error(context), "memory");
    allocations_left = -1;
    bool ok = (done || reported) && task(context, trap);
    wyl_close(context);
    fflush(NULL); /* which would crash on a stream that was left open */
    _exit(!ok ? EXIT_FAILURE : done ? NOT_NOTICED : REPORTED);
}

static long count_allocations(Task *task)
{
    enum { MANY = 1 << 30 };
    WylContext *context = wyl_open(&(WylOptions){.compiler = "tcc"});
    WylProgram *trap = load(context, "checkers/trap");
    allocations_left = MANY;
    assert_true(task(context, trap));
    long total = MANY - atomic_exchange(&allocations_left, -1);
    wyl_close(context);
    return total;
}

/* Tries every allocation near the start and the end, and fewer in between.
 */
static void fail_allocations(Task *task)
{
    long total = count_allocations(task), reported = 0;
    fflush(NULL);
    for (long i = 0; i < total; i += 1 + (i < total - i ? i : total - i) / 2) {
        pid_t child = fork();
        if (child == 0)
            fail_allocation(task, i);
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (!WIFEXITED(status) ||
            (WEXITSTATUS(status) != REPORTED && WEXITSTATUS(status) != NOT_NOTICED))
            fail_msg("allocation %ld of %ld: status %#x", i, total, status);
        reported += WEXITSTATUS(status) == REPORTED;
    }
    assert_true(reported > 10);
}

static void a_failed_allocation_is_an_error(void **state)
{
    (void)state;
    fail_allocations(test_and_compile);
    assert_int_equal(scratch_count(".[!.]*"), 0);
    scratch_write("a.fen", TRAP "\n");
    fail_allocations(scan_in_threads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(errors_are_delivered_and_the_first_is_kept),
        SCRATCH_TEST(positions_and_terms_are_tested),
        SCRATCH_TEST(a_scan_gives_matches_until_it_is_stopped),
        SCRATCH_TEST(text_stays_in_memory_and_can_be_loaded_again),
        SCRATCH_TEST(a_failed_allocation_is_an_error),
        SCRATCH_TEST(the_process_is_left_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
