#include "runtime/read/read.h"

#include "runtime/read/replay.h"

typedef struct {
    const PositionVisitor *visitor;
    Replay *replay;
    ReadProgress progress;
    bool stopped;
} ReadVisit;

static void visit_positions(void *context, const Word *states, int count)
{
    (void)states;
    ReadVisit *visit = context;
    const PositionVisitor *visitor = visit->visitor;
    for (int i = 0; i < count && !visit->stopped; i++) {
        RecordPosition position = replay_position(visit->replay, i);
        if (visitor->posed_only && position.record->kind == RECORD_PUZZLE && position.place.ply)
            continue;
        position.place = progress_place(&visit->progress, position.place);
        visit->stopped = !visitor->position(visitor->context, &position);
    }
}

static void visit_problem(void *context, const Problem *problem)
{
    ReadVisit *visit = context;
    if (visit->stopped)
        return;
    progress_report(&visit->progress, problem);
    Place place = progress_place(&visit->progress, problem->place);
    if (problem->severity == SEVERITY_ERROR && visit->visitor->error)
        visit->visitor->error(visit->visitor->context, &place);
}

bool read_file(const Rules *rules, const char *path, const Decoders *decoders,
               const PositionVisitor *visitor, const Host *host)
{
    ReadVisit visit = {visitor, replay_open(rules->game), .progress.host = host};
    ReplayCallbacks callbacks = {visit_positions, visit_problem, &visit,
                                 .with_lines = visitor->with_lines};
    Chunker *chunker = chunker_open(rules->game, path, decoders, 1, visitor->waiting != NULL);
    Chunk chunk = {0};
    while (!visit.stopped && chunker_next(chunker, &chunk)) {
        progress_advance(&visit.progress, &chunk,
                         replay_chunk(visit.replay, rules, &chunk, &callbacks));
        if (visitor->waiting)
            visitor->waiting(visitor->context);
    }
    chunk_free(&chunk);
    chunker_close(chunker);
    replay_close(visit.replay);
    return !visit.progress.failed;
}
