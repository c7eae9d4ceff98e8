/* What wyl's own commands have beside the frame. Each is a file that defines `NAME_command`, and
 * has a line in commands.h. */
#ifndef WYL_CLI_CLI_H
#define WYL_CLI_CLI_H

#include "compiler/cli/client.h"
#include "compiler/front/program.h"
#include "compiler/jit/engine.h"
#include "runtime/cli/frame.h"

/* Loads the program of `count` names, if the command takes its kind of domain. NULL after a
 * message. */
const Program *cli_load(Call *call, const char *const *names, int count);

/* The same, where there must be a concept among them. */
const Program *cli_load_concepts(Call *call, const char *const *names, int count);

/* Opens `call->engine` in place of any other, and gives its first table. NULL after a message. */
const Rules *cli_start(Call *call, const Program *program, unsigned parts);

/* Could the language take this for a name? */
bool cli_is_name(const char *text);

#endif
