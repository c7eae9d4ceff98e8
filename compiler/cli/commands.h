/* Every command, in the order of `wyl --help`. */
#ifndef WYL_CLI_COMMANDS_H
#define WYL_CLI_COMMANDS_H

#include "compiler/cli/client.h"

// clang-format off
#define COMMANDS(X) \
    X(learn) \
    X(teach) \
    X(derive) \
    X(play) \
    X(test) \
    X(scan) \
    X(tag) \
    X(positions) \
    X(explain) \
    X(generate) \
    X(compact) \
    X(compile) \
    X(compare) \
    X(build) \
    X(verify) \
    X(show) \
    X(perft) \
    X(check)
// clang-format on

#define DECLARE_COMMAND(name) extern const Command name##_command;
COMMANDS(DECLARE_COMMAND)
#undef DECLARE_COMMAND

#endif
