#include "runtime/read/problem.h"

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
