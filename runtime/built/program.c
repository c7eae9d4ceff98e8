/* A built program: wyl's own `test`, `scan`, `tag` and `perft`, on the rules that are linked to it.
 */
#include "runtime/built/built.h"

#include "runtime/cli/common.h"
#include "runtime/scan/format_score.h"
#include "runtime/scan/formats.h"
#include "runtime/tasks/perft.h"
#include "runtime/tasks/tester.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

/* The concepts that a command is to use, and rules that have their recognizers alone. */
typedef struct {
    Rules rules;
    const char *const *names;
} ChosenConcepts;

static void select_all(Call *call, ChosenConcepts *selection)
{
    *selection = (ChosenConcepts){built_rules(&call->arena), built_concepts};
}

static bool select_concepts(Call *call, ChosenConcepts *selection)
{
    select_all(call, selection);
    if (!cli_flag(call, "only"))
        return true;
    if (built_concept_count == 0) {
        cli_error("--only names a concept, and this program has none");
        return false;
    }
    int index = 0;
    if (!cli_choice(call, "only", built_concepts, &index))
        return false;
    selection->names += index;
    selection->rules.recognizers += index;
    selection->rules.recognizer_count = 1;
    selection->rules.group_count = 0;
    return true;
}

static Status run_test(Call *call)
{
    ChosenConcepts selection;
    if (!select_concepts(call, &selection))
        return STATUS_ERROR;
    int count = selection.rules.recognizer_count;
    Tester tester = {rules_fixed(&selection.rules), &cli_host,
                     .output = {count ? count : 1, .stream = stdout},
                     .with_lines = rules_need_lines(&selection.rules)};
    Strings inputs = cli_inputs(call, 0);
    bool ok = cli_is_stdin(inputs) ? tester_test_file(&tester, "-", NULL)
                                   : tester_test_texts(&tester, inputs.items, inputs.count);
    return ok ? STATUS_OK : STATUS_ERROR;
}

static Status run_scan(Call *call)
{
    ChosenConcepts selection;
    int fen = false, threads = 0;
    if (!select_concepts(call, &selection) ||
        !cli_choice(call, "format", (const char *const[]){"text", "fen", NULL}, &fen) ||
        !cli_jobs(call, &threads))
        return STATUS_ERROR;
    int count = selection.rules.recognizer_count;
    uint64_t *counts = ARENA_ARRAY(&call->arena, uint64_t, count);
    Strings paths = cli_inputs(call, 0);
    ScanResult result = scan_run(&(Scan){
        .rules = rules_fixed(&selection.rules),
        .concept_count = count,
        .names = selection.names,
        .paths = paths.items,
        .path_count = paths.count,
        .threads = threads,
        .format = cli_scan_only_counts(call) ? NULL
                  : fen                      ? &format_fen
                                             : &format_text,
        .tallies = counts,
        .out = stdout,
        .host = &cli_host,
    });
    cli_scan_print_counts(call, result.matches, selection.names, counts, count);
    return result.failed ? STATUS_ERROR : result.matches ? STATUS_OK : STATUS_NO;
}

static Status run_tag(Call *call)
{
    ChosenConcepts selection;
    Strings paths = cli_inputs(call, 0);
    Scan scan = {.paths = paths.items, .path_count = paths.count, .out = stdout, .host = &cli_host};
    if (!select_concepts(call, &selection) || !cli_jobs(call, &scan.threads))
        return STATUS_ERROR;
    if (built_concept_count == 0) {
        cli_error("tag needs a concept, and this program has none");
        return STATUS_ERROR;
    }
    scan.rules = rules_fixed(&selection.rules);
    scan.concept_count = selection.rules.recognizer_count;
    scan.names = selection.names;
    if (cli_flag(call, "score"))
        return score_run(&scan) ? STATUS_OK : STATUS_ERROR;
    scan.format = &format_themes_csv;
    return scan_run(&scan).failed ? STATUS_ERROR : STATUS_OK;
}

static Status run_perft(Call *call)
{
    ChosenConcepts selection;
    select_all(call, &selection);
    PerftArguments perft;
    uint64_t count;
    if (!cli_perft_arguments(call, 0, &perft) ||
        !perft_count(rules_fixed(&selection.rules), perft.position, perft.depth, perft.division,
                     &count, &cli_host))
        return STATUS_ERROR;
    printf("%" PRIu64 "\n", count);
    return STATUS_OK;
}

// clang-format off
#define ONLY_OPTION {"only", 0, "NAME", "use this concept alone"}
// clang-format on

static const Command test_command = {
    .name = "test",
    .summary = TEST_SUMMARY,
    .usage = "[POSITION...] [--only NAME]",
    .details = "Prints a line for each position: true or false for each concept, with tabs\n"
               "between them, or error for a bad one. With no POSITION it reads standard input.",
    .options = (const Option[]){ONLY_OPTION, {0}},
    .operands_max = OPERANDS_ANY,
    .run = run_test,
};

static const Command scan_command = {
    .name = "scan",
    .summary = SCAN_SUMMARY,
    .usage = "[FILE...]",
    .details = "Prints each position that matches, with where it stands. A FILE is uncompressed\n"
               "FEN, EPD, PGN, PDN, or CSV with no quotes; -, or no FILE, is standard input.\n"
               "The status is 1 if nothing matched, and 2 on an error.",
    .options =
        (const Option[]){
            ONLY_OPTION, {"format", 0, "FORMAT", "text (the default) or fen"}, SCAN_OPTIONS, {0}},
    .operands_max = OPERANDS_ANY,
    .run = run_scan,
};

static const Command tag_command = {
    .name = "tag",
    .summary = TAG_SUMMARY,
    .usage = "[FILE...]",
    .details = TAG_DETAILS,
    .options = (const Option[]){ONLY_OPTION, TAG_OPTIONS, {0}},
    .operands_max = OPERANDS_ANY,
    .run = run_tag,
};

static const Command perft_command = {
    .name = "perft",
    .summary = PERFT_SUMMARY,
    .usage = "DEPTH [POSITION] [--divide]",
    .details = PERFT_DETAILS,
    .options = (const Option[]){PERFT_OPTIONS, {0}},
    .operands_min = 1,
    .operands_max = 2,
    .run = run_perft,
};

static void describe(FILE *out)
{
    fprintf(out, "\nGame: %s\nConcepts:", built_game.name);
    for (int i = 0; i < built_concept_count; i++)
        fprintf(out, " %s", built_concepts[i]);
    fputs(built_concept_count ? "\n" : " none, so every valid position matches\n", out);
}

static void report_wrong_processor(int signal_number)
{
    (void)signal_number;
    static const char message[] = "error: this program was built for another processor; build it "
                                  "again here, or with --portable\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(STATUS_ERROR);
}

int main(int argc, char **argv)
{
    const Tool tool = {
        .summary = "The rules of one game, and recognizers for its concepts, as built by wyl.",
        .commands = (const Command *const[]){&test_command, &scan_command, &tag_command,
                                             &perft_command, NULL},
        .describe = describe,
    };
    signal(SIGILL, report_wrong_processor);
    return (int)cli_main(&tool, argc, argv);
}
