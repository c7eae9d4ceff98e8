#include "runtime/read/problem.h"

#include "runtime/terminal.h"

#include <inttypes.h>

static void print_problem(void *errors, const Place *place, Severity severity, const char *message)
{
    bool warning = severity == SEVERITY_WARNING;
    Name line = "", game = "";
    if (place->line)
        snprintf(line, sizeof line, ":%" PRIu64, place->line);
    if (place->game && place->ply)
        snprintf(game, sizeof game, "game %" PRIu64 ", ply %d: ", place->game, place->ply);
    else if (place->game)
        snprintf(game, sizeof game, "game %" PRIu64 "%s", place->game, warning ? " " : ": ");
    terminal_printf(errors, "%s%s: %s: %s%s", place->path, line, warning ? "warning" : "error",
                    game, message);
    fputc('\n', errors);
}

Reporter reporter_to_stream(FILE *errors)
{
    return (Reporter){print_problem, errors};
}
