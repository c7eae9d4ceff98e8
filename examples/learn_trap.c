/* Uses libwyl in two threads at once. Each survives a broken rule file, learns the checkers trap
 * from two positions, tests it on two others, and writes a C header that recognizes it.
 *
 *     cc learn_trap.c $(pkg-config --cflags --libs wyl) -pthread -o learn_trap
 *     ./learn_trap
 */
#include <libwyl.h>

#include <pthread.h>
#include <stdio.h>

static const char *const examples[] = {"B:W10:BK2", "W:W15:BK7"};
static const char *const positions[] = {"B:W23:B15", "B:W32:B1"};

/* A context serves one thread at a time, so each thread opens its own. */
static bool learn_trap(WylContext *context, const char *header)
{
    const char *broken = "broken.wyl";
    if (!wyl_load(context, &broken, 1))
        printf("%s: went on after %s\n", header, wyl_error(context));

    WylProgram *trap;
    WylLearnOptions lesson = {.examples = examples, .example_count = 2};
    if (wyl_learn(context, "checkers", "trap", &lesson, &trap) != WYL_OK)
        return false;

    for (int i = 0; i < 2; i++) {
        WylVerdict verdict = wyl_test(trap, positions[i]);
        if (verdict == WYL_INVALID)
            return false;
        printf("%s: %s is %s\n", header, positions[i], verdict == WYL_TRUE ? "a trap" : "no trap");
    }

    WylCompileOptions options = {.output = {.path = header}};
    return wyl_compile(trap, &options) == WYL_OK;
}

/* Returns NULL on failure. */
static void *run_thread(void *header)
{
    WylContext *context = wyl_open(NULL);
    bool ok = context && learn_trap(context, header);
    if (!ok)
        fprintf(stderr, "error: %s\n", context ? wyl_error(context) : "out of memory");
    wyl_close(context);
    return ok ? header : NULL;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, "first.h") != 0)
        return 1;
    void *first, *second = run_thread("second.h");
    pthread_join(thread, &first);
    return first && second ? 0 : 1;
}
