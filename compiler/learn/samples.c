#include "compiler/learn/lesson.h"

#include "compiler/interp/prover.h"
#include "compiler/support/diagnostic.h"
#include "runtime/notation/position.h"
#include "runtime/read/decoders.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <xxhash.h>

/* Sampling keeps the first positions in this order, so the order is then that of a hash. */
static int compare_texts(SampleReader reader, const char *a, const char *b)
{
    XXH64_hash_t first = reader.sampling ? XXH3_64bits(a, strlen(a)) : 0;
    XXH64_hash_t second = reader.sampling ? XXH3_64bits(b, strlen(b)) : 0;
    return first < second ? -1 : first > second ? 1 : strcmp(a, b);
}

static int place_of(SampleReader reader, const char *text)
{
    int low = 0, high = reader.samples->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (compare_texts(reader, reader.samples->items[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of two solutions to one position, which is kept must not depend on their order. */
static bool comes_first(const Game *game, SolutionMoves a, SolutionMoves b)
{
    int difference = b.count - a.count;
    for (int i = 0; i < a.count && difference == 0; i++)
        difference = prover_compare(game, &a.moves[i], &b.moves[i]);
    return difference < 0;
}

/* Inserts a copy of a sample in order, unless it is there already. Its text is filled in here. */
static bool add(SampleReader reader, Sample sample)
{
    Samples *samples = reader.samples;
    Arena *arena = reader.arena;
    const Game *game = reader.rules->game;
    SolutionMoves solution = sample.solution;
    PositionText text;
    position_write(reader.rules, sample.state, 1, text);
    int at = place_of(reader, text);
    if (at < samples->count && strcmp(samples->items[at].text, text) == 0) {
        samples->items[at].recorded |= sample.recorded;
        if (comes_first(game, solution, samples->items[at].solution))
            samples->items[at].solution =
                (SolutionMoves){solution.count, ARENA_COPY(arena, solution.moves, solution.count)};
        return true;
    }
    if (!reader.sampling && samples->count == SAMPLES_MAX) {
        return host_report(reader.host, (Diagnostic){.path = sample.origin},
                           "a lesson takes at most %d examples, and as many near misses",
                           SAMPLES_MAX);
    }
    if (at == BACKGROUND_MAX)
        return true;
    if (samples->count < BACKGROUND_MAX)
        ARENA_PUSH(arena, samples->items, samples->count, sample);
    memmove(&samples->items[at + 1], &samples->items[at],
            (size_t)(samples->count - 1 - at) * sizeof sample);
    samples->items[at] = (Sample){
        arena_format(arena, "%s", text), arena_format(arena, "%s", sample.origin),
        arena_copy(arena, sample.state, state_size(game)), sample.recorded,
        (SolutionMoves){solution.count, ARENA_COPY(arena, solution.moves, solution.count)}};
    return true;
}

static bool add_text(SampleReader reader, const char *text, const char *origin, bool recorded)
{
    State state;
    ErrorText error;
    if (position_read(reader.rules, text, state, NULL, &error))
        return add(reader, (Sample){.origin = origin, .state = state, .recorded = recorded});
    return host_report(reader.host, (Diagnostic){.path = origin}, "%s", error.text);
}

bool samples_add_text(SampleReader reader, const char *text, const char *origin)
{
    return add_text(reader, text, origin, false);
}

bool samples_add_record(SampleReader reader, const Example *record, int count)
{
    bool read = true;
    int line = 1;
    for (int i = 0; i < count; i++) {
        Span span = record[i].span;
        size_t counted = i > 0 ? record[i - 1].span.begin : 0;
        Source rest = {NULL, span.source->text + counted, span.source->length - counted};
        line += diagnostic_place((Span){&rest, span.begin - counted, span.end - counted}).line - 1;
        const char *origin = arena_format(reader.arena, "%s:%d", span.source->path, line);
        read &= add_text(reader, record[i].position, origin, true);
    }
    return read;
}

typedef struct {
    SampleReader reader;
    bool added;
} SampleFile;

static bool add_position(void *context, const RecordPosition *position)
{
    SampleFile *reading = context;
    char origin[PATH_MAX];
    snprintf(origin, sizeof origin, "%s:%" PRIu64, position->place.path, position->place.line);
    Move moves[LESSON_DEPTH_MAX];
    int count = record_solution(reading->reader.rules, position->record, position->place.ply,
                                position->state, moves, LESSON_DEPTH_MAX);
    reading->added =
        add(reading->reader,
            (Sample){.origin = origin, .state = position->state, .solution = {count, moves}});
    return reading->added;
}

bool samples_add_file(SampleReader reader, const char *path)
{
    SampleFile reading = {reader, true};
    PositionVisitor visitor = {.position = add_position, .context = &reading, .posed_only = true};
    return read_file(reader.rules, path, &all_decoders, &visitor, reader.host) && reading.added;
}
