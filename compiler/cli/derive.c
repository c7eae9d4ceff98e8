/* `wyl derive`: from one solution, by goal regression, to concepts. */
#include "compiler/cli/commands.h"

#include "compiler/cli/terms.h"

static Status run(Call *call)
{
    const Program *program = cli_load(call, call->operands.items, 1);
    if (!program)
        return STATUS_ERROR;
    if (program->algebra)
        return cli_terms_derive(call, program);
    return cli_error("'%s' is a game, and derive needs a domain of terms", call->operands.items[0]);
}

const Command derive_command = {
    .name = "derive",
    .summary = "solve a problem, and regress the goal through the solution",
    .usage = "DOMAIN [PROBLEM] [-o OUT.wyl] [OPTION]...",
    .details = "In a domain of terms, finds a shortest solution of the problem, and prints each\n"
               "step of the way back from the goal. The concept that it writes is true of just\n"
               "those terms that the same steps solve.",
    .example = "wyl derive integration 'int(cos(x)^7, x)' -o odd.wyl",
    .options =
        (const Option[]){
            {"output", 'o', "OUT.wyl", "write here, not to standard output"},
            {"name", 0, "NAME", "name the concept so, not after the file"},
            {"term", 0, "NAME", "name the next new term so; may be repeated"},
            {"budget", 0, "N", "search N nodes, not a million"},
            {0},
        },
    .operands_min = 1,
    .operands_max = 2,
    .takes_terms = true,
    .run = run,
};
