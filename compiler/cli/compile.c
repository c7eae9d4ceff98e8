/* `wyl compile`: a standalone header, and the rule that tells make when to write it again. */
#include "compiler/cli/commands.h"

bool cli_compile_options(const Call *call, WylCompileOptions *options)
{
    *options = (WylCompileOptions){.method = cli_value(call, "method"),
                                   .order = cli_value(call, "order"),
                                   .prefix = cli_value(call, "prefix"),
                                   .depfile = cli_value(call, "depfile"),
                                   .output = cli_output(call, "output"),
                                   .small = cli_flag(call, "small"),
                                   .no_parser = cli_flag(call, "no-parser")};
    Strings train = cli_values(call, "train");
    options->train = train.items;
    options->train_count = train.count;
    return cli_share(call, "recall", &options->recall) && cli_scope(call, &options->scope) &&
           cli_training(call, &options->training);
}

static Status run(Call *call)
{
    WylCompileOptions options;
    if (!cli_compile_options(call, &options))
        return STATUS_ERROR;
    return cli_status(
        call,
        wyl_compile(cli_concepts(call, call->operands.items, call->operands.count), &options));
}

const Command compile_command = {
    .name = "compile",
    .summary = "write a standalone C header that recognizes concepts",
    .usage = "CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...",
    .details = "Writes a header with a position type, its parser, and two functions for each\n"
               "concept: one for a position and one for a block of 64. It compiles as C99 and as\n"
               "C++, needs no library, and has its usage at the top. Inside a scope, or the\n"
               "material that a concept states, it answers without search, by a form that has\n"
               "been checked on every position there. The methods are rules, graph, table and\n"
               "proof; and the trained backprop, arp, arp_plain, shared, candidates and aq.",
    .example = "wyl compile chess/knight_fork chess/skewer -o tactics.h\n"
               "wyl compile checkers/trap --pieces 3 -o trap.h",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "how it answers inside a scope"},
            ORDER_OPTION,
            TRAINING_OPTIONS,
            {"train", 0, "FILE", "train a filter on these games or positions"},
            {"recall", 0, "R", "the share of instances that it must find, as in 0.95"},
            {"output", 'o', "OUT.h", "write here, not to standard output"},
            {"prefix", 0, "P", "begin every name with P, not with wyl_"},
            {"small", 0, NULL, "write the fewest bytes, at some cost in speed"},
            {"no-parser", 0, NULL, "leave out the parser of positions"},
            {"depfile", 0, "F", "write a make rule that lists the files read"},
            FORCE_OPTION,
            GAME_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
