/* `wyl scan`: the positions in some files of which a concept is true. */
#include "compiler/cli/commands.h"

#include "runtime/read/unpack.h"
#include "runtime/scan/formats.h"

#include <inttypes.h>

static const char *const format_names[] = {"text", "fen", "json", "csv", NULL};
static const ScanFormat *const formats[] = {&format_text, &format_fen, &format_json, &format_csv};

static const char *const *target_names(Arena *arena, const Program *program)
{
    const char **names = ARENA_ARRAY(arena, const char *, program->target_count);
    for (int i = 0; i < program->target_count; i++)
        names[i] = program->targets[i]->name;
    return names;
}

static void print_counts(const Call *call, const Scan *scan, uint64_t matches)
{
    if (cli_flag(call, "tally"))
        for (int i = 0; i < scan->concept_count; i++)
            printf("%s\t%" PRIu64 "\n", scan->names[i], scan->tallies[i]);
    else if (cli_flag(call, "count"))
        printf("%" PRIu64 "\n", matches);
}

static Status run(Call *call)
{
    int threads = 0, format = 0;
    if (!cli_number(call, "jobs", 1, SCAN_THREADS_MAX, &threads) ||
        !cli_choice(call, "format", format_names, &format))
        return STATUS_ERROR;
    const Program *program = cli_load_also(call);
    if (!program || !cli_start(call, program, SCAN_PARTS))
        return STATUS_ERROR;
    bool counting = cli_flag(call, "count") || cli_flag(call, "tally");
    Scan scan = {.rules = engine_source(call->engine),
                 .concept_count = program->target_count,
                 .names = target_names(&call->arena, program),
                 .paths = call->operands.items + 1,
                 .path_count = call->operands.count - 1,
                 .unpack = unpack_stream,
                 .threads = threads,
                 .format = counting ? NULL : formats[format],
                 .tallies = ARENA_ARRAY(&call->arena, uint64_t, program->target_count),
                 .out = stdout,
                 .errors = stderr};
    ScanResult result = scan_run(&scan);
    print_counts(call, &scan, result.matches);
    return result.failed ? STATUS_ERROR : result.matches ? STATUS_OK : STATUS_NO;
}

static const Option options[] = {
    {"also", 'a', "CONCEPT", "look for this concept too, in the same pass"},
    {"count", 'c', NULL, "print only the number of positions that match"},
    {"tally", 0, NULL, "print only each concept's name and number"},
    {"format", 0, "FORMAT", "text (the default), fen, json or csv"},
    {"jobs", 'j', "N", "use N threads; the default is one for each core"},
    {0}};

const Command scan_command = {
    .name = "scan",
    .summary = "find a concept in files of games or positions",
    .usage = "CONCEPT [FILE...]",
    .details = "Prints each position that matches, with where it stands. In a game it tries the\n"
               "first position and the one after each main-line move. A FILE is FEN, EPD, PGN or\n"
               "PDN, plain or compressed; -, or no FILE, is standard input. A bad game or line\n"
               "is reported and passed over. The status is 1 if nothing matched, 2 on an error.",
    .example = "wyl scan chess/knight_fork games.pgn.zst\n"
               "wyl scan chess/skewer --also chess/mate_in_1 --tally games.pgn",
    .options = options,
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
