/* `wyl positions`: a scan that every position matches. */
#include "compiler/cli/commands.h"

#include "compiler/front/load.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/formats.h"

#include <inttypes.h>

static Status run(Call *call)
{
    int threads = 0;
    if (!cli_number(call, "jobs", 1, SCAN_THREADS_MAX, &threads))
        return STATUS_ERROR;
    const Program *program = load_program(&call->arena, call->operands.items, 1, &cli_host);
    if (!program || !cli_start(call, program, READ_PARTS))
        return STATUS_ERROR;
    Scan scan = {.rules = engine_source(call->engine),
                 .paths = call->operands.items + 1,
                 .path_count = call->operands.count - 1,
                 .decoders = &all_decoders,
                 .threads = threads,
                 .format = cli_flag(call, "count") ? NULL : &format_fen,
                 .out = stdout,
                 .host = &cli_host};
    ScanResult result = scan_run(&scan);
    if (!scan.format)
        printf("%" PRIu64 "\n", result.matches);
    return result.failed ? STATUS_ERROR : STATUS_OK;
}

static const Option options[] = {
    {"count", 'c', NULL, "print only the number of positions"},
    {"jobs", 'j', "N", "use N threads; the default is one for each core"},
    {0}};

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
