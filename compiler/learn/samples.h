/* Reads the positions of a lesson from files, strings and the concept's own file. Each function
 * returns false after reporting an error. */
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
    bool sampling; /* keep a sample of BACKGROUND_MAX, chosen by a hash of their text */
} SampleReader;

bool samples_add_text(SampleReader reader, const char *text, const char *origin);
bool samples_add_file(SampleReader reader, const char *path);

/* Adds a concept's examples, or its near misses, as `recorded`. */
bool samples_add_record(SampleReader reader, const Example *record, int count);

#endif
