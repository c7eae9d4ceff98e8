/* `wyl compact`: a concept's description without search, in invented terms. */
#include "compiler/cli/commands.h"

bool cli_compact_options(const Call *call, WylCompactOptions *options)
{
    Strings names = cli_values(call, "name");
    *options = (WylCompactOptions){.method = cli_value(call, "method"),
                                   .order = cli_value(call, "order"),
                                   .terms = cli_value(call, "terms"),
                                   .names = names.items,
                                   .name_count = names.count,
                                   .draw = cli_flag(call, "draw"),
                                   .output = cli_output(call, "output")};
    return cli_scope(call, &options->scope);
}

static Status run(Call *call)
{
    WylCompactOptions options;
    if (!cli_compact_options(call, &options))
        return STATUS_ERROR;
    return cli_status(call, wyl_compact(cli_concepts(call, call->operands.items, 1), &options));
}

const Command compact_command = {
    .name = "compact",
    .summary = "describe a concept without search, in invented terms",
    .usage = "CONCEPT [SCOPE] [OPTION]...",
    .details = "Prints a concept that makes no move and means the same inside the scope, with\n"
               "the terms that were invented for it. A few instances become rules over named\n"
               "sets and relations; many become a decision list over attacks and distances.",
    .example = "wyl compact checkers/trap --pieces 2 --draw\n"
               "wyl compact chess/kpk_win --terms terms.wyl -o kpk.wyl",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"method", 0, "M", "rules, list or graph"},
            ORDER_OPTION,
            {"name", 0, "OLD=NEW", "rename a new term; may be repeated"},
            {"terms", 0, "FILE", "reuse the terms of this file, and add new ones to it"},
            {"draw", 0, NULL, "draw each set of squares on a board, in a comment"},
            {"output", 'o', "OUT.wyl", "write here, not to standard output"},
            FORCE_OPTION,
            GAME_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
