/* `wyl positions`: a scan that every position matches. */
#include "compiler/cli/commands.h"

#include <inttypes.h>

static Status run(Call *call)
{
    WylScanOptions options = {
        .format = "fen", .count_only = cli_flag(call, "count"), .stream = stdout};
    if (!cli_jobs(call, &options.threads))
        return STATUS_ERROR;
    Strings paths = cli_inputs(call, 1);
    uint64_t count = NOT_COUNTED;
    WylStatus status =
        wyl_positions(cli_program(call, 1), paths.items, paths.count, &options, &count);
    if (options.count_only && count != NOT_COUNTED)
        printf("%" PRIu64 "\n", count);
    return cli_status(call, status);
}

static const Option options[] = {
    {"count", 'c', NULL, "print only the number of positions"}, JOBS_OPTION, {0}};

const Command positions_command = {
    .name = "positions",
    .summary = "print every position in files of games or positions",
    .usage = "DOMAIN [FILE...]",
    .details = "Prints one position to a line, in order: for a game, the first position and the\n"
               "one after each main-line move. Every move is checked against the rules. An en\n"
               "passant square is printed only when a legal move uses it.",
    .example = "wyl positions chess games.pgn",
    .options = options,
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
