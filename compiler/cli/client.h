/* The commands of wyl. Each takes a Call from the frame, turns its options into a call or two of
 * libwyl, and prints the result. Each is a file that defines `NAME_command`, and has a line in
 * commands.h. This header has what they share. */
#ifndef WYL_CLI_CLIENT_H
#define WYL_CLI_CLIENT_H

#include "compiler/api/libwyl.h"
#include "runtime/cli/common.h"

// clang-format off
#define FORCE_OPTION {"force", 0, NULL, "replace a file even if a person wrote or edited it"}
#define GAME_OPTION {"game", 0, "DOMAIN", "run in this game, which extends the concept's own"}
#define SCOPE_OPTIONS \
    {"pieces", 0, "N", "scope: at most N pieces"}, \
    {"material", 0, "M", "scope: these pieces, as in KRvKN; may be repeated"}
#define ORDER_OPTION {"order", 0, "A,B...", "the order of attributes, for rules"}
#define TRAINING_OPTIONS \
    {"with-terms", 0, NULL, "train on the invented terms too"}, \
    {"seed", 0, "N", "the seed of the training; 0 by default"}, \
    {"hidden", 0, "N", "for networks: the hidden units; 64 by default"}, \
    {"steps", 0, "N", "for networks: begin no round after N examples"}
// clang-format on

/* Stays in a count if the scan does not run. */
#define NOT_COUNTED UINT64_MAX

/* The command's context, which prints on standard error. The frame closes it, with its programs. */
WylContext *cli_context(Call *call);

/* The same with a WylOptions.cancelled. It must come before any other use of the context. */
WylContext *cli_cancellable_context(Call *call, bool (*cancelled)(void *user));

/* Loads the first `count` operands. NULL after an error. */
WylProgram *cli_program(Call *call, int count);

/* The same for concepts, in the game of the GAME_OPTION. */
WylProgram *cli_concepts(Call *call, const char *const *names, int count);

/* The same for the first operand and each value of the option `also`. */
WylProgram *cli_program_and_also(Call *call);

/* These read the SCOPE_OPTIONS, the TRAINING_OPTIONS, and all the options of `compact` and of
 * `compile`. False after an error. */
bool cli_scope(const Call *call, WylScope *scope);
bool cli_training(const Call *call, WylTraining *training);
bool cli_compact_options(const Call *call, WylCompactOptions *options);
bool cli_compile_options(const Call *call, WylCompileOptions *options);

/* Reads an option that is above 0 and at most 1, or 0 if it was not given. False after an error. */
bool cli_share(const Call *call, const char *option, double *share);

/* The file that an option names, or else standard output; with the command's FORCE_OPTION. */
WylOutput cli_output(const Call *call, const char *option);

/* The exit status for a result. After WYL_MISUSE it prints the command's usage. */
Status cli_status(const Call *call, WylStatus status);

#endif
