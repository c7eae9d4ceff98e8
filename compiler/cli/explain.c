/* `wyl explain`: the proof of a concept on one position, or its refutation. */
#include "compiler/cli/commands.h"

#include <limits.h>
#include <unistd.h>

static Status run(Call *call)
{
    WylProgram *program = cli_concepts(call, call->operands.items, 1);
    bool draws = program && wyl_is_game(program) && isatty(STDOUT_FILENO);
    WylExplainOptions options = {cli_flag(call, "brief"), draws || cli_flag(call, "board"), stdout,
                                 cli_output(call, "svg"), .puzzle = cli_flag(call, "puzzle")};
    if (!cli_number(call, "ply", 0, INT_MAX, &options.ply))
        return STATUS_ERROR;
    return cli_status(call, wyl_explain(program, call->operands.items[1], &options));
}

const Command explain_command = {
    .name = "explain",
    .summary = "show why a concept is true or false of a position",
    .usage = "CONCEPT POSITION [OPTION]...",
    .details = "Prints the proof step by step, with the value of each variable where it is\n"
               "first bound, and then in plain words. If the concept is false, it shows the step\n"
               "that fails and the refuting move. On a terminal it draws the board.\n"
               "The position may be followed by its moves: 'POSITION moves M1 M2 ...'.",
    .example = "wyl explain checkers/trap B:W10:BK2\n"
               "wyl explain checkers/trap B:W10:BK2 --brief --svg trap.svg",
    .options =
        (const Option[]){{"brief", 'b', NULL, "leave out the steps, and keep the words"},
                         {"board", 0, NULL, "draw the board, even if not on a terminal"},
                         {"svg", 0, "FILE", "write a picture with arrows; - prints only that"},
                         {"ply", 0, "N", "explain the position after N of the moves"},
                         {"puzzle", 0, NULL, "read the moves as those of a Lichess puzzle"},
                         FORCE_OPTION,
                         GAME_OPTION,
                         {0}},
    .operands_min = 2,
    .operands_max = 2,
    .run = run};
