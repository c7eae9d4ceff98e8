/* The rule that tells make, or ninja, when to write a file again. */
#ifndef WYL_OUTPUT_DEPFILE_H
#define WYL_OUTPUT_DEPFILE_H

#include "compiler/front/program.h"
#include "runtime/host.h"

/* Prints that `target` depends on the program's files. False after an error. */
bool depfile_print(const Program *program, const char *target, FILE *out, const Host *host);

#endif
