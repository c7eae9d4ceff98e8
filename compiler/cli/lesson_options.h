/* What `wyl learn` shares with `derive`, `play` and `teach`. Each returns false after an error. */
#ifndef WYL_CLI_LESSON_OPTIONS_H
#define WYL_CLI_LESSON_OPTIONS_H

#include "compiler/cli/client.h"

/* As cli_number, but a 0 that was given becomes WYL_ZERO. */
bool cli_nonzero_number(const Call *call, const char *option, int min, int max, int *number);

/* Reads the options, but not the operands, of `wyl learn`. */
bool cli_learn_options(const Call *call, WylLearnOptions *options);

#endif
