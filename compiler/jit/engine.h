/* Runs generated C. An engine starts at once, on code from the cache or else from libtcc. In the
 * second case, once the process has worked for a while, the system compiler starts on the same C,
 * and its code takes over when it is ready. Where the system allows no executable memory, libtcc
 * cannot be used, and the engine waits for the system compiler. */
#ifndef WYL_JIT_ENGINE_H
#define WYL_JIT_ENGINE_H

#include "runtime/host.h"
#include "runtime/rules_source.h"

#include <stdio.h>

typedef struct Engine Engine;

typedef bool UnitPrinter(const void *context, unsigned parts, FILE *out, const Host *host);

typedef struct {
    const Game *game; /* must outlive the engine; NULL for terms, which have only recognizers */
    unsigned parts;   /* a set of Part */
    int recognizer_count;

    /* Bytes that, with the parts and this program's build, decide what `print` prints. */
    const void *key;
    size_t key_size;

    /* Prints the C, or says why not. Only engine_open calls it, and not where the cache has it. */
    UnitPrinter *print;
    const void *context;

    /* "tcc" keeps to libtcc, any other compiler is waited for, and NULL or "" does as above. */
    const char *compiler;

    /* What becomes of a system compiler that is still at work when the engine is closed. Without
     * this, it is stopped and reaped. With it, it fills the cache for the next run, at low priority
     * and within limits of time and number. It never outlives a process that a signal ends. */
    bool finish_in_background;
} EngineRequest;

/* NULL after a message. Engines are opened by one thread at a time. */
Engine *engine_open(const EngineRequest *request, const Host *host);

/* The fastest table at this moment. It costs one load, and any thread may call it. */
const Rules *engine_rules(const Engine *engine);

RulesSource engine_source(const Engine *engine);

/* Ends the life of every table that the engine gave. Accepts NULL. */
void engine_close(Engine *engine);

#endif
