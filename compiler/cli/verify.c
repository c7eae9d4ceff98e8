/* `wyl verify`: a concept's recognizers against the test interpreter and the reference evaluator.
 */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    WylVerifyOptions options = {.paths = call->operands.items + 1,
                                .path_count = call->operands.count - 1,
                                .default_path = "-",
                                .stream = stdout,
                                .summary = stderr};
    if (!cli_scope(call, &options.scope) ||
        !cli_number(call, "random", 1, WYL_RANDOM_MAX, &options.random))
        return STATUS_ERROR;
    return cli_status(call, wyl_verify(cli_concepts(call, call->operands.items, 1), &options));
}

const Command verify_command = {
    .name = "verify",
    .summary = "compare a concept's recognizers with the test interpreter",
    .usage = "CONCEPT [--pieces N | --material M | --random N] [FILE...]",
    .details = "Tests every position of the scope and of the files in three ways: with the test\n"
               "interpreter, with the recognizer for one position, and with the one for blocks.\n"
               "In a scope it also checks what generate lists. It compares the compiled rules\n"
               "and the verdicts with the reference evaluator too, on a sample if the positions\n"
               "are many. Prints each position that differs, and then exits with 1. With neither\n"
               "a scope nor a file, it takes the concept's own material, or else standard input.",
    .example = "wyl verify chess/skewer games.pgn\nwyl verify checkers/trap_in_2 --pieces 3",
    .options =
        (const Option[]){SCOPE_OPTIONS,
                         {"random", 0, "N", "in a domain of terms, test N seeded random terms"},
                         GAME_OPTION,
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
