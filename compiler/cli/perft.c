/* `wyl perft`: the number of sequences of moves. */
#include "compiler/cli/commands.h"

#include <inttypes.h>

static Status run(Call *call)
{
    WylProgram *program = cli_program(call, 1);
    PerftArguments perft;
    if (!program || !cli_perft_arguments(call, 1, &perft))
        return STATUS_ERROR;
    uint64_t count;
    WylStatus status = wyl_perft(program, perft.position, perft.depth, perft.division, &count);
    if (status == WYL_OK)
        printf("%" PRIu64 "\n", count);
    return cli_status(call, status);
}

const Command perft_command = {
    .name = "perft",
    .summary = PERFT_SUMMARY,
    .usage = "DOMAIN DEPTH [POSITION] [--divide]",
    .details = PERFT_DETAILS,
    .example = "wyl perft chess 5",
    .options = (const Option[]){PERFT_OPTIONS, {0}},
    .operands_min = 2,
    .operands_max = 3,
    .run = run,
};
