/* An engine has two tables, libtcc's and the system compiler's. Each is filled once, before
 * `current` points to it. While the second is awaited, `job` belongs to the watcher thread. */
#include "compiler/jit/engine.h"

#include "compiler/jit/system_compiler.h"
#include "compiler/jit/tcc.h"
#include "runtime/memory.h"
#include "runtime/rules_table.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Work is CPU time, so that waiting for input starts no compiler. */
enum { WORK_MS = 50, NS_PER_MS = 1000000, MS_PER_SECOND = 1000 };

struct Engine {
    _Atomic(const Rules *) current;
    Rules instant, native;
    unsigned parts;
    void *unit; /* libtcc's */
    NativeJob job;

    int64_t due; /* the CPU time, in ms, at which the system compiler starts */
    bool watched;
    pthread_t watcher;
    sem_t closing;
};

static int64_t milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * MS_PER_SECOND + now.tv_nsec / NS_PER_MS;
}

/* False as soon as the engine is closing. */
static bool rest(Engine *engine)
{
    int64_t end = milliseconds(CLOCK_MONOTONIC) + NATIVE_STEP_MS;
    struct timespec until = {end / MS_PER_SECOND, end % MS_PER_SECOND * NS_PER_MS};
    return sem_clockwait(&engine->closing, CLOCK_MONOTONIC, &until) != 0;
}

/* Makes `rules` the current table. */
static bool adopt(Engine *engine, Rules *rules, SymbolFinder *find, void *unit, const Host *host)
{
    Name missing;
    if (!rules_table_fill(rules, engine->parts, find, unit, missing))
        return report_error(host, "internal: the generated code lacks %s", missing);
    atomic_store_explicit(&engine->current, rules, memory_order_release);
    return true;
}

static bool adopt_native(Engine *engine, const Host *host)
{
    return adopt(engine, &engine->native, dlsym, engine->job.library, host);
}

static bool await_library(Engine *engine)
{
    while (native_advance(&engine->job))
        if (!rest(engine))
            return false;
    return engine->job.library;
}

/* If the system compiler fails, libtcc's code carries on. */
static void *watch(void *context)
{
    Engine *engine = context;
    while (milliseconds(CLOCK_PROCESS_CPUTIME_ID) < engine->due)
        if (!rest(engine))
            return NULL;
    if (await_library(engine))
        adopt_native(engine, &(Host){0});
    return NULL;
}

/* The watcher takes no signal, so a thread that holds signals back does so for the process. */
static void start_watcher(Engine *engine)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    engine->watched = pthread_create(&engine->watcher, NULL, watch, engine) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static bool locate_entry(NativeJob *job, const EngineRequest *request)
{
    char *key;
    size_t size;
    FILE *out = memory_check(open_memstream(&key, &size));
    bool described = native_describe(job->compiler, out);
    fprintf(out, "parts %u %d\n", request->parts, request->recognizer_count);
    fwrite(request->key, 1, request->key_size, out);
    fclose(out);
    bool located = described && cache_locate(&job->entry, memory_check(key), size);
    free(key);
    return located;
}

static bool print_unit(NativeJob *job, const EngineRequest *request, const Host *host)
{
    FILE *out = memory_check(open_memstream(&job->text, &job->size));
    bool printed = request->print(request->context, request->parts, out, host);
    fclose(out);
    memory_check(job->text);
    return printed;
}

static bool open_instant(Engine *engine, const EngineRequest *request, const Host *host)
{
    if (!print_unit(&engine->job, request, host))
        return false;
    engine->unit = tcc_unit_compile(engine->job.text, host);
    return engine->unit && adopt(engine, &engine->instant, tcc_unit_symbol, engine->unit, host);
}

static bool open_tiered(Engine *engine, const EngineRequest *request, const Host *host)
{
    NativeJob *job = &engine->job;
    if (!native_find_usual(job->compiler) || !locate_entry(job, request))
        return open_instant(engine, request, host);
    job->library = cache_load(&job->entry);
    if (job->library)
        return adopt_native(engine, host);
    if (!open_instant(engine, request, host))
        return false;
    start_watcher(engine);
    return true;
}

/* `reason` says why libtcc will not do. */
static bool refuse(const char *reason, const char *cause, const Host *host)
{
    return report_error(host, "%s %s", reason, cause);
}

/* Waits for the job's compiler. */
static bool open_native(Engine *engine, const EngineRequest *request, const char *reason,
                        const Host *host)
{
    NativeJob *job = &engine->job;
    if (!locate_entry(job, request))
        return refuse(reason, "there is no private folder for its code; set XDG_CACHE_HOME", host);
    job->library = cache_load(&job->entry);
    if (!job->library && !print_unit(job, request, host))
        return false;
    if (job->library || await_library(engine))
        return adopt_native(engine, host);
    refuse(reason, "it made no library that can be loaded", host);
    native_report_log(job, host);
    return false;
}

static bool open_named(Engine *engine, const EngineRequest *request, const Host *host)
{
    char reason[PATH_MAX];
    snprintf(reason, sizeof reason, "WYL_CC is '%s', but", request->compiler);
    return native_find(request->compiler, engine->job.compiler)
               ? open_native(engine, request, reason, host)
               : refuse(reason, "there is no such program", host);
}

static bool open_without_libtcc(Engine *engine, const EngineRequest *request, const Host *host)
{
    const char *reason = "this system denies executable memory, so wyl needs a C compiler, but";
    return native_find_usual(engine->job.compiler)
               ? open_native(engine, request, reason, host)
               : refuse(reason, "there is no cc, gcc or clang on the PATH", host);
}

static bool open_as_asked(Engine *engine, const EngineRequest *request, const Host *host)
{
    bool named = request->compiler && *request->compiler;
    if (named && strcmp(request->compiler, "tcc") != 0)
        return open_named(engine, request, host);
    if (!tcc_is_allowed())
        return open_without_libtcc(engine, request, host);
    return named ? open_instant(engine, request, host) : open_tiered(engine, request, host);
}

Engine *engine_open(const EngineRequest *request, const Host *host)
{
    Engine *engine = memory_new(1, sizeof *engine);
    engine->instant = (Rules){.game = request->game, .recognizer_count = request->recognizer_count};
    engine->native = engine->instant;
    engine->parts = request->parts;
    engine->job.finish_in_background = request->finish_in_background;
    engine->due = milliseconds(CLOCK_PROCESS_CPUTIME_ID) + WORK_MS;
    sem_init(&engine->closing, 0, 0);
    if (open_as_asked(engine, request, host))
        return engine;
    engine_close(engine);
    return NULL;
}

const Rules *engine_rules(const Engine *engine)
{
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
    sem_post(&engine->closing);
    if (engine->watched)
        pthread_join(engine->watcher, NULL);
    sem_destroy(&engine->closing);
    rules_table_free(&engine->instant);
    rules_table_free(&engine->native);
    if (engine->unit)
        tcc_unit_free(engine->unit);
    native_close(&engine->job);
    free(engine);
}
