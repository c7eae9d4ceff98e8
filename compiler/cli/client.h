/* The commands of wyl. Each takes a Call from the frame, turns its options into a call or two of
 * libwyl, and prints the result. Each is a file that defines `NAME_command`, and has a line in
 * commands.h. This header has what they share. */
#ifndef WYL_CLI_CLIENT_H
#define WYL_CLI_CLIENT_H

#include "compiler/api/libwyl.h"
#include "runtime/cli/frame.h"

// clang-format off
#define FORCE_OPTION {"force", 0, NULL, "replace a file even if a person wrote or edited it"}
// clang-format on

/* The command's context, which prints on standard error. The frame closes it, with its programs. */
WylContext *cli_context(Call *call);

/* Loads the first `count` operands. NULL after an error. */
WylProgram *cli_program(Call *call, int count);

/* The file that an option names, or else standard output; with the command's FORCE_OPTION. */
WylOutput cli_output(const Call *call, const char *option);

/* The exit status for a result. After WYL_MISUSE it prints the command's usage. */
Status cli_status(const Call *call, WylStatus status);

#endif
