/* Runs generated C, with tiered compilation. An engine starts on code from the cache, or else from
 * libtcc. In the second case the system compiler starts on the same C once the engine has been in
 * use for a short time, and its optimized code replaces libtcc's when it is ready. If the system
 * forbids executable memory, libtcc cannot be used, and the engine waits for the system compiler.
 *
 * Any number of threads may open, use and close engines at once. */
#ifndef WYL_JIT_ENGINE_H
#define WYL_JIT_ENGINE_H

#include "compiler/jit/cache.h"
#include "runtime/rules_source.h"

#include <stdio.h>

typedef struct Engine Engine;

enum { UNIT_RECOGNIZERS_MAX = 64 };

/* Prints a unit with these parts and the recognizers of these indices, or reports an error. Several
 * threads may call it at once. */
typedef bool UnitPrinter(const void *context, unsigned parts, const int *recognizers, int count,
                         FILE *out, const Host *host);

typedef struct {
    const Game *game; /* must outlive the engine; NULL for terms, which have only recognizers */
    unsigned parts;   /* a set of Part */
    int recognizer_count;

    /* The cache's keys. With the parts and the build of wyl, `game_key` and one of the others
     * determine what a function does. */
    Fingerprint game_key, rules_key;
    const Fingerprint *recognizer_keys;

    /* Only engine_open calls it, and only for what the cache lacks. */
    UnitPrinter *print;
    const void *context;

    /* "tcc" uses only libtcc, any other compiler is waited for, and NULL or "" uses both tiers. */
    const char *compiler;

    /* If set, a system compiler that is still running when the engine closes goes on at low
     * priority, for a limited time, to fill the cache for the next run. Otherwise it is stopped and
     * reaped. It never outlives a process that is killed by a signal. */
    bool finish_in_background;
} EngineRequest;

/* Returns NULL after reporting an error. */
Engine *engine_open(const EngineRequest *request, const Host *host);

/* The fastest function table that is ready. It takes no lock, and any thread may call it. */
const Rules *engine_rules(const Engine *engine);

RulesSource engine_source(const Engine *engine);

/* Closes the engine if a limit ends the current protected call first. Accepts NULL. */
void engine_close_on_limit(Engine *engine);

/* Invalidates every table that the engine returned. Accepts NULL. */
void engine_close(Engine *engine);

#endif
