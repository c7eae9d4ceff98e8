/* `wyl scan`: the positions in some files of which a concept is true. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    const char *format = cli_flag(call, "format") ? cli_value(call, "format") : "text";
    WylScanOptions options = {
        .format = format, .count_only = cli_scan_only_counts(call), .stream = stdout};
    WylProgram *program = cli_jobs(call, &options.threads) ? cli_program_and_also(call) : NULL;
    if (!program)
        return STATUS_ERROR;
    int count = wyl_concept_count(program);
    const char **names = ARENA_ARRAY(&call->arena, const char *, count);
    for (int i = 0; i < count; i++)
        names[i] = wyl_concept_name(program, i);
    options.concept_counts = ARENA_ARRAY(&call->arena, uint64_t, count);
    Strings paths = cli_inputs(call, 1);
    uint64_t matches = NOT_COUNTED;
    WylStatus status = wyl_scan(program, paths.items, paths.count, &options, &matches);
    if (matches != NOT_COUNTED)
        cli_scan_print_counts(call, matches, names, options.concept_counts, count);
    return cli_status(call, status);
}

static const Option options[] = {
    {"also", 'a', "CONCEPT", "look for this concept too, in the same pass"},
    {"format", 0, "FORMAT", "text (the default), fen, json, csv, pgn or html"},
    SCAN_OPTIONS,
    {0}};

const Command scan_command = {
    .name = "scan",
    .summary = SCAN_SUMMARY,
    .usage = "CONCEPT [FILE...]",
    .details = "Prints each position that matches, with its place, what was proved, its\n"
               "first move and whether that was played. In a game it tries the first position\n"
               "and the one after each main-line move. A FILE is FEN, EPD, PGN, PDN, CSV or\n"
               "JSON, plain or compressed, or a folder or archive of them; -, or no FILE, is\n"
               "standard input. A bad game or line is reported and skipped. The status is\n"
               "1 if nothing matched, and 2 after an error.",
    .example = "wyl scan chess/knight_fork games.pgn.zst\n"
               "wyl scan chess/knight_fork games.pgn --format html >forks.html\n"
               "wyl scan chess/skewer --also chess/mate_in_1 --tally games.pgn",
    .options = options,
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
