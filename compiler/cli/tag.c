/* `wyl tag`: the concepts that each puzzle or game has. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    WylTagOptions options = {.format = cli_flag(call, "format") ? cli_value(call, "format") : NULL,
                             .stream = stdout,
                             .score = cli_flag(call, "score"),
                             .slow = cli_flag(call, "slow")};
    if (!cli_jobs(call, &options.threads))
        return STATUS_ERROR;
    Strings paths = cli_inputs(call, 1);
    return cli_status(call,
                      wyl_tag(cli_program_and_also(call), paths.items, paths.count, &options));
}

static const Option options[] = {
    {"also", 'a', "CONCEPT", "tag with this concept too"},
    {"format", 0, "FORMAT", "csv (the default), or json with the plies"},
    TAG_OPTIONS,
    {"slow", 0, NULL, "use the test interpreter, not the recognizers"},
    GAME_OPTION,
    {0}};

const Command tag_command = {.name = "tag",
                             .summary = TAG_SUMMARY,
                             .usage = "CONCEPT [FILE...]",
                             .details = TAG_DETAILS,
                             .example = "wyl tag chess/themes puzzles.csv.zst\n"
                                        "wyl tag chess/themes:fork puzzles.csv --score",
                             .options = options,
                             .operands_min = 1,
                             .operands_max = OPERANDS_ANY,
                             .run = run};
