/* Debugging dumps, for `wyl check`. That of a checked program shows its shorthand expanded and each
 * variable with its binder. */
#ifndef WYL_FRONT_DUMP_H
#define WYL_FRONT_DUMP_H

#include "compiler/front/program.h"

#include <stdio.h>

void dump_program(const Program *program, FILE *out);

/* The syntax tree of each of the program's files. */
void dump_syntax(const Program *program, FILE *out);

#endif
