/* Gathers the positions of a lesson from files, the command line and a concept's own record. Each
 * function is false after a message that gives the place and the cause. */
#ifndef WYL_LEARN_SAMPLES_H
#define WYL_LEARN_SAMPLES_H

#include "compiler/learn/lesson.h"
#include "runtime/arena.h"
#include "runtime/host.h"

enum { SAMPLES_MAX = 1000, BACKGROUND_MAX = 2000 };

typedef struct {
    Arena *arena;
    const Rules *rules; /* with READ_PARTS */
    Samples *samples;
    const Host *host;
    bool sampling; /* keep BACKGROUND_MAX of them, chosen by their text alone, and refuse none */
} Gatherer;

bool samples_add_text(Gatherer gatherer, const char *text, const char *origin);
bool samples_add_file(Gatherer gatherer, const char *path);

/* Adds a concept's examples, or its near misses, as `recorded`. */
bool samples_add_record(Gatherer gatherer, const Example *record, int count);

#endif
