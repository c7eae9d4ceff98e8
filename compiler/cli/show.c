/* `wyl show`: a position as the rules see it. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    Strings after = cli_values(call, "after");
    const char *position = call->operands.count > 1 ? call->operands.items[1] : NULL;
    WylShowOptions options = {after.items, after.count, stdout};
    return cli_status(call, wyl_show(cli_program(call, 1), position, &options));
}

const Command show_command = {
    .name = "show",
    .summary = "draw a position, and list its legal moves",
    .usage = "DOMAIN [POSITION] [--after MOVES]",
    .details = "Draws POSITION, or the start, with a * on each square that a legal move goes to.\n"
               "Then come the position, the goals that the side to move is in, and its moves.",
    .example = "wyl show reversi\nwyl show chess --after 'e4 e5 Nf3'",
    .options = (const Option[]){{"after", 0, "MOVES", "first play these moves"}, {0}},
    .operands_min = 1,
    .operands_max = 2,
    .run = run,
};
