/* `wyl derive`: from one solution, by goal regression, to concepts. */
#include "compiler/cli/commands.h"

#include "compiler/cli/games_derive.h"
#include "compiler/cli/output.h"
#include "compiler/cli/terms.h"

static const char *stray_option(const Call *call, bool terms)
{
    static const char *const only_for[2][3] = {{"depth", "seed", "from"},
                                               {"name", "term", "budget"}};
    for (int i = 0; i < 3; i++)
        if (cli_flag(call, only_for[!terms][i]))
            return only_for[!terms][i];
    return NULL;
}

static Status run(Call *call)
{
    const Program *program = cli_load(call, call->operands.items, 1);
    if (!program)
        return STATUS_ERROR;
    const char *stray = stray_option(call, program->algebra);
    if (stray)
        return cli_misuse(call, "--%s is for %s", stray, program->algebra ? "games" : "terms");
    return (program->algebra ? cli_terms_derive : cli_games_derive)(call, program);
}

const Command derive_command = {
    .name = "derive",
    .summary = "regress the goal through a solution or a game, into concepts",
    .usage = "DOMAIN [PROBLEM] [-o OUT.wyl] [OPTION]...",
    .details = "In a domain of terms, finds a shortest solution of the problem, and prints each\n"
               "step of the way back from the goal. The concept that it writes is true of just\n"
               "those terms that the same steps solve.\n"
               "In a game, PROBLEM is the moves of a won game, or a file that opens with one.\n"
               "Without it, wyl plays one. It writes criterion_N, true where the side to move is\n"
               "lost (N even) or wins (N odd) within N plies, and draw_N, where neither is so.",
    .example = "wyl derive integration 'int(cos(x)^7, x)' -o odd.wyl\n"
               "wyl derive tictactoe 'b2 b3 a3 c1 a1 a2 c3' -o criteria.wyl",
    .options =
        (const Option[]){
            {"output", 'o', "OUT.wyl", "write here, not to standard output"},
            {"name", 0, "NAME", "name the concept so, not after the file"},
            {"term", 0, "NAME", "name the next new term so; may be repeated"},
            {"budget", 0, "N", "search N nodes, not a million"},
            {"depth", 0, "N", "in a game, go back through N plies, not 5"},
            {"from", 0, "POSITION", "the game starts here"},
            {"seed", 0, "N", "play another game"},
            FORCE_OPTION,
            {0},
        },
    .operands_min = 1,
    .operands_max = 2,
    .takes_terms = true,
    .run = run,
};
