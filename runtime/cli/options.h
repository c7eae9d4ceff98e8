/* A command's options, as the frame sees them: parsed from the command line, and listed in help. */
#ifndef WYL_RUNTIME_CLI_OPTIONS_H
#define WYL_RUNTIME_CLI_OPTIONS_H

#include "runtime/cli/frame.h"

/* Fills the call's operands and values from the words, of which the first is the command's name.
 * Every command has the option `help`. False after an error. */
bool options_parse(Call *call, int count, char **words);

void options_print(const Command *command, FILE *out);

#endif
