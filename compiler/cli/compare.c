/* `wyl compare`: every method on the same concepts, side by side. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    Strings methods = cli_values(call, "method");
    WylCompareOptions options = {.methods = methods.items,
                                 .method_count = methods.count,
                                 .format = cli_value(call, "format"),
                                 .stream = stdout,
                                 .curves = cli_output(call, "curves")};
    if (!cli_scope(call, &options.scope) || !cli_training(call, &options.training))
        return STATUS_ERROR;
    return cli_status(
        call,
        wyl_compare(cli_concepts(call, call->operands.items, call->operands.count), &options));
}

const Command compare_command = {
    .name = "compare",
    .summary = "fit every method to concepts, and print how each did",
    .usage = "CONCEPT... [SCOPE] [--method M]... [--curves OUT.svg] [OPTION]...",
    .details = "Fits or trains each method of 'compile' on every position of the scope. The\n"
               "table gives the exceptions that it needs to be exact, the examples that it was\n"
               "shown until it needed none, the time that took, its size, and the time that its\n"
               "C takes for a position. With several concepts, one network also learns them all.",
    .example = "wyl compare checkers/trap --pieces 2\n"
               "wyl compare tictactoe/fork --pieces 9 --format csv --curves fork.svg",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "only this method; may be repeated"},
            TRAINING_OPTIONS,
            {"format", 0, "F", "text or csv"},
            {"curves", 0, "OUT.svg", "draw the learning curves here"},
            FORCE_OPTION,
            GAME_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
