/* An engine has two function tables. The first may use libtcc's code for some units, and the second
 * has the system compiler's for all. Each is filled once, before `current` points to it. While the
 * watcher thread runs, it alone uses the units and the arena. */
#include "compiler/jit/engine.h"

#include "compiler/jit/lock.h"
#include "compiler/jit/tcc.h"
#include "compiler/jit/units.h"
#include "compiler/support/clock.h"
#include "compiler/support/parallel_for.h"
#include "runtime/memory.h"
#include "runtime/scan/scan.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The system compiler starts after TIER_UP_MS of CPU time, so waiting for input does not count. */
enum { TIER_UP_MS = 50, NS_PER_MS = 1000000, MS_PER_SECOND = 1000 };

/* Each thread that plans a unit needs tens of megabytes. */
enum { THREADS_MAX = 4 };

struct Engine {
    _Atomic(const Rules *) current;
    Rules first_rules, optimized_rules;
    unsigned parts;
    Units units;
    Arena arena;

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

/* Engines that load the same cached library share its handler variables, which this sets. */
static bool add_to_table(RulesTable *table, const Unit *unit, Name missing)
{
    void *library = unit->job.library;
    jit_lock();
    bool added = rules_table_add(table, unit->contents, library ? dlsym : tcc_unit_symbol,
                                 library ? library : unit->tcc_code, missing);
    jit_unlock();
    return added;
}

/* Fills `rules` with the best code of each unit, and makes it the current table. */
static bool install_rules(Engine *engine, Rules *rules, const Host *host)
{
    RulesTable table = rules_table_open(&engine->arena, rules, engine->parts, engine->units.count);
    Name missing;
    for (int i = 0; i < engine->units.count; i++)
        if (!add_to_table(&table, engine->units.items[i], missing))
            return report_error(host, "internal: the generated code lacks %s", missing);
    atomic_store_explicit(&engine->current, rules, memory_order_release);
    return true;
}

static bool await_library(Engine *engine, CompileJob *job)
{
    while (!job->library && compile_job_poll(job))
        if (task_cancelled() || !sleep_one_step(engine))
            return false;
    return job->library;
}

static void tier_up(void *context)
{
    Engine *engine = context;
    while (cpu_ms_since_open(engine) < TIER_UP_MS)
        if (!sleep_one_step(engine))
            return;
    for (int i = 0; i < engine->units.count; i++)
        if (!await_library(engine, &engine->units.items[i]->job))
            return;
    install_rules(engine, &engine->optimized_rules, &(Host){0});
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

static bool print_unit(Unit *unit, const EngineRequest *request, const Host *host)
{
    UnitContents contents = unit->contents;
    unsigned parts = contents.has_rules ? request->parts : request->parts & ~(unsigned)RULES_PARTS;
    FILE *out = text_stream(&unit->job.text);
    bool printed =
        request->print(request->context, parts, contents.places, contents.count, out, host);
    fclose(out);
    return printed && !task_cancelled();
}

typedef struct {
    const Units *units;
    const EngineRequest *request;
    const Host *host;
} FirstTier;

/* Gives a unit libtcc's code if it has none. Keeps the C if the system compiler will need it. */
static bool compile_with_tcc(void *context, uint64_t index)
{
    const FirstTier *tier = context;
    Unit *unit = tier->units->items[index];
    if (unit->job.library || unit->tcc_code)
        return true;
    if (print_unit(unit, tier->request, tier->host))
        unit->tcc_code = tcc_unit_compile(text_string(&unit->job.text), tier->host);
    if (!tier->units->in_cache || !unit->tcc_code) {
        arena_free(&unit->arena);
        unit->job.text = (Text){.arena = &unit->arena};
    }
    return unit->tcc_code;
}

/* Reports nothing, since the host takes one call at a time. A unit that fails is left as it was. */
static void compile_in_parallel(FirstTier tier)
{
    Host silent = *tier.host;
    silent.diagnostic = NULL;
    silent.progress = NULL;
    tier.host = &silent;
    int cores = scan_default_threads();
    parallel_for((ParallelLoop){&silent, "compiling", cores < THREADS_MAX ? cores : THREADS_MAX,
                                (uint64_t)tier.units->count, compile_with_tcc, &tier});
}

/* `compiler` is the system compiler for the second tier, or NULL. */
static bool open_with_tcc(Engine *engine, const EngineRequest *request, const char *compiler,
                          const Host *host)
{
    Units *units = &engine->units;
    units_choose(&engine->arena, units, request, compiler);
    int missing = 0;
    for (int i = 0; i < units->count; i++)
        missing += !units->items[i]->job.library;
    FirstTier tier = {units, request, host};
    if (missing > 1)
        compile_in_parallel(tier);
    for (int i = 0; i < units->count; i++)
        if (!compile_with_tcc(&tier, (uint64_t)i))
            return false;
    if (!install_rules(engine, &engine->first_rules, host))
        return false;
    if (missing > 0 && units->in_cache)
        start_watcher(engine);
    return true;
}

/* Waits for the system compiler. `reason` says why libtcc is not used, and begins any error. */
static bool open_with_system_compiler(Engine *engine, const EngineRequest *request,
                                      const char *compiler, const char *reason, const Host *host)
{
    units_choose(&engine->arena, &engine->units, request, compiler);
    if (!engine->units.in_cache)
        return report_error(host, "%s there is no private folder for its code; set XDG_CACHE_HOME",
                            reason);
    for (int i = 0; i < engine->units.count; i++) {
        Unit *unit = engine->units.items[i];
        if (!unit->job.library && !print_unit(unit, request, host))
            return false;
        if (!await_library(engine, &unit->job)) {
            report_error(host, "%s it made no library that can be loaded", reason);
            system_compiler_report_log(unit->job.entry.log, host);
            return false;
        }
    }
    return install_rules(engine, &engine->optimized_rules, host);
}

static bool open_requested(Engine *engine, const EngineRequest *request, const Host *host)
{
    char compiler[PATH_MAX];
    bool named = request->compiler && *request->compiler;
    if (named && strcmp(request->compiler, "tcc") != 0) {
        char reason[PATH_MAX];
        snprintf(reason, sizeof reason, "WYL_CC is '%s', but", request->compiler);
        return subprocess_find(request->compiler, compiler)
                   ? open_with_system_compiler(engine, request, compiler, reason, host)
                   : report_error(host, "%s there is no such program", reason);
    }
    if (tcc_is_allowed())
        return open_with_tcc(engine, request,
                             !named && system_compiler_find_default(compiler) ? compiler : NULL,
                             host);
    const char *reason = "this system denies executable memory, so wyl needs a C compiler, but";
    return system_compiler_find_default(compiler)
               ? open_with_system_compiler(engine, request, compiler, reason, host)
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
    engine->first_rules =
        (Rules){.game = request->game, .recognizer_count = request->recognizer_count};
    engine->optimized_rules = engine->first_rules;
    engine->parts = request->parts;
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

static void close_unit(Unit *unit)
{
    if (unit->tcc_code)
        tcc_unit_free(unit->tcc_code);
    compile_job_close(&unit->job);
    arena_free(&unit->arena);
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
    for (int i = 0; i < engine->units.count; i++)
        close_unit(engine->units.items[i]);
    arena_free(&engine->arena);
    free(engine);
}
