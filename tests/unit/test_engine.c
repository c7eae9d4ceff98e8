/* The engine, on a toy unit whose `perft` tells which compiler made it. The system compiler is a
 * script, first on the PATH, that notes each run in `runs` and waits while `hold` exists. */
#include "compiler/jit/cache.h"
#include "compiler/jit/engine.h"

#include "tests/support/host.h"
#include "tests/support/scratch.h"
#include "tests/support/unit.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BY_LIBTCC = 1, BY_SYSTEM = 2, TIMEOUT_SECONDS = 60 };

static const char toy[] =
    "typedef unsigned long long Word;\n"
    "typedef struct { Word word[9]; } Big;\n"
    "void wyl_settle(const Big *from, Big *to) { Big z = {0}; *to = z; *to = *from; }\n"
    "int wyl_invalid(const Word *s) { return 0; }\n"
    "_Bool wyl_test_0(const Word *s) { return s[0] == 0; }\n"
    "_Bool wyl_test_1(const Word *s) { return s[0] == 1; }\n"
    "const _Bool wyl_deep_0 = 0, wyl_deep_1 = 0, wyl_deep_2 = 0, wyl_can_raise = 0;\n"
    "const _Bool wyl_needs_line_0 = 0, wyl_needs_line_1 = 0, wyl_needs_line_2 = 0;\n"
    "_Bool wyl_test_line_0(const void *line, int index) { return 0; }\n"
    "_Bool wyl_test_line_1(const void *line, int index) { return 0; }\n"
    "_Bool wyl_test_line_2(const void *line, int index) { return 0; }\n"
    "#ifdef __TINYC__\n"
    "Word wyl_perft(const Word *s, int depth) { return 1; }\n"
    "#else\n"
    "Word wyl_perft(const Word *s, int depth) { return 2; }\n"
    "#endif\n";

static const Game game = {.name = "toy"};

/* Leaves the file `printed` as a sign that the cache did not serve. */
static bool print_text(const void *text, unsigned parts, const int *recognizers, int count,
                       FILE *out, const Host *host)
{
    (void)parts, (void)recognizers, (void)count, (void)host;
    scratch_write("printed", "");
    return fputs(text, out) >= 0;
}

static EngineRequest request_for(const char *compiler)
{
    static const Fingerprint keys[] = {{1, 0}, {2, 0}, {3, 0}};
    return (EngineRequest){&game, PART_PERFT | PART_TEST, 2, .rules_key = {4, 0}, keys, print_text,
                           toy,   .compiler = compiler};
}

static void write_script(const char *path, const char *text)
{
    scratch_write(path, text);
    assert_int_equal(chmod(path, S_IRWXU), 0);
}

static void set_folder(const char *variable, const char *name)
{
    char here[PATH_MAX / 2], path[PATH_MAX];
    assert_non_null(getcwd(here, sizeof here));
    snprintf(path, sizeof path, "%s/%s", here, name);
    setenv(variable, path, 1);
}

static int enter(void **state)
{
    unsetenv("TMPDIR");
    if (scratch_enter(state) != 0)
        return -1;
    set_folder("XDG_CACHE_HOME", "cache");
    set_folder("TMPDIR", ".");
    set_folder("PATH", ".");
    write_script("cc", "#!/bin/sh\n"
                       "export PATH=\"$REAL_PATH\"\n"
                       "echo run >>runs\n"
                       "while [ -e hold ]; do sleep 0.01; done\n"
                       "exec cc \"$@\"\n");
    return 0;
}

static uint64_t compiled_by(const Engine *engine)
{
    return engine_rules(engine)->perft(NULL, 0);
}

/* Opens and closes an engine, and tells whether its C had to be printed. */
static bool misses(EngineRequest request, uint64_t expected_compiler)
{
    unlink("printed");
    Engine *engine = engine_open(&request, PRINTING(stderr));
    assert_non_null(engine);
    assert_int_equal(compiled_by(engine), expected_compiler);
    engine_close(engine);
    return scratch_count("printed");
}

static void assert_open_fails(EngineRequest request, const char *message)
{
    FILE *errors = fopen("errors", "w");
    assert_null(engine_open(&request, PRINTING(errors)));
    fclose(errors);
    scratch_assert_text("errors", message);
}

/* Spends CPU time until the condition holds. */
#define WORK_UNTIL(condition)                                                                      \
    for (time_t began = time(NULL); !(condition);)                                                 \
    assert_true(time(NULL) - began < TIMEOUT_SECONDS)

static void work_past_the_threshold(void)
{
    clock_t start = clock();
    WORK_UNTIL(clock() - start > CLOCKS_PER_SEC / 8);
}

static void libtcc_gives_just_the_parts_asked_for(void **state)
{
    (void)state;
    EngineRequest request = request_for("tcc");
    Engine *engine = engine_open(&request, PRINTING(stderr));
    const Rules *rules = rules_current(engine_source(engine));
    Word from[9] = {1, [8] = 9}, to[9];
    rules->settle(from, to);
    assert_memory_equal(from, to, sizeof from);
    assert_ptr_equal(rules->game, &game);
    assert_false(rules->recognizers[0].test(from));
    assert_true(rules->recognizers[1].test(from));
    assert_null(rules->recognizers[0].test_block);
    assert_null(rules->moves);
    work_past_the_threshold();
    assert_int_equal(compiled_by(engine), BY_LIBTCC);
    engine_close(engine);
    assert_int_equal(scratch_count("runs") + scratch_count("cache"), 0);
}

static void a_missing_function_is_named(void **state)
{
    (void)state;
    EngineRequest request = request_for("tcc");
    request.recognizer_count = 3;
    assert_open_fails(request, "wyl: error: internal: the generated code lacks wyl_test_2\n");
}

static void idleness_starts_no_compiler(void **state)
{
    (void)state;
    EngineRequest request = request_for(NULL);
    Engine *engine = engine_open(&request, PRINTING(stderr));
    usleep(150 * 1000);
    engine_close(engine);
    assert_int_equal(scratch_count("runs"), 0);
}

static void *work(void *unused)
{
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 8;)
        continue;
    return unused;
}

static void *use_until_optimized(void *engine)
{
    for (time_t began = time(NULL); time(NULL) - began < TIMEOUT_SECONDS;)
        if (compiled_by(engine) == BY_SYSTEM)
            return engine;
    return NULL;
}

static void *run_in_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    void *result;
    assert_int_equal(pthread_create(&thread, NULL, function, argument), 0);
    pthread_join(thread, &result);
    return result;
}

static void another_thread_counts_only_once_it_uses_the_engine(void **state)
{
    (void)state;
    EngineRequest request = request_for(NULL);
    Engine *engine = engine_open(&request, PRINTING(stderr));
    run_in_thread(work, NULL);
    assert_int_equal(scratch_count("runs"), 0);
    assert_non_null(run_in_thread(use_until_optimized, engine));
    engine_close(engine);
}

static bool print_quietly(const void *text, unsigned parts, const int *recognizers, int count,
                          FILE *out, const Host *host)
{
    (void)parts, (void)recognizers, (void)count, (void)host;
    return fputs(text, out) >= 0;
}

/* Returns NULL if an engine fails. */
static void *open_and_close(void *success)
{
    for (int i = 0; i < 20; i++) {
        EngineRequest request = request_for(i < 19 ? "tcc" : "cc");
        request.print = print_quietly;
        Engine *engine = engine_open(&request, &(Host){0});
        if (!engine || compiled_by(engine) != (i < 19 ? BY_LIBTCC : BY_SYSTEM))
            success = NULL;
        engine_close(engine);
    }
    return success;
}

static void threads_open_and_close_engines_at_once(void **state)
{
    pthread_t threads[4];
    void *results[4];
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, open_and_close, (void *)state), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], &results[i]);
    for (int i = 0; i < 4; i++)
        assert_non_null(results[i]);
    scratch_assert_text("runs", "run\n");
}

static void the_host_cannot_interpose_a_symbol(void **state)
{
    (void)state;
    char text[sizeof toy + 200];
    snprintf(text, sizeof text,
             "#define wyl_perft unused\n%s#undef wyl_perft\nWord shared_name = 7;\n"
             "Word wyl_perft(const Word *s, int depth) { return shared_name; }\n",
             toy);
    scratch_write("host.c", "unsigned long long shared_name = 8;\n");
    assert_int_equal(system("cc -shared -fPIC host.c -o host.so"), 0); // NOLINT(cert-env33-c)
    void *library = dlopen("./host.so", RTLD_NOW | RTLD_GLOBAL);
    assert_non_null(library);
    for (int i = 0; i < 2; i++) {
        EngineRequest request = request_for(i ? "cc" : "tcc");
        request.context = text;
        assert_true(misses(request, 7));
    }
    dlclose(library);
}

static void the_system_compiler_takes_over(void **state)
{
    (void)state;
    scratch_write("hold", "");
    EngineRequest request = request_for(NULL);
    Engine *engine = engine_open(&request, PRINTING(stderr));
    const Rules *first = engine_rules(engine);
    unlink("hold");
    WORK_UNTIL(compiled_by(engine) == BY_SYSTEM);
    assert_int_equal(first->perft(NULL, 0), BY_LIBTCC);
    engine_close(engine);
    assert_false(misses(request, BY_SYSTEM));
    scratch_assert_text("runs", "run\n");
}

static void closing_stops_and_reaps_the_compiler(void **state)
{
    (void)state;
    write_script("cc", "#!/bin/sh\n/bin/sleep 100 &\necho $! >draft; /bin/mv draft runs; wait\n");
    EngineRequest request = request_for(NULL);
    Engine *engine = engine_open(&request, PRINTING(stderr));
    WORK_UNTIL(scratch_count("runs"));
    engine_close(engine);
    char *pid = scratch_read("runs");
    assert_int_equal(kill((pid_t)strtol(pid, NULL, 10), 0), -1);
    free(pid);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void the_compiler_can_outlive_the_engine_and_holds_no_file(void **state)
{
    (void)state;
    int ends[2];
    char byte;
    assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
    scratch_write("hold", "");
    EngineRequest request = request_for(NULL);
    request.finish_in_background = true;
    Engine *engine = engine_open(&request, PRINTING(stderr));
    WORK_UNTIL(scratch_count("runs"));
    engine_close(engine);
    close(ends[1]);
    assert_int_equal(read(ends[0], &byte, 1), 0);
    close(ends[0]);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    unlink("hold");
    WORK_UNTIL(scratch_count("cache/wyl/*.so"));
    assert_false(misses(request, BY_SYSTEM));
}

/* The first compiler never ends. */
static void a_long_run_does_not_wait_for_the_background(void **state)
{
    (void)state;
    write_script("cc", "#!/bin/sh\n"
                       "export PATH=\"$REAL_PATH\"\n"
                       "mkdir first && while [ -e hold ]; do sleep 0.01; done\n"
                       "exec cc \"$@\"\n");
    scratch_write("hold", "");
    EngineRequest request = request_for(NULL);
    request.finish_in_background = true;
    Engine *engine = engine_open(&request, PRINTING(stderr));
    WORK_UNTIL(scratch_count("first"));
    engine_close(engine);
    assert_true(misses(request_for("cc"), BY_SYSTEM));
    assert_int_equal(scratch_count("cache/wyl/background.*"), 1);
    unlink("hold");
    WORK_UNTIL(!scratch_count("cache/wyl/background.*"));
}

static void slots_are_few_and_a_stale_one_is_taken_over(void **state)
{
    (void)state;
    CacheEntry entry;
    int taken = 0;
    for (int key = 0; key < 100; key++)
        taken += cache_locate(&entry, &key, sizeof key) && cache_take_slot(&entry, 100);
    assert_int_equal(taken, CACHE_SLOTS);
    assert_int_equal(utimensat(AT_FDCWD, entry.slot, (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    assert_true(cache_take_slot(&entry, 100));
    assert_false(cache_take_slot(&entry, 100));
}

static void two_runs_share_one_compilation(void **state)
{
    (void)state;
    scratch_write("hold", "");
    EngineRequest request = request_for(NULL);
    Engine *first = engine_open(&request, PRINTING(stderr)),
           *second = engine_open(&request, PRINTING(stderr));
    work_past_the_threshold();
    unlink("hold");
    WORK_UNTIL(compiled_by(first) == BY_SYSTEM && compiled_by(second) == BY_SYSTEM);
    engine_close(first);
    engine_close(second);
    scratch_assert_text("runs", "run\n");
}

static void the_key_has_the_fingerprints_the_parts_and_the_compiler(void **state)
{
    (void)state;
    EngineRequest request = request_for("cc");
    assert_true(misses(request, BY_SYSTEM));
    assert_false(misses(request, BY_SYSTEM));
    request.game_key.high64++;
    assert_true(misses(request, BY_SYSTEM));
    request.rules_key.high64++;
    assert_true(misses(request, BY_SYSTEM));
    request.recognizer_keys++;
    assert_true(misses(request, BY_SYSTEM));
    request.parts = PART_PERFT;
    assert_true(misses(request, BY_SYSTEM));
    assert_int_equal(utimensat(AT_FDCWD, "cc", (struct timespec[]){{1, 0}, {1, 0}}, 0), 0);
    assert_true(misses(request, BY_SYSTEM));
}

static int open_the_entry(void)
{
    glob_t found;
    assert_int_equal(glob("cache/wyl/*.so", 0, NULL, &found), 0);
    int file = open(found.gl_pathv[0], O_WRONLY);
    globfree(&found);
    return file;
}

static void a_damaged_entry_is_made_again(void **state)
{
    (void)state;
    assert_true(misses(request_for("cc"), BY_SYSTEM));
    for (int damage = 0; damage < 3; damage++) {
        int file = open_the_entry();
        assert_true(damage < 2 ? ftruncate(file, damage * 5000) == 0
                               : pwrite(file, "bad", 3, 4200) == 3);
        close(file);
        assert_true(misses(request_for(NULL), BY_LIBTCC));
        assert_true(misses(request_for("cc"), BY_SYSTEM));
        assert_false(misses(request_for(NULL), BY_SYSTEM));
    }
}

static void only_a_private_writable_folder_is_used(void **state)
{
    (void)state;
    struct stat status;
    assert_true(misses(request_for("cc"), BY_SYSTEM));
    assert_int_equal(stat("cache/wyl", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, S_IRWXU);

    chmod("cache/wyl", ACCESSPERMS);
    assert_true(misses(request_for("cc"), BY_SYSTEM));
    assert_int_equal(scratch_count("wyl-*/*.so"), 1);

    chmod("cache/wyl", S_IRUSR | S_IXUSR);
    set_folder("TMPDIR", "runs");
    assert_true(misses(request_for(NULL), BY_LIBTCC));
    assert_open_fails(request_for("cc"),
                      "wyl: error: WYL_CC is 'cc', but there is no private folder "
                      "for its code; set XDG_CACHE_HOME\n");
    chmod("cache/wyl", S_IRWXU);
}

static void a_missing_compiler_matters_only_by_name(void **state)
{
    (void)state;
    unlink("cc");
    assert_true(misses(request_for(NULL), BY_LIBTCC));
    assert_open_fails(request_for("cc"),
                      "wyl: error: WYL_CC is 'cc', but there is no such program\n");
}

static void a_failing_compiler_matters_only_by_name(void **state)
{
    (void)state;
    write_script("cc", "#!/bin/sh\necho run >>runs; echo 'out of order' >&2; exit 1\n");
    EngineRequest request = request_for(NULL);
    Engine *engine = engine_open(&request, PRINTING(stderr));
    WORK_UNTIL(scratch_count("runs"));
    work_past_the_threshold();
    assert_int_equal(compiled_by(engine), BY_LIBTCC);
    engine_close(engine);
    scratch_assert_text("runs", "run\n");
    assert_open_fails(request_for("cc"),
                      "wyl: error: WYL_CC is 'cc', but it made no library that can be loaded\n"
                      "wyl: note: out of order\n");
}

static void trimming_drops_the_oldest_entries_and_nothing_else(void **state)
{
    (void)state;
    for (int i = 1; i <= 5; i++) {
        Name name;
        snprintf(name, sizeof name, "%032d.so", i);
        scratch_write(name, "");
        assert_int_equal(truncate(name, 100000), 0);
        utimensat(AT_FDCWD, name, (struct timespec[]){{i, 0}, {i, 0}}, 0);
    }
    cache_trim(".", 250000);
    assert_int_equal(scratch_count("*.so"), 2);
    assert_int_equal(scratch_count("*[45].so"), 2);
    cache_trim(".", 0);
    assert_int_equal(scratch_count("*.so"), 0);
    assert_int_equal(scratch_count("cc"), 1);
}

#define ENGINE_TEST(test) cmocka_unit_test_setup_teardown(test, enter, scratch_leave)

int main(void)
{
    const char *path = getenv("PATH");
    setenv("REAL_PATH", path ? path : "/usr/bin:/bin", 1);
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(threads_open_and_close_engines_at_once),
        ENGINE_TEST(another_thread_counts_only_once_it_uses_the_engine),
        ENGINE_TEST(the_host_cannot_interpose_a_symbol),
        ENGINE_TEST(libtcc_gives_just_the_parts_asked_for),
        ENGINE_TEST(a_missing_function_is_named),
        ENGINE_TEST(idleness_starts_no_compiler),
        ENGINE_TEST(the_system_compiler_takes_over),
        ENGINE_TEST(closing_stops_and_reaps_the_compiler),
        ENGINE_TEST(the_compiler_can_outlive_the_engine_and_holds_no_file),
        ENGINE_TEST(a_long_run_does_not_wait_for_the_background),
        ENGINE_TEST(slots_are_few_and_a_stale_one_is_taken_over),
        ENGINE_TEST(two_runs_share_one_compilation),
        ENGINE_TEST(the_key_has_the_fingerprints_the_parts_and_the_compiler),
        ENGINE_TEST(a_damaged_entry_is_made_again),
        ENGINE_TEST(only_a_private_writable_folder_is_used),
        ENGINE_TEST(a_missing_compiler_matters_only_by_name),
        ENGINE_TEST(a_failing_compiler_matters_only_by_name),
        ENGINE_TEST(trimming_drops_the_oldest_entries_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
