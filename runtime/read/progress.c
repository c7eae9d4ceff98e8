#include "runtime/read/progress.h"

#include <inttypes.h>

void problem_report(const Host *host, const Place *place, Severity severity, const char *message)
{
    Name game = "";
    if (place->game && place->ply)
        snprintf(game, sizeof game, "game %" PRIu64 ", ply %d: ", place->game, place->ply);
    else if (place->game)
        snprintf(game, sizeof game, "game %" PRIu64 "%s", place->game,
                 severity == SEVERITY_WARNING ? " " : ": ");
    host_report(host, (Diagnostic){severity, place->path, .line = place->line}, "%s%s", game,
                message);
}

Place progress_place(const ReadProgress *progress, Place place)
{
    place.line += progress->before.lines;
    place.game += place.game ? progress->before.games : 0;
    return place;
}

void progress_report(ReadProgress *progress, const Problem *problem)
{
    unsigned once = (unsigned)problem->once << problem->severity;
    if (progress->reported_once & once)
        return;
    progress->reported_once |= once;
    progress->failed |= problem->severity == SEVERITY_ERROR;
    Place place = progress_place(progress, problem->place);
    problem_report(progress->host, &place, problem->severity, problem->error.text);
}

void progress_advance(ReadProgress *progress, const Chunk *chunk, ChunkTotals totals)
{
    progress->before.lines += totals.lines;
    progress->before.games += totals.games;
    progress->before.any_item |= totals.any_item;
    if (!chunk->last)
        return;
    if (!progress->before.any_item)
        problem_report(progress->host, &(Place){.path = chunk->path}, SEVERITY_WARNING,
                       "it holds no position");
    progress->before = (ChunkTotals){0};
    progress->reported_once = 0;
}
