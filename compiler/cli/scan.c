/* `wyl scan`: the positions in some files of which a concept is true. */
#include "compiler/cli/commands.h"

#include <inttypes.h>

static bool read_options(const Call *call, WylScanOptions *options)
{
    Strings where = cli_values(call, "where");
    *options = (WylScanOptions){.format = cli_value(call, "format"),
                                .stream = stdout,
                                .count_only = cli_scan_only_counts(call),
                                .player = cli_value(call, "player"),
                                .against = cli_value(call, "against"),
                                .where = where.items,
                                .where_count = where.count,
                                .missed = cli_flag(call, "missed"),
                                .engine = cli_value(call, "engine"),
                                .unique = cli_flag(call, "unique")};
    return cli_jobs(call, &options->threads) && cli_share(call, "recall", &options->recall) &&
           cli_number(call, "limit", 1, INT_MAX, &options->limit) &&
           cli_number(call, "nodes", 1, INT_MAX, &options->nodes) &&
           cli_number(call, "engine-timeout", 1, INT_MAX, &options->engine_timeout);
}

static void print_player_counts(const char *const *names, const WylPlayerCounts *counts, int count)
{
    puts("concept\tfound\tmissed\tallowed");
    for (int i = 0; i < count; i++)
        printf("%s\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", names[i], counts[i].found,
               counts[i].missed, counts[i].allowed);
}

static Status run(Call *call)
{
    WylScanOptions options;
    WylProgram *program = read_options(call, &options) ? cli_program_and_also(call) : NULL;
    if (!program)
        return STATUS_ERROR;
    int count = wyl_concept_count(program);
    const char **names = ARENA_ARRAY(&call->arena, const char *, count);
    for (int i = 0; i < count; i++)
        names[i] = wyl_concept_name(program, i);
    options.concept_counts = ARENA_ARRAY(&call->arena, uint64_t, count);
    if (options.player && cli_flag(call, "tally"))
        options.player_counts = ARENA_ARRAY(&call->arena, WylPlayerCounts, count);
    Strings paths = cli_inputs(call, 1);
    uint64_t matches = NOT_COUNTED;
    WylStatus status = wyl_scan(program, paths.items, paths.count, &options, &matches);
    if (matches != NOT_COUNTED && options.player_counts)
        print_player_counts(names, options.player_counts, count);
    else if (matches != NOT_COUNTED)
        cli_scan_print_counts(call, matches, names, options.concept_counts, count);
    return cli_status(call, status);
}

static const Option options[] = {
    {"also", 'a', "CONCEPT", "look for this concept too, in the same pass"},
    {"format", 0, "FORMAT", "text, fen, json, csv, pgn, html, puzzles or study"},
    {"player", 0, "NAME", "keep the matches in which this player is to move"},
    {"against", 0, "NAME", "keep those in which this player's opponent is to move"},
    {"where", 0, "TEST", "keep the games whose tag fits, as in 'WhiteElo>=2000'"},
    {"missed", 0, NULL, "keep the matches in which a worse move was made"},
    {"limit", 0, "N", "stop after N matches"},
    {"engine", 0, "PROGRAM", "keep the matches that this UCI engine confirms"},
    {"unique", 0, NULL, "keep only those with one good move, and no recapture"},
    {"nodes", 0, "N", "let the engine search N nodes; the default is 50000"},
    {"engine-timeout", 0, "N", "wait N seconds for each of the engine's answers"},
    {"recall", 0, "R", "train a filter that finds this share, as in 0.95"},
    SCAN_OPTIONS,
    GAME_OPTION,
    {0}};

const Command scan_command = {
    .name = "scan",
    .summary = SCAN_SUMMARY,
    .usage = "CONCEPT [FILE...]",
    .details = "Prints each position that matches, with its place, what was proved, its\n"
               "first move and whether that was played or missed. In a game it tries the first\n"
               "position and the one after each main-line move. A FILE is FEN, EPD, PGN, PDN,\n"
               "CSV or JSON, plain or compressed, or a folder or archive of them; -, or no\n"
               "FILE, is standard input. A bad game or line is reported and skipped. With\n"
               "--player, --tally counts what that player found, missed and allowed. The\n"
               "status is 1 if nothing matched, and 2 after an error.",
    .example = "wyl scan chess/knight_fork games.pgn.zst\n"
               "wyl scan chess/knight_fork games.pgn --format html >forks.html\n"
               "wyl scan chess/skewer --also chess/mate_in_1 --tally games.pgn\n"
               "wyl scan chess/short_win games.pgn --missed --engine stockfish --unique",
    .options = options,
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run};
