#include "runtime/read/read.h"

#include "runtime/read/replay.h"

typedef struct {
    const PositionVisitor *visitor;
    Replay *replay;
    ReadProgress progress;
    bool stopped;
} Reading;

static void visit_positions(void *context, const Word *states, int count)
{
    (void)states;
    Reading *reading = context;
    const PositionVisitor *visitor = reading->visitor;
    for (int i = 0; i < count && !reading->stopped; i++) {
        RecordPosition position = replay_position(reading->replay, i);
        if (visitor->posed_only && position.record->kind == RECORD_PUZZLE && position.place.ply)
            continue;
        position.place = progress_place(&reading->progress, position.place);
        reading->stopped = !visitor->position(visitor->context, &position);
    }
}

static void visit_problem(void *context, const Problem *problem)
{
    Reading *reading = context;
    if (reading->stopped)
        return;
    progress_report(&reading->progress, problem);
    Place place = progress_place(&reading->progress, problem->place);
    if (problem->severity == SEVERITY_ERROR && reading->visitor->refused)
        reading->visitor->refused(reading->visitor->context, &place);
}

bool read_file(const Rules *rules, const char *path, const Decoders *decoders,
               const PositionVisitor *visitor, const Host *host)
{
    Reading reading = {visitor, replay_open(rules->game), .progress.host = host};
    ReplaySink sink = {visit_positions, visit_problem, &reading, NULL};
    Chunker *chunker = chunker_open(rules->game, path, decoders, visitor->waiting != NULL);
    Chunk chunk = {0};
    while (!reading.stopped && chunker_next(chunker, &chunk)) {
        progress_advance(&reading.progress, &chunk,
                         replay_chunk(reading.replay, rules, &chunk, &sink));
        if (visitor->waiting)
            visitor->waiting(visitor->context);
    }
    chunk_free(&chunk);
    chunker_close(chunker);
    replay_close(reading.replay);
    return !reading.progress.failed;
}
