/* `wyl build`: a program or a library that needs only libc. */
#include "compiler/cli/commands.h"

static Status run(Call *call)
{
    WylBuildOptions options = {cli_flag(call, "shared"), cli_flag(call, "portable"),
                               cli_output(call, "output")};
    if (!options.output.path)
        return cli_misuse(call, "-o must name the file to make");
    return cli_status(
        call, wyl_build(cli_concepts(call, call->operands.items, call->operands.count), &options));
}

const Command build_command = {
    .name = "build",
    .summary = "make a program or a library that needs only libc",
    .usage = "CONCEPT...|DOMAIN -o PROGRAM [--portable] [--shared]",
    .details = "Makes one program that has the commands test, scan and perft for a game and its\n"
               "concepts. It starts at once, reads uncompressed files, and needs neither wyl nor\n"
               "the rules. The system compiler makes it, or libtcc where there is none.",
    .example = "wyl build chess/knight_fork chess/skewer -o tactics\n"
               "./tactics scan games.pgn",
    .options =
        (const Option[]){
            {"output", 'o', "PROGRAM", "write here"},
            {"portable", 0, NULL, "for any processor of this kind, not just this one"},
            {"shared", 0, NULL, "make a library with the interface of wyl.h"},
            FORCE_OPTION,
            GAME_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
