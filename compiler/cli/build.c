/* `wyl build`: a program or a library that needs only libc. */
#include "compiler/cli/commands.h"

#include "compiler/api/program_source.h"
#include "compiler/cli/output.h"
#include "compiler/front/load.h"
#include "compiler/jit/link.h"
#include "runtime/memory.h"

#include <stdlib.h>

static bool print_product(const Call *call, const Program *program, FILE *out)
{
    char *text;
    size_t size;
    FILE *source = memory_check(open_memstream(&text, &size));
    bool printed = source_print(program, source, &cli_host);
    fclose(source);
    LinkRequest request = {.text = memory_check(text),
                           .compiler = getenv("WYL_CC"),
                           .shared = cli_flag(call, "shared"),
                           .portable = cli_flag(call, "portable")};
    bool linked = printed && link_print(&request, out, &cli_host);
    free(text);
    return linked;
}

static Status run(Call *call)
{
    const char *path = cli_value(call, "output");
    if (!path)
        return cli_misuse(call, "-o must name the file to make");
    const Program *program =
        load_program(&call->arena, call->operands.items, call->operands.count, &cli_host);
    Destination destination = {path, OUTPUT_PROGRAM, .program = program};
    if (!program || !output_check(call, &destination))
        return STATUS_ERROR;
    Output output;
    if (!print_product(call, program, output_open(&output, &destination))) {
        output_discard(&output);
        return STATUS_ERROR;
    }
    return output_commit(&output) ? STATUS_OK : STATUS_ERROR;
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
            {0},
        },
    .operands_min = 1,
    .operands_max = OPERANDS_ANY,
    .run = run,
};
