/* `wyl test`: a line of verdicts for each position. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    WylProgram *program = cli_program_and_also(call);
    WylTestOptions options = {cli_flag(call, "slow"), .stream = stdout};
    Strings inputs = cli_inputs(call, 1);
    return cli_status(call, cli_is_stdin(inputs) ? wyl_test_file(program, "-", &options)
                                                 : wyl_test_many(program, inputs.items,
                                                                 inputs.count, &options, NULL));
}

const Command test_command = {
    .name = "test",
    .summary = TEST_SUMMARY,
    .usage = "CONCEPT [POSITION...] [--also CONCEPT]... [--slow]",
    .details = "Prints true, false or unknown for each position, a line each, and error for a\n"
               "bad one. With several concepts, tabs separate their verdicts.\n"
               "A POSITION may be startpos, and may be followed by the moves played from it:\n"
               "'POSITION moves M1 M2 ...', in UCI's notation or the game's.\n"
               "With no POSITION it reads standard input, and answers each line as it comes.",
    .example = "wyl test chess/knight_fork '4k3/1q6/3N4/8/8/8/8/6K1 b - -'",
    .options =
        (const Option[]){{"also", 'a', "CONCEPT", "test this concept too, in a further column"},
                         {"slow", 0, NULL, "use the test interpreter, not the recognizer"},
                         GAME_OPTION,
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
