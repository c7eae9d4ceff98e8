/* compiler/output/output.h, for commands that do not go through the library yet. */
#ifndef WYL_CLI_OUTPUT_H
#define WYL_CLI_OUTPUT_H

#include "compiler/cli/client.h"
#include "compiler/output/output.h"

static inline Destination *on_stdout(Destination *destination)
{
    destination->stream = stdout;
    return destination;
}

static inline bool cli_output_check(Call *call, Destination *destination)
{
    destination->force = cli_flag(call, "force");
    return output_check(&call->arena, on_stdout(destination), &cli_host);
}

#define output_check cli_output_check
#define output_allowed(...) output_allowed(__VA_ARGS__, &cli_host)
#define output_commit(...) output_commit(__VA_ARGS__, &cli_host)
#define output_write(...) output_write(__VA_ARGS__, &cli_host)

#endif
