#include "runtime/read/read.h"

#include "runtime/read/replay.h"

typedef struct {
    const Visitor *visitor;
    FILE *errors;
    Replay *replay;
    Extent before;
    bool stopped, failed;
} Reading;

static void visit_positions(void *context, const Word *states, int count)
{
    (void)states;
    Reading *reading = context;
    for (int i = 0; i < count && !reading->stopped; i++) {
        Sighting sighting = replay_sighting(reading->replay, i);
        if (reading->visitor->posed_only && sighting.table && sighting.place.ply)
            continue;
        sighting.place = replay_place_after(reading->before, sighting.place);
        reading->stopped = !reading->visitor->position(reading->visitor->context, &sighting);
    }
}

static void visit_problem(void *context, const Problem *problem)
{
    Reading *reading = context;
    if (reading->stopped)
        return;
    replay_print_problem(reading->before, problem, reading->errors);
    if (problem->warning)
        return;
    reading->failed = true;
    Place place = replay_place_after(reading->before, problem->place);
    if (reading->visitor->refused)
        reading->visitor->refused(reading->visitor->context, &place);
}

bool read_file(const Rules *rules, const char *path, Unpacker *unpack, const Visitor *visitor,
               FILE *errors)
{
    Reading reading = {visitor, errors, .replay = replay_open(rules->game)};
    Sink sink = {visit_positions, visit_problem, &reading, NULL};
    Feed *feed = feed_open(rules->game, path, unpack);
    Chunk chunk = {0};
    while (!reading.stopped && feed_next(feed, &chunk)) {
        Extent extent = replay_chunk(reading.replay, rules, &chunk, &sink);
        reading.before.lines += extent.lines;
        reading.before.games += extent.games;
        if (visitor->waiting)
            visitor->waiting(visitor->context);
    }
    feed_free(&chunk);
    feed_close(feed);
    replay_close(reading.replay);
    return !reading.failed;
}
