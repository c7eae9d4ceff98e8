/* An engine has two function tables, libtcc's and the system compiler's. Each is filled once,
 * before `current` points to it. While the watcher thread runs, it alone uses `job`. */
#include "compiler/jit/engine.h"

#include "compiler/jit/system_compiler.h"
#include "compiler/jit/tcc.h"
#include "compiler/support/clock.h"
#include "runtime/memory.h"
#include "runtime/rules_table.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The system compiler starts after TIER_UP_MS of CPU time, so waiting for input does not count. */
enum { TIER_UP_MS = 50, NS_PER_MS = 1000000, MS_PER_SECOND = 1000 };

struct Engine {
    _Atomic(const Rules *) current;
    Rules tcc_rules, optimized_rules;
    unsigned parts;
    void *unit; /* libtcc's */
    CompileJob job;
    Arena arena; /* holds the C */

    /* For measuring how much the engine has been used. */
    pthread_t opener;
    clockid_t opener_clock;
    int64_t opener_start_ms, process_start_ms;
    atomic_bool used_by_others; /* a thread other than the opener has asked for the rules */

    bool watched;
    pthread_t watcher;
    sem_t closing;
    Cleanup cleanup;
};

/* Counts only the opening thread for as long as it lives and no other uses the engine, since the
 * other threads of a host program have work of their own. */
static int64_t cpu_ms_since_open(const Engine *engine)
{
    int64_t opener_ns = engine->used_by_others ? 0 : clock_ns(engine->opener_clock);
    return opener_ns ? opener_ns / NS_PER_MS - engine->opener_start_ms
                     : clock_ms(CLOCK_PROCESS_CPUTIME_ID) - engine->process_start_ms;
}

/* Returns false as soon as the engine is closing. */
static bool sleep_one_step(Engine *engine)
{
    int64_t end = clock_ms(CLOCK_MONOTONIC) + COMPILER_POLL_MS;
    struct timespec until = {end / MS_PER_SECOND, end % MS_PER_SECOND * NS_PER_MS};
    return sem_clockwait(&engine->closing, CLOCK_MONOTONIC, &until) != 0;
}

static pthread_mutex_t filling = PTHREAD_MUTEX_INITIALIZER;

/* The thread that held the lock at a fork does not exist in the child. */
static void reset_lock(void)
{
    pthread_mutex_init(&filling, NULL);
}

__attribute__((constructor)) static void guard_forks(void)
{
    pthread_atfork(NULL, NULL, reset_lock);
}

/* Engines that load the same cached library share its handler variables, which this sets. */
static bool fill_table(Rules *rules, unsigned parts, SymbolFinder *find, void *unit, Name missing)
{
    pthread_mutex_lock(&filling);
    bool filled = rules_table_fill(rules, parts, find, unit, missing);
    pthread_mutex_unlock(&filling);
    return filled;
}

/* Makes `rules` the current table. */
static bool install_rules(Engine *engine, Rules *rules, SymbolFinder *find, void *unit,
                          const Host *host)
{
    Name missing;
    if (!fill_table(rules, engine->parts, find, unit, missing))
        return report_error(host, "internal: the generated code lacks %s", missing);
    atomic_store_explicit(&engine->current, rules, memory_order_release);
    return true;
}

static bool install_optimized_rules(Engine *engine, const Host *host)
{
    return install_rules(engine, &engine->optimized_rules, dlsym, engine->job.library, host);
}

static bool await_library(Engine *engine)
{
    while (compile_job_poll(&engine->job))
        if (task_cancelled() || !sleep_one_step(engine))
            return false;
    return engine->job.library;
}

static void tier_up(void *context)
{
    Engine *engine = context;
    while (cpu_ms_since_open(engine) < TIER_UP_MS)
        if (!sleep_one_step(engine))
            return;
    if (await_library(engine))
        install_optimized_rules(engine, &(Host){0});
}

/* If the system compiler fails or memory runs out, libtcc's code stays in use. */
static void *watch(void *engine)
{
    protected_call(tier_up, engine);
    return NULL;
}

/* The watcher blocks all signals, so that they reach only the host's threads. */
static void start_watcher(Engine *engine)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    engine->watched = pthread_create(&engine->watcher, NULL, watch, engine) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static bool locate_entry(CompileJob *job, const EngineRequest *request)
{
    Arena arena = {0};
    Text key = {.arena = &arena};
    bool described = system_compiler_describe(job->compiler, &key);
    text_printf(&key, "parts %u %d\n", request->parts, request->recognizer_count);
    text_add_bytes(&key, request->key, request->key_size);
    bool located = described && cache_locate(&job->entry, key.bytes, key.length);
    arena_free(&arena);
    return located;
}

static bool print_unit(CompileJob *job, const EngineRequest *request, const Host *host)
{
    FILE *out = text_stream(&job->text);
    bool printed = request->print(request->context, request->parts, out, host);
    fclose(out);
    return printed && !task_cancelled();
}

static bool open_with_tcc(Engine *engine, const EngineRequest *request, const Host *host)
{
    if (!print_unit(&engine->job, request, host))
        return false;
    engine->unit = tcc_unit_compile(text_string(&engine->job.text), host);
    return engine->unit &&
           install_rules(engine, &engine->tcc_rules, tcc_unit_symbol, engine->unit, host);
}

static bool open_tiered(Engine *engine, const EngineRequest *request, const Host *host)
{
    CompileJob *job = &engine->job;
    if (!system_compiler_find_default(job->compiler) || !locate_entry(job, request))
        return open_with_tcc(engine, request, host);
    job->library = cache_load(&job->entry);
    if (job->library)
        return install_optimized_rules(engine, host);
    if (!open_with_tcc(engine, request, host))
        return false;
    start_watcher(engine);
    return true;
}

/* Waits for the system compiler. `reason` says why libtcc is not used, and begins any error. */
static bool open_with_system_compiler(Engine *engine, const EngineRequest *request,
                                      const char *reason, const Host *host)
{
    CompileJob *job = &engine->job;
    if (!locate_entry(job, request))
        return report_error(host, "%s there is no private folder for its code; set XDG_CACHE_HOME",
                            reason);
    job->library = cache_load(&job->entry);
    if (!job->library && !print_unit(job, request, host))
        return false;
    if (job->library || await_library(engine))
        return install_optimized_rules(engine, host);
    report_error(host, "%s it made no library that can be loaded", reason);
    system_compiler_report_log(job->entry.log, host);
    return false;
}

static bool open_requested(Engine *engine, const EngineRequest *request, const Host *host)
{
    bool named = request->compiler && *request->compiler;
    if (named && strcmp(request->compiler, "tcc") != 0) {
        char reason[PATH_MAX];
        snprintf(reason, sizeof reason, "WYL_CC is '%s', but", request->compiler);
        return subprocess_find(request->compiler, engine->job.compiler)
                   ? open_with_system_compiler(engine, request, reason, host)
                   : report_error(host, "%s there is no such program", reason);
    }
    if (tcc_is_allowed())
        return named ? open_with_tcc(engine, request, host) : open_tiered(engine, request, host);
    const char *reason = "this system denies executable memory, so wyl needs a C compiler, but";
    return system_compiler_find_default(engine->job.compiler)
               ? open_with_system_compiler(engine, request, reason, host)
               : report_error(host, "%s there is no cc, gcc or clang on the PATH", reason);
}

static void release_engine(void *engine)
{
    engine_close(engine);
}

void engine_close_on_limit(Engine *engine)
{
    if (engine)
        cleanup_push(&engine->cleanup, release_engine, engine);
}

Engine *engine_open(const EngineRequest *request, const Host *host)
{
    Engine *engine = memory_new(1, sizeof *engine);
    engine->tcc_rules =
        (Rules){.game = request->game, .recognizer_count = request->recognizer_count};
    engine->optimized_rules = engine->tcc_rules;
    engine->parts = request->parts;
    engine->job.finish_in_background = request->finish_in_background;
    engine->job.text.arena = &engine->arena;
    engine->opener = pthread_self();
    pthread_getcpuclockid(engine->opener, &engine->opener_clock);
    engine->opener_start_ms = clock_ms(engine->opener_clock);
    engine->process_start_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
    sem_init(&engine->closing, 0, 0);
    engine_close_on_limit(engine);
    bool opened = open_requested(engine, request, host);
    cleanup_remove(&engine->cleanup);
    if (opened)
        return engine;
    engine_close(engine);
    return NULL;
}

const Rules *engine_rules(const Engine *engine)
{
    if (!engine->used_by_others && !pthread_equal(pthread_self(), engine->opener))
        ((Engine *)engine)->used_by_others = true;
    return atomic_load_explicit(&engine->current, memory_order_acquire);
}

static const Rules *current_rules(const void *engine)
{
    return engine_rules(engine);
}

RulesSource engine_source(const Engine *engine)
{
    return (RulesSource){current_rules, engine};
}

void engine_close(Engine *engine)
{
    if (!engine)
        return;
    cleanup_remove(&engine->cleanup);
    sem_post(&engine->closing);
    if (engine->watched)
        pthread_join(engine->watcher, NULL);
    sem_destroy(&engine->closing);
    rules_table_free(&engine->tcc_rules);
    rules_table_free(&engine->optimized_rules);
    if (engine->unit)
        tcc_unit_free(engine->unit);
    compile_job_close(&engine->job);
    arena_free(&engine->arena);
    free(engine);
}
