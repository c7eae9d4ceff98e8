/* `wyl check`: all that can be found wrong with a file, and a dump of each stage. */
#include "compiler/cli/commands.h"
#include "runtime/terminal.h"

static Status run(Call *call)
{
    WylCheckOptions options = {cli_value(call, "dump"), stdout};
    bool speed = cli_flag(call, "speed");
    if (speed && options.dump)
        return cli_misuse(call, "--speed and --dump cannot be used together");
    Status status = STATUS_OK;
    for (int i = 0; i < call->operands.count; i++) {
        WylProgram *program = cli_concepts(call, &call->operands.items[i], 1);
        if (speed && program && call->operands.count > 1)
            terminal_print_line(stdout, "# %s", call->operands.items[i]);
        if ((speed ? wyl_check_speed(program, stdout) : wyl_check(program, &options)) != WYL_OK)
            status = STATUS_ERROR;
        wyl_program_free(program);
    }
    return status;
}

const Command check_command = {
    .name = "check",
    .summary = "report the errors in rules and concepts",
    .usage = "FILE.wyl... [--dump STAGE | --speed]",
    .details = "Reads and compiles each file, and replays the examples and near misses that its\n"
               "concepts keep. In a game it looks for a start that is not valid, an action that\n"
               "never gives a move, a symmetry that does not hold, and a move that breaks a\n"
               "`valid` rule. It compares the compiled code with the reference evaluator, on the\n"
               "examples and on random positions. It is silent if all is well.\n\n"
               "With --speed it does none of that. It says which fast paths the game and its\n"
               "concepts get, and names each rule that keeps them from another.",
    .example = "wyl check fork.wyl\nwyl check chess/skewer --dump guard\nwyl check xiangqi --speed",
    .options =
        (const Option[]){{"dump", 0, "STAGE", "print syntax, program, guard, plan, ir or c"},
                         {"speed", 0, NULL, "print the fast paths, and the rules in their way"},
                         GAME_OPTION,
                         {0}},
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
