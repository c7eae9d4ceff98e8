/* `wyl scan`: the positions in some files of which a concept is true. */
#include "compiler/cli/commands.h"

#include "compiler/explain/formats.h"
#include "runtime/cli/common.h"
#include "runtime/read/decoders.h"
#include "runtime/scan/formats.h"

static const char *const format_names[] = {"text", "fen", "json", "csv", "pgn", "html", NULL};
static const ScanFormat *const formats[] = {&format_text, &format_fen, &format_json,
                                            &format_csv,  &format_pgn, &format_html};

static const char *const *target_names(Arena *arena, const Program *program)
{
    const char **names = ARENA_ARRAY(arena, const char *, program->target_count);
    for (int i = 0; i < program->target_count; i++)
        names[i] = program->targets[i]->name;
    return names;
}

static Status run(Call *call)
{
    int format = 0;
    if (!cli_choice(call, "format", format_names, &format))
        return STATUS_ERROR;
    const Program *program = cli_load_also(call);
    if (!program || !cli_start(call, program, SCAN_PARTS))
        return STATUS_ERROR;
    Scan scan = {.rules = engine_source(call->engine),
                 .concept_count = program->target_count,
                 .names = target_names(&call->arena, program),
                 .decoders = &all_decoders,
                 .format = formats[format]};
    MatchExplainer explainer = {0};
    if (scan.format != &format_fen)
        explainer_open(&explainer, program, scan.format == &format_html, &scan);
    Status status = cli_scan(call, scan, cli_but_first(call->operands));
    explainer_close(&explainer);
    return status;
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
    .details = "Prints each position that matches, with where it stands, what was proved, its\n"
               "first move and whether that was played. In a game it tries the first position\n"
               "and the one after each main-line move. A FILE is FEN, EPD, PGN, PDN, CSV or\n"
               "JSON, plain or compressed, or a folder or archive of them; -, or no FILE, is\n"
               "standard input. A bad game or line is reported and passed over. The status is\n"
               "1 if nothing matched, and 2 after an error.",
    .example = "wyl scan chess/knight_fork games.pgn.zst\n"
               "wyl scan chess/knight_fork games.pgn --format html >forks.html\n"
               "wyl scan chess/skewer --also chess/mate_in_1 --tally games.pgn",
    .options = options,
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
