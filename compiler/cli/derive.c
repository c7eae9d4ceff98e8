/* `wyl derive`: from one solution, by goal regression, to concepts. */
#include "compiler/cli/commands.h"

#include "compiler/cli/lesson_options.h"

#include <string.h>

/* The trace goes to standard output, unless the concepts do. */
static Status run(Call *call)
{
    Strings terms = cli_values(call, "term"), uses = cli_values(call, "use");
    WylOutput output = cli_output(call, "output");
    WylDeriveOptions options = {
        .problem = call->operands.count > 1 ? call->operands.items[1] : NULL,
        .from = cli_value(call, "from"),
        .name = cli_value(call, "name"),
        .terms = terms.items,
        .term_count = terms.count,
        .output = output,
        .trace = output.path && strcmp(output.path, "-") != 0 ? stdout : stderr,
        .uses = uses.items,
        .use_count = uses.count,
        .search = cli_flag(call, "search")};
    WylProgram *program = cli_program(call, 1);
    if (!program || !cli_nonzero_number(call, "depth", 0, WYL_DERIVE_DEPTH_MAX, &options.depth) ||
        !cli_nonzero_number(call, "seed", 0, INT_MAX, &options.seed) ||
        !cli_number(call, "budget", 1, WYL_DERIVE_BUDGET_MAX, &options.budget))
        return STATUS_ERROR;
    return cli_status(call, wyl_derive(program, &options));
}

const Command derive_command = {
    .name = "derive",
    .summary = "regress the goal through a solution or a game, into concepts",
    .usage = "DOMAIN [PROBLEM] [-o OUT.wyl] [OPTION]...",
    .details = "In a domain of terms, finds a shortest solution of the problem, and prints each\n"
               "step of the way back from the goal. The concept that it writes is true of just\n"
               "those terms that the same steps solve. A concept in DOMAIN's file, or one given\n"
               "by --use, can be one step of the solution.\n"
               "In a game, PROBLEM is the moves of a won game, or a file that opens with one.\n"
               "Without it, wyl plays one. It writes criterion_N, true where the side to move is\n"
               "lost (N even) or wins (N odd) within N plies, and draw_N, where neither is so.\n"
               "Where it can, it regresses a criterion to a condition on the board.",
    .example = "wyl derive integration 'int(cos(x)^7, x)' -o odd.wyl\n"
               "wyl derive integration 'int(cos(x)^7 + cos(x)^5, x)' --use odd.wyl\n"
               "wyl derive tictactoe 'b2 b3 a3 c1 a1 a2 c3' -o criteria.wyl",
    .options =
        (const Option[]){
            {"output", 'o', "OUT.wyl", "write here, not to standard output"},
            {"name", 0, "NAME", "name the concept so, not after the file"},
            {"term", 0, "NAME", "name the next new term so; may be repeated"},
            {"use", 0, "CONCEPT", "allow it as one step; may be repeated"},
            {"budget", 0, "N", "search N nodes, not a million"},
            {"depth", 0, "N", "in a game, go back through N plies, not 5"},
            {"from", 0, "POSITION", "the game starts here"},
            {"seed", 0, "N", "play another game"},
            {"search", 0, NULL, "write every criterion as a search of moves"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 2,
    .run = run,
};
