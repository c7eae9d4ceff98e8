#include "compiler/learn/samples.h"

#include "compiler/base/diagnostic.h"
#include "runtime/notation/position.h"
#include "runtime/read/unpack.h"
#include "runtime/state.h"

#include <inttypes.h>
#include <string.h>

/* Puts a state in its place in the order, unless it is there. */
static bool add(Gatherer gatherer, const Word *state, const char *origin, bool recorded)
{
    Samples *samples = gatherer.samples;
    PositionText text;
    size_t length = position_write(gatherer.rules, state, 1, text);
    int at = 0;
    while (at < samples->count && strcmp(samples->items[at].text, text) < 0)
        at++;
    if (at < samples->count && strcmp(samples->items[at].text, text) == 0) {
        samples->items[at].recorded |= recorded;
        return true;
    }
    if (samples->count == SAMPLES_MAX) {
        fprintf(gatherer.errors,
                "%s: error: a lesson takes at most %d examples, and as many near misses\n", origin,
                SAMPLES_MAX);
        return false;
    }
    Sample sample = {arena_copy(gatherer.arena, text, length + 1), origin,
                     arena_copy(gatherer.arena, state, state_size(gatherer.rules->game)), recorded};
    ARENA_PUSH(gatherer.arena, samples->items, samples->count, sample);
    memmove(&samples->items[at + 1], &samples->items[at],
            (size_t)(samples->count - 1 - at) * sizeof sample);
    samples->items[at] = sample;
    return true;
}

static bool add_text(Gatherer gatherer, const char *text, const char *origin, bool recorded)
{
    State state;
    Cause cause;
    if (position_read(gatherer.rules, text, state, NULL, &cause))
        return add(gatherer, state, origin, recorded);
    fprintf(gatherer.errors, "%s: error: %s\n", origin, cause.text);
    return false;
}

bool samples_add_text(Gatherer gatherer, const char *text, const char *origin)
{
    return add_text(gatherer, text, origin, false);
}

bool samples_add_record(Gatherer gatherer, const Example *record, int count)
{
    bool read = true;
    for (int i = 0; i < count; i++) {
        Span span = record[i].span;
        const char *origin =
            arena_format(gatherer.arena, "%s:%d", span.source->path, diagnostic_place(span).line);
        read &= add_text(gatherer, record[i].position, origin, true);
    }
    return read;
}

typedef struct {
    Gatherer gatherer;
    bool added;
} Reading;

static bool add_sighting(void *context, const Sighting *sighting)
{
    Reading *reading = context;
    const char *origin = arena_format(reading->gatherer.arena, "%s:%" PRIu64, sighting->place.path,
                                      sighting->place.line);
    reading->added = add(reading->gatherer, sighting->state, origin, false);
    return reading->added;
}

bool samples_add_file(Gatherer gatherer, const char *path)
{
    Reading reading = {gatherer, true};
    Visitor visitor = {.position = add_sighting, .context = &reading};
    return read_file(gatherer.rules, path, unpack_stream, &visitor, gatherer.errors) &&
           reading.added;
}
