/* A built program: wyl's own `test`, `scan` and `perft`, on the rules that are linked to it. */
#include "runtime/built/built.h"

#include "runtime/cli/common.h"
#include "runtime/rules_table.h"
#include "runtime/scan/formats.h"

#include <signal.h>
#include <unistd.h>

/* The concepts that a command is to use, and rules that have their recognizers alone. */
typedef struct {
    Rules rules;
    const char *const *names;
} Chosen;

static void choose_all(Call *call, Chosen *chosen)
{
    Rules all = built_rules();
    *chosen = (Chosen){all, built_concepts};
    chosen->rules.recognizers = arena_copy(&call->arena, all.recognizers,
                                           sizeof(Recognizer) * (size_t)all.recognizer_count);
    rules_table_free(&all);
}

static bool choose(Call *call, Chosen *chosen)
{
    choose_all(call, chosen);
    if (!cli_flag(call, "only"))
        return true;
    if (built_concept_count == 0) {
        cli_error("--only names a concept, and this program has none");
        return false;
    }
    int index = 0;
    if (!cli_choice(call, "only", built_concepts, &index))
        return false;
    chosen->names += index;
    chosen->rules.recognizers += index;
    chosen->rules.recognizer_count = 1;
    chosen->rules.test_together = NULL;
    return true;
}

static Status run_test(Call *call)
{
    Chosen chosen;
    if (!choose(call, &chosen))
        return STATUS_ERROR;
    Judge judge = {.rules = rules_fixed(&chosen.rules),
                   .concept_count = chosen.rules.recognizer_count};
    return cli_test(judge, call->operands);
}

static Status run_scan(Call *call)
{
    Chosen chosen;
    int format = 0;
    if (!choose(call, &chosen) ||
        !cli_choice(call, "format", (const char *const[]){"text", "fen", NULL}, &format))
        return STATUS_ERROR;
    Scan scan = {.rules = rules_fixed(&chosen.rules),
                 .concept_count = chosen.rules.recognizer_count,
                 .names = chosen.names,
                 .format = format ? &format_fen : &format_text};
    return cli_scan(call, scan, call->operands);
}

static Status run_perft(Call *call)
{
    Chosen chosen;
    choose_all(call, &chosen);
    return cli_perft(call, rules_fixed(&chosen.rules), call->operands);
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
               "FEN, EPD, PGN or PDN; -, or no FILE, is standard input. The status is 1 if\n"
               "nothing matched, and 2 on an error.",
    .options =
        (const Option[]){
            ONLY_OPTION, {"format", 0, "FORMAT", "text (the default) or fen"}, SCAN_OPTIONS, {0}},
    .operands_max = OPERANDS_ANY,
    .run = run_scan,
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

static void refuse_processor(int signal_number)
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
        .commands = (const Command *const[]){&test_command, &scan_command, &perft_command, NULL},
        .describe = describe,
    };
    signal(SIGILL, refuse_processor);
    return (int)cli_main(&tool, argc, argv);
}
