/* `wyl generate`: every instance of a concept in a scope. */
#include "compiler/cli/commands.h"

#include <string.h>

static bool read_shard(Call *call, WylGenerateOptions *options)
{
    const char *text = cli_value(call, "shard"), *slash = text ? strchr(text, '/') : NULL;
    if (!slash)
        return !text || report_error(&cli_host, "--shard must be I/N, as in 3/8, not '%s'", text);
    const char *first = arena_format(&call->arena, "%.*s", (int)(slash - text), text);
    return cli_parse_number("N of --shard I/N", slash + 1, 1, WYL_SHARDS_MAX,
                            &options->shard_count) &&
           cli_parse_number("I of --shard I/N", first, 1, options->shard_count, &options->shard);
}

static Status run(Call *call)
{
    WylGenerateOptions options = {.count = cli_flag(call, "count"),
                                  .tally = cli_flag(call, "tally"),
                                  .output = cli_output(call, "output")};
    if (!cli_jobs(call, &options.threads) || !read_shard(call, &options) ||
        !cli_scope(call, &options.scope))
        return STATUS_ERROR;
    return cli_status(call, wyl_generate(cli_concepts(call, call->operands.items, 1), &options));
}

const Command generate_command = {
    .name = "generate",
    .summary = "list every instance of a concept in a scope",
    .usage = "CONCEPT [--pieces N | --material M] [-c]",
    .details = "Prints every valid position of the scope of which the concept is true, one to a\n"
               "line and always in the same order. Either side may be to move, and there are no\n"
               "flags, such as castling rights. A concept that states its material needs no\n"
               "scope.",
    .example = "wyl generate checkers/trap --pieces 2\n"
               "wyl generate chess/knight_fork --material KQvKN -c",
    .options =
        (const Option[]){
            SCOPE_OPTIONS,
            {"count", 'c', NULL, "print only the number of instances"},
            {"tally", 0, NULL, "print each material and side, with its counts"},
            {"shard", 0, "I/N", "do only part I of the work, of parts 1 to N"},
            JOBS_OPTION,
            {"output", 'o', "FILE", "write here, whole or not at all"},
            FORCE_OPTION,
            GAME_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 1,
    .run = run,
};
