/* `wyl perft`: the number of sequences of moves. */
#include "compiler/cli/commands.h"

#include "compiler/front/load.h"
#include "runtime/cli/common.h"

static Status run(Call *call)
{
    const Program *program = load_program(&call->arena, call->operands.items, 1, &cli_host);
    unsigned parts = PART_MOVES | PART_PERFT | (cli_flag(call, "divide") ? PART_PROOF : 0);
    if (!program || !cli_start(call, program, parts))
        return STATUS_ERROR;
    return cli_perft(call, engine_source(call->engine), cli_but_first(call->operands));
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
