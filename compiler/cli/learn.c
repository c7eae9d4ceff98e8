/* `wyl learn`. */
#include "compiler/cli/lesson_options.h"

#include "compiler/cli/commands.h"

#include <unistd.h>

bool cli_nonzero_number(const Call *call, const char *option, int min, int max, int *number)
{
    if (!cli_number(call, option, min, max, number))
        return false;
    if (*number == 0 && cli_flag(call, option))
        *number = WYL_ZERO;
    return true;
}

bool cli_learn_options(const Call *call, WylLearnOptions *options)
{
    Strings examples = cli_values(call, "example"), near_misses = cli_values(call, "not");
    Strings backgrounds = cli_values(call, "background"), uses = cli_values(call, "use");
    *options = (WylLearnOptions){.examples = examples.items,
                                 .example_count = examples.count,
                                 .near_miss_files = near_misses.items,
                                 .near_miss_file_count = near_misses.count,
                                 .background_files = backgrounds.items,
                                 .background_file_count = backgrounds.count,
                                 .uses = uses.items,
                                 .use_count = uses.count,
                                 .goal = cli_value(call, "goal"),
                                 .output = cli_output(call, "output"),
                                 .summary = stderr};
    return cli_nonzero_number(call, "depth", 0, WYL_LEARN_DEPTH_MAX, &options->depth) &&
           cli_nonzero_number(call, "noise", 0, WYL_NOISE_MAX, &options->noise);
}

/* With no examples it reads standard input, but waits at a terminal only for a new concept. */
static Status run(Call *call)
{
    static const char *const standard_input = "-";
    WylLearnOptions options;
    if (!cli_learn_options(call, &options))
        return STATUS_ERROR;
    options.theme = cli_value(call, "theme");
    options.played = cli_flag(call, "played");
    options.example_files = call->operands.items + 2;
    options.example_file_count = call->operands.count - 2;
    bool given = options.example_count + options.example_file_count > 0;
    if (!given && isatty(STDIN_FILENO)) {
        options.fallback_file = standard_input;
    } else if (!given) {
        options.example_files = &standard_input;
        options.example_file_count = 1;
    }
    const char **operands = call->operands.items;
    return cli_status(call, wyl_learn(cli_context(call), operands[0], operands[1], &options, NULL));
}

const Command learn_command = {
    .name = "learn",
    .summary = "learn a concept from examples",
    .usage = "DOMAIN NAME [FILE...] [-e POSITION]... [OPTION]...",
    .details = "Proves that every example reaches a goal, and prints what the proofs have in\n"
               "common as a concept. A FILE has a position or a Lichess puzzle on each line.\n"
               "With no FILE and no -e, examples come from standard input.\n"
               "With --theme or --played it learns from the moves that were played, in terms\n"
               "that it invents from the rules.",
    .example = "wyl learn checkers trap -e B:W10:BK2 -e W:W15:BK7 -o trap.wyl\n"
               "wyl learn checkers trap_in_2 more.fen --use trap.wyl\n"
               "wyl learn chess skewer puzzles.csv --theme skewer -o skewer.wyl\n"
               "wyl learn chess fork forks.csv --not others.csv --background all.csv --noise 5",
    .options =
        (const Option[]){
            {"example", 'e', "POSITION", "an example; may be repeated"},
            {"theme", 0, "T", "learn from the moves of the puzzles with this theme"},
            {"played", 0, NULL, "learn from puzzles, or from moves marked { NAME }"},
            {"not", 0, "FILE", "near misses, which the concept must not cover"},
            {"background", 0, "FILE", "unlabelled positions, to judge what matters"},
            {"noise", 0, "N", "set aside up to N examples and near misses"},
            {"depth", 0, "N", "the plies in the line (default: the least possible)"},
            {"goal", 0, "GOAL", "its goal (default: the worst at that depth)"},
            {"use", 0, "CONCEPT", "a further goal, the least bad; may be repeated"},
            {"output", 'o', "OUT.wyl", "write the concept there, or extend its lesson"},
            FORCE_OPTION,
            {0}},
    .operands_min = 2,
    .operands_max = OPERANDS_ANY,
    .run = run};
